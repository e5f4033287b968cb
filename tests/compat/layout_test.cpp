// A saved world names the version of the layout under it. These hashes are version 1, and never change: other ground,
// placements or main dimensions have to come as a new version, beside this one.
#include "scenery/layout/layout.h"
#include "compat/released.h"
#include "core/hash.h"
#include "edit/saved_world.h"

namespace aleph::test {
namespace {

using namespace scenery;

constexpr int kKindsOfVersion1 = static_cast<int>(Kind::Furniture) + 1;

/// To the millimetre.
uint64_t hashed(uint64_t hash, std::initializer_list<vec3> vectors) {
  for (const vec3 vector : vectors)
    hash = hashOf(hash, std::lround(vector.x * 1000), std::lround(vector.y * 1000), std::lround(vector.z * 1000));
  return hash;
}

/// Visits regions in and around some villages of each kind of site.
void forEachRegion(const std::function<void(const Layout&, Region)>& visit) {
  constexpr int64_t kFar = 1'000'000'000'000 * land::kUnitsPerMetre;
  for (const auto& [seed, variants, near] :
       {std::tuple("aleph", 3, land::Point{}), {"oak", 1, {kFar, -kFar}}, {"7", 10, {}}}) {
    const Layout layout(land::Land(seed), variants);
    for (const Site& site : layout.sitesNearest(near, 5, [](const Site&) { return true; })) {
      for (const vec2 offset : {vec2(0), vec2(50, -50), vec2(-220, 130), vec2(400, 500)})
        visit(layout, Region::under(site.centre + offset));
    }
  }
}

TEST(LayoutVersion1, KeepsItsGround) {
  uint64_t hash = 0;
  forEachRegion([&](const Layout& layout, Region region) {
    const Survey survey = layout.survey(exactGrid(region.corner(), 2, 0, 31));
    for (int index = 0; index < 32 * 32; ++index) {
      const int x = index % 32, z = index / 32;
      hash = hashed(hash, {{survey.shape.height.at(x, z), survey.shape.water.at(x, z),
                            static_cast<float>(survey.useAt(x, z).crop)}});
    }
  });
  EXPECT_EQ(hash, 17067517017799332481U);
}

TEST(LayoutVersion1, KeepsItsPlacements) {
  uint64_t hash = 0;
  forEachRegion([&](const Layout& layout, Region region) {
    for (const Storey storey : {Storey::Tall, Storey::Low, Storey::Trifles}) {
      for (const Thing& whole : layout.thingsIn(region, storey)) {
        for (const Thing& thing : partsOf(whole)) {
          hash = hashOf(hash, thing.specimen.kind, thing.specimen.variant, thing.place.x, thing.place.z);
          hash = hashed(hash, {thing.axes()[0], thing.axes()[1], thing.axes()[2], vec3(thing.height)});
        }
      }
    }
  });
  EXPECT_EQ(hash, 11981201641700155387U);
}

TEST(LayoutVersion1, KeepsItsModelsMainDimensions) {
  uint64_t hash = 0;
  for (const char* seed : {"aleph", "oak"}) {
    for (int index = 0; index < kKindsOfVersion1; ++index) {
      const auto kind = static_cast<Kind>(index);
      hash = hashRange(nameOf(kind), hash);
      for (int variant = 0; variant < variantsOf(kind); ++variant) {
        const Measures model = measure({kind, variant, land::Land(seed).seed()});
        hash = hashed(hash, {atHeight(model.reach, model.height), atHeight(model.footprint, model.depth),
                             atHeight(model.door, model.deckHeight), model.hinge, atHeight(model.roomsFrom, 0),
                             atHeight(model.roomsTo, 0)});
      }
    }
  }
  EXPECT_EQ(hash, 197150966192612430U);
}

TEST(SavedWorldVersion1, OpensWhole) {
  edit::SavedWorld world = edit::SavedWorld::read(contentsOf(releasedPath("worlds/every-record.aleph")), "it");
  EXPECT_EQ(world.loss(), "");
  EXPECT_EQ(world.setting(), (edit::Setting{"oak", 2}));
  EXPECT_EQ(world.view(), "camera=fly&at=1,40,3&look=10,-20");
  ASSERT_EQ(world.files().size(), 1);
  EXPECT_EQ(world.files()[0]->bytes, contentsOf(releasedPath("files/lamp.vox")));
  EXPECT_TRUE(world.redo());
  using enum edit::Action;
  const std::vector<edit::Stroke> expected{
      {.at = {-1500, 30'250, 3000}, .half = ivec3(250)},
      {.at = {999'999'999'999'001, -4000, 5},
       .span = {2000, 0, -1000},
       .half = {1000, 500, 50},
       .action = Add,
       .tip = edit::Tip::Box,
       .continues = true,
       .fill = {edit::Pattern::Brick}},
      {.at = {0, 1000, 0},
       .half = ivec3(16'000),
       .action = Paint,
       .continues = true,
       .fill = {edit::Pattern::Plain, {0x12, 0x34, 0x56}}},
      {.at = {4000, 30'000, 4000},
       .action = Stamp,
       .continues = true,
       .stamp = {.variant = 2, .model = static_cast<int>(Kind::Church), .degrees = 270, .percent = 150}},
      {.at = {8000, 30'000, 8000}, .action = Stamp, .continues = true, .stamp = {.isImported = true}},
      {.at = {9000, 31'000, 9000}, .action = Lamp, .continues = true},
      {.at = {9000, 31'000, 9000}, .action = Remove}};
  ASSERT_EQ(world.strokes().size(), expected.size());
  for (size_t index = 0; index < expected.size(); ++index)
    EXPECT_TRUE(world.strokes()[index] == expected[index]) << index;
}

}  // namespace
}  // namespace aleph::test
