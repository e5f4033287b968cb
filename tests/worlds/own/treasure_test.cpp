#include <gmock/gmock.h>

#include <regex>

#include "api/conversions.h"
#include "core/files.h"
#include "runtime/playthrough.h"
#include "support/process.h"

#define main treasureMain
#include "../../../examples/treasure.cpp"  // NOLINT(bugprone-suspicious-include): the test plays the example itself.
#undef main

namespace aleph::test {
namespace {

/// Knows only what a player sees: the clue, the rod, and where it stands.
class Player {
 public:
  explicit Player(runtime::Playthrough& game) : game_(game) { game.step({.look = vec2(0, -15)}), game.step({}); }

  const std::string& headline() const { return game_.simulation().screen.lines[0].text; }

  /// Returns whether there was a clue.
  bool followClue() {
    std::smatch parts;
    const std::string clue = headline();
    if (!std::regex_search(clue, parts, std::regex("Go (\\d+) paces (north|south)?-?(east|west)?"))) return false;
    const auto sign = [&](int part, const char* less) {
      return !parts[part].matched ? 0.0f : parts[part] == less ? -1.0f : 1.0f;
    };
    Position guess = here() + normalized({sign(3, "west"), 0, sign(2, "north")}) * std::stof(parts[1]);
    for (readings_.clear(); headline() == clue; guess = bestFit(guess)) {
      goTo(guess);
      if (rod() > 0.84f) game_.step({.held = {"Dig"}}), game_.step({});
      if (headline() == clue) goTo(here() + heading(random_.between(0, 360)) * 3);
    }
    return true;
  }

 private:
  Position here() const { return game_.simulation().camera().focus; }
  float rod() const {
    const auto& lines = game_.simulation().screen.lines;
    return lines.size() > 2 ? lines[2].share.value_or(0) : 0;
  }

  /// For up to eight seconds, and sideways for a while if something is in the way.
  void goTo(const Position& goal) {
    for (int stride = 0; stride < 80 && length(level(goal - here())) > 0.5f && rod() < 0.86f; ++stride) {
      const Position before = here();
      if (detour_ > 0) --detour_;
      const Vector way = Rotation::about(game::kUp, detour_ > 0 ? aside_ : 0) * normalized(level(goal - here()));
      for (int step = 0; step < 6; ++step)
        game_.step(
            runtime::Input{.move = {way.x, -way.z}, .held = std::vector<std::string>(detour_ % 7 == 1 ? 1 : 0, "Jump")}
                .rounded());
      if (rod() > 0) readings_.emplace_back(here(), rod());
      if (length(level(here() - before)) > 0.15f) continue;
      detour_ = 5 + static_cast<int>(random_.between(0, 30));
      aside_ = random_.between(-140, 140);
    }
  }

  /// The place whose distances best explain the rod.
  Position bestFit(Position guess) const {
    const auto misfit = [&](const Position& place) {
      float sum = 0;
      for (const auto& [at, pull] : readings_) sum += square(length(level(place - at)) - kRodsReach * square(1 - pull));
      return sum;
    };
    for (const float spacing : {4.0f, 1.0f, 0.2f}) {
      const Position middle = guess;
      for (int z = -10; z <= 10; ++z) {
        for (int x = -10; x <= 10; ++x) {
          const Position place = middle + Vector{static_cast<float>(x), 0, static_cast<float>(z)} * spacing;
          if (misfit(place) < misfit(guess)) guess = place;
        }
      }
    }
    return guess;
  }

  runtime::Playthrough& game_;
  Random random_{1};
  std::vector<std::pair<Position, float>> readings_;
  int detour_ = 0;
  float aside_ = 0;
};

TEST(Treasure, IsWonByItsCluesAndReplayedToTheSameBytes) {
  runtime::Playthrough game(rules(), std::make_shared<Treasure>(game::Options{{"seed", "aleph"}, {"minutes", "4"}}),
                            scenery::Layout(land::Land("aleph"), 3), scenery::Season::Summer, {}, "minutes=4", {}, {});
  game.open("");
  Player player(game);
  while (player.followClue()) {
  }
  ASSERT_THAT(player.headline(), testing::StartsWith("You found all three"));
  EXPECT_GT(std::stoi(game.simulation().saved()), 0);

  const TemporaryFolder folder;
  writeFile(folder / "won.jsonl", game.recorder().text());
  for (const std::string threads : {"1", "2"}) {
    const Outcome outcome =
        Process({ALEPH_TREASURE, "render", "own", "--replay", folder / "won.jsonl", "--profile=phone", "--size=96x54",
                 "--frames=3", "--threads", threads, "--cache-dir", ALEPH_TEST_CACHE, "-o", folder / (threads + ".png"),
                 "--stats", folder / "stats.json"})
            .wait();
    ASSERT_EQ(outcome.status, 0) << outcome.error;
    const Json stats = Json::parse(readFile(folder / "stats.json", 1 << 20));
    EXPECT_EQ(stats["text"].array().at(0).text(), player.headline());
    EXPECT_EQ(stats["steps"].number(), game.steps());
  }
  EXPECT_TRUE(readFile(folder / "1.png", 1 << 20) == readFile(folder / "2.png", 1 << 20));
}

}  // namespace
}  // namespace aleph::test

// NOLINTNEXTLINE(performance-unnecessary-value-param): the signature is the API's.
int aleph::game::run(int /*argc*/, char** /*argv*/, Rules /*rules*/, GameMaker /*makeGame*/) { return 0; }
