#include "core/files.h"
#include "life/habits.h"
#include "support/haunts.h"
#include "support/process.h"
#include "support/sound_levels.h"
#include "valley_visitor.h"

namespace aleph::test::valley {
namespace {

/// The places of the entities that one can pass through, such as animals, within so many metres of a point.
std::vector<vec2> passablesNear(Visitor& visitor, land::Point point, float metres, float voxelSize) {
  std::vector<vec2> places;
  const auto& entities = visitor.app().world().scene()->entities();
  entities.forEachSlot([&](uint32_t slot) {
    const voxel::Entity& entity = entities.at(slot);
    const vec2 offset = land::Point::under(entity.pivot) - point;
    if (entity.role == voxel::Role::Passable && entity.flex == 0 && entity.voxelSize < voxelSize &&
        length(offset) < metres)
      places.push_back(offset);
  });
  return places;
}

TEST(Life, TheWindMovesThePictureUnlessItIsStilledOrTheUserPrefersStillness) {
  const auto shareThatMoves = [](const std::string& options, bool prefersStillness) {
    app::Platform platform = withSharedCache();
    platform.prefersStillness = prefersStillness;
    Driver driver("world=valley&profile=phone&rats=0&camera=fly&at=-2140,-230&look=0,-30" + options, kSize, platform);
    const Image before = driver.stillPicture(24);
    for (int frame = 0; frame < 24; ++frame) driver.frame();
    return std::pair{shareDiffering(before, driver.lastPicture(), 24), driver.app().world().isAnimated()};
  };
  const auto [windy, isAnimated] = shareThatMoves("&wind=3", true);
  EXPECT_TRUE(isAnimated);
  for (const auto& [still, isStillAnimated] : {shareThatMoves("&wind=0", false), shareThatMoves("", true)}) {
    EXPECT_LT(still, windy / 4);
    EXPECT_FALSE(isStillAnimated);
  }
}

TEST(Life, SheepShyFromAVisitorAndGoBackToTheirHabit) {
  constexpr float kSheepVoxel = 0.025f;  // Nothing else on a phone is as fine.
  const std::vector<game::Haunt> haunts = hauntsAround(layout());
  const game::Haunt& pasture = *std::ranges::find_if(
      haunts, [](const game::Haunt& any) { return any.species == "sheep" && length(any.along) > 10; });
  const land::Point spot =
      land::Point::under(runtime::toEngine(pasture.centre + life::habitOf(pasture, 0, 0).offset * 0.8f));
  const std::string link = "rats=0&camera=fly&at=" + formatPosition(spot.at(layout().spotAt(spot).height + 20));
  Visitor intruder(link), watcher(link);
  const auto wait = [&](int seconds) {
    for (int step = 0; step < 10 * seconds; ++step) intruder.update(0.1), watcher.update(0.1);
  };
  for (Visitor* visitor : {&intruder, &watcher}) visitor->app().restartClock();
  intruder.app().world().shift({0, -18.5, 0});
  wait(3);
  EXPECT_THAT(passablesNear(watcher, spot, 3.5f, kSheepVoxel), testing::Not(testing::IsEmpty()));
  EXPECT_THAT(passablesNear(intruder, spot, 3.5f, kSheepVoxel), testing::IsEmpty());
  intruder.app().world().shift({0, 18.5, 0});
  wait(20);
  EXPECT_THAT(passablesNear(intruder, spot, 12, kSheepVoxel),
              testing::UnorderedElementsAreArray(passablesNear(watcher, spot, 12, kSheepVoxel)));
}

/// The second half of what `render --sound` writes in a second, with neither wind nor birds.
std::vector<vec2> soundAt(WorldPosition eye, vec2 toward, const std::string& more = "") {
  constexpr size_t kHeaderBytes = 44, kSamples = 48'000;
  const TemporaryFolder folder;
  const Outcome outcome =
      runAleph({"render",
                fmt::format("world=valley&profile=phone&season=winter&wind=0&camera=fly&at={}&look={},0{}",
                            formatPosition(eye), degrees(std::atan2(toward.x, -toward.y)), more),
                "--size=32x18", "--frames=60", "--cache-dir", ALEPH_TEST_CACHE, "-o", folder / "a.png", "--sound",
                folder / "a.wav"});
  EXPECT_EQ(outcome.status, 0) << outcome.error;
  const std::string bytes = readFile(folder / "a.wav", 1 << 20);
  EXPECT_EQ(bytes.substr(0, 4) + bytes.substr(8, 8), "RIFFWAVEfmt ");
  std::vector<std::array<int16_t, 2>> words(kSamples);
  EXPECT_EQ(bytes.size(), kHeaderBytes + kSamples * sizeof words[0]);
  bytes.copy(reinterpret_cast<char*>(words.data()), kSamples * sizeof words[0], kHeaderBytes);
  std::vector<vec2> samples;
  for (const auto& [left, right] : std::span(words).last(kSamples / 2)) samples.emplace_back(left, right);
  return samples;
}

TEST(Life, TheRiverIsLouderBesideItOnTheCorrectSideAndDullerIndoors) {
  const auto village = layout().riverVillageNearest({});
  const auto above = [](land::Point place) { return place.at(layout().spotAt(place).height + 1.7f); };
  const WorldPosition bank = above(village->centre + village->toWater * 27.0f);
  const vec2 riverToTheRight{village->toWater.y, -village->toWater.x};
  const auto beside = soundAt(bank, riverToTheRight), afar = soundAt(above(village->centre), riverToTheRight);
  EXPECT_GT(levelOf(beside), 2 * levelOf(afar));
  EXPECT_GT(levelsOf(beside).y, 1.5f * levelsOf(beside).x);

  const scenery::Thing house = firstHouse();
  const vec3 inside = interiorOf(house.specimen, 0, false).route[1] + vec3(0, 1.7f, 0);
  const auto indoors = soundAt(house.positionOf(inside), {0, 1}, "&indoors=1&weather=rain");
  const auto outdoors = soundAt(house.positionOf(inside + vec3(0, 0, 9)), {0, 1}, "&weather=rain");
  EXPECT_LT(brightnessOf(indoors), 0.5f * brightnessOf(outdoors));
  expectRefusal(runAleph({"render", "valley", "-o", "a.png", "--sound", "a.mp3"}), ".wav");
}

}  // namespace
}  // namespace aleph::test::valley
