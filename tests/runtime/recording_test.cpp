#include "runtime/recording.h"

#include <gmock/gmock.h>

#include "aleph/error.h"
#include "core/hash.h"
#include "core/text.h"

namespace aleph::runtime {
namespace {

std::vector<Input> stepsOf(const Replay& replay) {
  std::vector<Input> steps;
  for (const Replay::Run& run : replay.runs) steps.insert(steps.end(), run.steps, run.input);
  return steps;
}

TEST(Recordings, OfVersionOneAreRead) {
  const Replay replay = Replay::read(
      R"({"replay":1,"title":"Three Hoards","link":"seed=aleph&minutes=4","stepsASecond":60,"saved":"NyAx"}
{"steps":1,"look":[-160.0,-16.0],"eye":"0,390.804,0","hour":15.75}
{"steps":4,"look":[-160.0,-16.0],"move":[0.0,1.0],"held":["Dig"],"pointer":[-0.26807,-0.33013,0.90507]})",
      "a");
  EXPECT_EQ(replay.opening.saved, "7 1");
  EXPECT_EQ(replay.steps, 5);
  EXPECT_EQ(replay.runs.at(0).input.hour, 15.75);
  EXPECT_EQ(replay.runs.at(1).input.move, vec2(0, 1));
  EXPECT_THAT(replay.runs.at(1).input.held, testing::ElementsAre("Dig"));
}

TEST(Recordings, GiveBackEachStepExactlyHoweverTheyAreSaved) {
  Random random(1);
  Recorder recorder({"A \"game\"", "seed=oak", 30, std::string("\0\377", 2)});
  std::vector<Input> steps;
  for (int run = 0; run < 300; ++run) {
    Input input{.look = vec2(random.between(-180, 180), random.between(-89, 89)), .move = {random.between(-1, 1), 1}};
    if (run % 3 == 0) input.held = {"Dig", "Jump"}, input.eye = WorldPosition{} + dvec3(1e12, 3, random.unit());
    if (run % 5 == 0) input.pointer = vec3(random.unit(), 1, 0), input.clicks = 1, input.button = "Go\n";
    steps.insert(steps.end(), 1 + run % 4, input.rounded());
  }
  for (const Input& input : steps) recorder.add(input);
  for (const std::string& text : {recorder.text(), "\xEF\xBB\xBF" + replaceAll(recorder.text(), "\n", "\r\n\r\n")}) {
    const Replay replay = Replay::read(text, "a");
    EXPECT_TRUE(stepsOf(replay) == steps);
    EXPECT_EQ(replay.opening.saved, std::string("\0\377", 2));
    EXPECT_EQ(replay.opening.stepsASecond, 30);
  }
}

TEST(Recordings, ThatMakeNoSenseAreRefusedWithTheLineAndTheCause) {
  const std::string opening = "{\"replay\": 1}\n";
  for (const auto& [text, cause] : std::map<std::string, std::string>{{"{\"replay\": 2}", "newer"},
                                                                      {"{\"steps\": 2}", "begins with"},
                                                                      {opening, "no steps"},
                                                                      {opening + "{\"mvoe\": 1}", "line 2 of a"},
                                                                      {opening + "{\"steps\": 1e9}", "steps takes"}}) {
    const auto read = [line = text] { Replay::read(line, "a"); };
    EXPECT_THAT(read, testing::ThrowsMessage<InputError>(testing::HasSubstr(cause)));
  }
}

}  // namespace
}  // namespace aleph::runtime
