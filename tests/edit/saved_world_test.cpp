#include "edit/saved_world.h"

#include <gmock/gmock.h>
#include <thread>

#include "aleph/error.h"
#include "core/base64.h"
#include "edit/random_strokes.h"

namespace aleph::edit {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

const WorldPosition kVillage{{-2095}, {12}, {-329}};

std::vector<Stroke> listOf(const SavedWorld& world) {
  std::vector<Stroke> strokes;
  for (size_t index = 0; index < world.strokes().size(); ++index) strokes.push_back(world.strokes()[index]);
  return strokes;
}

TEST(SavedWorld, UndoesAndRedoesAsAListOfStepsWouldThoughItIsReadAnewAtAnyTime) {
  Random random(1);
  SavedWorld world({"Søren", 2});
  std::vector<std::vector<Stroke>> done, undone;
  for (int round = 0; round < 600; ++round) {
    const uint32_t choice = random.below(10);
    if (choice < 4) {
      const Stroke stroke = test::randomStrokes(
          random, 1, round % 2 == 0 ? kVillage : WorldPosition{{-kFarthestMetres + 99}}, 30, 0.01f, 16)[0];
      world.add({stroke});
      if (!stroke.continues || done.empty()) done.emplace_back();
      done.back().push_back(stroke);
      undone.clear();
    } else if (choice < 9) {
      auto &from = choice < 7 ? done : undone, &to = choice < 7 ? undone : done;
      ASSERT_EQ(choice < 7 ? world.undo() : world.redo(), !from.empty());
      if (!from.empty()) to.push_back(from.back()), from.pop_back();
    } else {
      world = SavedWorld::read(world.bytes(), "it");
    }
    std::vector<Stroke> expected;
    for (const std::vector<Stroke>& step : done) expected.insert(expected.end(), step.begin(), step.end());
    ASSERT_TRUE(listOf(world) == expected) << round;
  }
  EXPECT_EQ(world.setting(), (Setting{"Søren", 2}));
  EXPECT_EQ(world.loss(), "");
}

TEST(SavedWorld, ThreadsFindInAFileWhatASearchOfAllItsStrokesWould) {
  Random random(2);
  SavedWorld written({"oak", 2});
  for (int round = 0; round < 60; ++round) {
    written.add(test::randomStrokes(random, 100, kVillage + dvec3(round % 7, 0, round % 5) * 700.0, 200, 0.01f, 9));
    for (uint32_t steps = random.below(30); steps > 0; --steps) written.undo();
  }
  const std::vector<Stroke> all = listOf(written);
  const SavedWorld world = SavedWorld::read(written.bytes(), "it");
  const auto search = [&](uint64_t seed) {
    Random dice(seed);
    size_t count = 0;
    for (int round = 0; round < 50; ++round) {
      const Bounds bounds = Bounds::around(positionOf(all[dice.below(all.size())].at), vec3(dice.between(1, 1500)));
      const int leastSide = round % 2 * 5000;
      std::vector<Stroke> found;
      std::ranges::copy_if(all, std::back_inserter(found), [&](const Stroke& any) {
        const Millimetres sides = any.bounds().high - any.bounds().low;
        return any.isAmong(kShaping) && any.bounds().overlaps(bounds) &&
               std::max({sides.x, sides.y, sides.z}) >= leastSide;
      });
      EXPECT_TRUE(world.strokes().within(bounds, kShaping, 0, leastSide) == found) << round;
      count += found.size();
    }
    EXPECT_GT(count, 1000);
  };
  const std::jthread other(search, 3);
  search(4);
}

TEST(SavedWorld, CutAnywhereItOpensWithEveryWholeStrokeAndSaysSo) {
  Random random(2);
  SavedWorld world({"aleph", 3});
  std::vector<size_t> ends{world.byteCount()};
  for (const Stroke& stroke : test::randomStrokes(random, 12, kVillage, 30, 0.01f, 2)) {
    world.add({stroke});
    ends.push_back(world.byteCount());
  }
  for (size_t size = 0; size <= ends.back(); ++size) {
    const std::string bytes = world.bytes().substr(0, size);
    if (size + 1 < ends[0]) {
      EXPECT_THROW(SavedWorld::read(bytes, "it"), InputError);
      continue;
    }
    const SavedWorld cut = SavedWorld::read(bytes, "it");
    EXPECT_EQ(cut.strokes().size(), std::ranges::upper_bound(ends, size + 1) - ends.begin() - 1) << size;
    EXPECT_EQ(cut.loss().starts_with("it is cut short"), std::ranges::count(ends, size) == 0) << size;
    EXPECT_EQ(SavedWorld::read(cut.bytes(), "it").loss(), "");
  }
  std::string damaged = world.bytes();
  damaged[ends[5] + 4] ^= 1;
  EXPECT_THAT(SavedWorld::read(damaged, "it").loss(), testing::AllOf(HasSubstr("damaged"), HasSubstr("5 strokes")));
}

TEST(SavedWorld, ANewerVersionAnotherFileAndAStrokePastALimitAreRefused) {
  SavedWorld world({"aleph", 3});
  for (const auto& [offset, what] : {std::pair(6, "format"), {7, "layout"}}) {
    std::string newer = world.bytes();
    newer[offset] = 2;
    EXPECT_THAT([&] { SavedWorld::read(newer, "it"); },
                ThrowsMessage<InputError>(HasSubstr(std::string("version 2 of the ") + what)));
  }
  EXPECT_THAT([] { SavedWorld::read("VOX 1234", "it"); }, ThrowsMessage<InputError>(HasSubstr("not a saved world")));
  const std::string before = world.bytes();
  EXPECT_THAT([&] { world.add({{.half = ivec3(250)}, {.half = ivec3(16'001)}}); },
              ThrowsMessage<InputError>(HasSubstr("16 m")));
  EXPECT_EQ(world.bytes(), before);
}

TEST(SavedWorld, ALinkHoldsItsStrokesAndOnlyTheModelsThatTheyStamp) {
  SavedWorld world({"oak", 1});
  world.add(ImportedFile{"large.vox", std::string(9000, 'a')});
  const uint16_t small = world.add(ImportedFile{"small.vox", "VOX "});
  world.add({{.action = Action::Stamp, .stamp = {.isImported = true, .model = small, .degrees = 345, .percent = 250}}});
  world.add({{.at = {-2'095'123, 12'345, -329'456},
              .span = {300, -40, 200},
              .half = ivec3(250),
              .action = Action::Add,
              .fill = {Pattern::Brick}}});
  const SavedWorld shared = SavedWorld::read(fromBase64(world.toLink(200).value()), "it");
  ASSERT_EQ(shared.files().size(), 1);
  EXPECT_EQ(shared.files()[shared.strokes()[0].stamp.model]->name, "small.vox");
  EXPECT_EQ(shared.strokes()[0].stamp.degrees, 345);
  EXPECT_TRUE(shared.strokes()[1] == world.strokes()[1]);
  EXPECT_EQ(world.toLink(60), std::nullopt);
  EXPECT_EQ(toBase64("\xfb\xff"
                     "foob"),
            "-_9mb29i");
}

}  // namespace
}  // namespace aleph::edit
