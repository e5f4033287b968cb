#include <gmock/gmock.h>

#include "edit/random_strokes.h"
#include "scene/edits/carved_model.h"
#include "scene/ground/chunk.h"
#include "scene/model_stock.h"
#include "voxel/listing.h"
#include "voxel/ray_caster.h"
#include "voxel/single_ray.h"

namespace aleph::scene {
namespace {

using edit::Action;
using edit::Stroke;
using voxel::Stuff;

/// Every cell of a box, as strokes leave it.
class DenseGrid {
 public:
  DenseGrid(ivec3 low, ivec3 high, const std::function<test::Matter(ivec3)>& matterAt) : low_(low), size_(high - low) {
    forEach(0, [&](ivec3 cell) { cells_.push_back(matterAt(cell)); });
  }

  void forEach(int inset, const auto& visit) const {
    for (int z = inset; z < size_.z - inset; ++z) {
      for (int y = inset; y < size_.y - inset; ++y) {
        for (int x = inset; x < size_.x - inset; ++x) visit(low_ + ivec3(x, y, z));
      }
    }
  }

  /// A model must have each solid cell that touches air, in its colour, and none that is not solid.
  void expectSurfaceIn(const voxel::Instance& instance) const {
    int bare = 0, wrong = 0;
    forEach(1, [&](ivec3 cell) {
      const voxel::MaterialIndex entry = instance.model->at(cell);
      const bool isBare = at(cell).isSolid && std::ranges::any_of(std::array{0, 1, 2, 3, 4, 5}, [&](int side) {
                            ivec3 beside = cell;
                            beside[side / 2] += side % 2 * 2 - 1;
                            return !at(beside).isSolid;
                          });
      const auto& coat = at(cell).coat;
      const voxel::Material& material = (*instance.palette)[entry];
      const bool hasColour = coat ? material.colour == coat->colour : material.colour[1] != 1;
      bare += isBare ? 1 : 0;
      wrong += (isBare ? entry == 0 || !hasColour : entry != 0 && !at(cell).isSolid) ? 1 : 0;
    });
    EXPECT_GT(bare, 2000);
    EXPECT_EQ(wrong, 0);
  }

  const test::Matter& at(ivec3 cell) const {
    cell -= low_;
    return cells_[(cell.z * size_.y + cell.y) * size_.x + cell.x];
  }

 private:
  ivec3 low_, size_;
  std::vector<test::Matter> cells_;
};

const scenery::Layout kSlope = scenery::Layout::bare(
    land::Land("", [](double x, double z) { return 20 + 0.3 * std::fmod(x, 100) + 0.1 * std::fmod(z, 100); }));

TEST(CarvedGround, IsTheSurfaceOfADenseGridAfterRandomStrokes) {
  for (const uint64_t seed : {1, 2, 3}) {
    Random random(seed);
    const ChunkCoord coord{10, static_cast<int64_t>(seed - 1) * 10'000'001, 1};
    const Columns columns(kSlope, scenery::Season::Summer, coord, ChunkDetail::Draft);
    const float voxel = columns.voxelSize();
    const WorldPosition corner = coord.corner().at(columns.base());
    const ivec3 middle(32, columns.groundTop(32, 32), 32);
    const auto strokes = test::randomStrokes(random, 40, corner + dvec3(middle) * double{voxel}, 10, 0.5f, 4);
    const DenseGrid dense({-1, middle.y - 45, -1}, {65, middle.y + 45, 65}, [&](ivec3 cell) {
      return test::after(strokes, corner + (dvec3(cell) + 0.5) * double{voxel},
                         cell.y < columns.groundTop(cell.x, cell.z));
    });
    dense.expectSurfaceIn(
        makeChunk({.layout = kSlope, .strokes = edit::Strokes(strokes)}, coord, ChunkDetail::Draft).instance);
  }
}

TEST(CarvedGround, ShowsSoilOverRockAndHoldsATowerAndAThinWallAtAnyScale) {
  const WorldPosition foot = land::Point{1300, 1300}.at(kSlope.spotAt({1300, 1300}).height);
  const edit::Millimetres at = edit::toMillimetres(foot);
  const edit::Strokes strokes({{.at = at, .span = {0, -6000, 0}, .half = ivec3(300)},
                               {.at = at + edit::Millimetres(900, 0, 0),
                                .span = {0, 150'000, 0},
                                .half = {5, 5, 900},
                                .action = Action::Add,
                                .tip = edit::Tip::Box,
                                .fill = {edit::Pattern::Brick}}});
  for (const int centimetres : {1, 8, 64}) {
    const Chunk chunk = makeChunk({.layout = kSlope, .strokes = strokes}, {centimetres, 0, 0});
    voxel::Scene scene;
    scene.add(chunk.instance, chunk.anchor);
    for (const voxel::Instance& outlier : chunk.outliers) scene.add(outlier, chunk.anchor);
    const auto stuffEastAt = [&](float height) {
      const auto hit = traceRay(scene, {vec3(foot - WorldPosition{}) + vec3(0, height, 0), {1, 0, 0}});
      return hit ? scene.paletteOf(scene.records()[hit->slot])[hit->material].stuff : Stuff::Air;
    };
    for (const float height : {5.0f, 41.0f, 149.0f})
      EXPECT_THAT(stuffEastAt(height), testing::AnyOf(Stuff::Brick, Stuff::Rubble)) << centimetres;
    if (centimetres > 8) continue;
    EXPECT_THAT(stuffEastAt(-0.7f), testing::AnyOf(Stuff::Soil, Stuff::Gravel));
    EXPECT_EQ(stuffEastAt(-5), Stuff::Rock);
  }
}

TEST(CarvedGround, AHouseThatIsMergedIntoAFarChunkIsCutAndPaintedThere) {
  const scenery::Layout layout(land::Land("aleph"), 1);
  const auto impressions = std::make_shared<Impressions>(layout, scenery::Season::Summer);
  const scenery::Thing house = layout.riverVillageNearest({})->buildings.front();
  const Stroke dig{.at = edit::toMillimetres(house.positionOf() + dvec3(0, 8, 0)), .half = ivec3(8000)};
  Stroke paint = dig;
  paint.action = Action::Paint, paint.fill = {edit::Pattern::Metal};
  for (const int centimetres : {128, 256, 512}) {
    const auto topAfter = [&](std::vector<Stroke> strokes) {
      const Chunk chunk = makeChunk({layout, scenery::Season::Summer, impressions, edit::Strokes(std::move(strokes))},
                                    ChunkCoord::under(house.place, centimetres));
      voxel::Scene scene;
      scene.setOrigin(house.positionOf());
      scene.add(chunk.instance, chunk.anchor);
      const auto hit = traceRay(scene, {{0, 50, 0}, {0, -1, 0}}).value();
      return std::pair(50 - hit.distance, (*chunk.palette)[hit.material].stuff);
    };
    const auto [roof, stuff] = topAfter({});
    EXPECT_GT(roof, 4) << centimetres;
    EXPECT_NE(stuff, Stuff::Metal);
    EXPECT_LT(topAfter({dig}).first, 0.01 * centimetres) << centimetres;
    EXPECT_EQ(topAfter({paint}), std::pair(roof, Stuff::Metal)) << centimetres;
  }
}

TEST(CarvedModel, IsTheSurfaceOfADenseGridAfterRandomStrokesAndLeavesItsOriginalAlone) {
  const auto isSolid = [](ivec3 cell) { return length(vec3(cell) - vec3(3, 5, -2)) < 36; };
  voxel::BrickGrid grid;
  const DenseGrid whole(ivec3(-45), ivec3(45), [&](ivec3 cell) { return test::Matter{isSolid(cell)}; });
  whole.forEach(0, [&](ivec3 cell) { grid.set(cell, whole.at(cell).isSolid ? 1 : 0); });
  const voxel::Instance ball{
      .model = std::make_shared<voxel::Model>(std::move(grid), voxel::ModelTraits{.hasCore = true}),
      .palette = std::make_shared<voxel::Palette>(2, voxel::Material{.colour = {9, 9, 9}}),
      .axes = voxel::turned(0.7f, true),
      .voxelSize = 0.0625f};
  const WorldPosition pivot{{1'000'000'000'000, 0.3}, {5}, {-7}};
  for (const uint64_t seed : {1, 2, 3}) {
    Random random(seed);
    std::vector<Stroke> strokes = test::randomStrokes(random, 16, pivot, 2.2f, 0.1f, 0.9f);
    std::erase_if(strokes, [](const Stroke& stroke) { return stroke.action == Action::Add; });
    const DenseGrid dense(ivec3(-45), ivec3(45), [&](ivec3 cell) {
      return test::after(strokes, pivot + glm::dmat3(ball.axes) * (dvec3(cell) + 0.5) * 0.0625, isSolid(cell));
    });
    const voxel::Instance copy = carved(ball, pivot, strokes);
    dense.expectSurfaceIn(copy);
    int wrongInBody = 0;
    dense.forEach(
        1, [&](ivec3 cell) { wrongInBody += (copy.body.model->at(cell) != 0) != dense.at(cell).isSolid ? 1 : 0; });
    EXPECT_EQ(wrongInBody, 0);
  }
  EXPECT_EQ(ball.model->at({3, 5, -2}), 1);
}

TEST(CarvedModel, ShowsTheColourOfItsVeryFirstVoxels) {
  voxel::BrickGrid grid;
  for (int x = 0; x < 4; ++x) grid.set({x, 0, 0}, 1);
  const voxel::Instance rod{.model = std::make_shared<voxel::Model>(std::move(grid)),
                            .palette = std::make_shared<voxel::Palette>(2, voxel::Material{.colour = {9, 8, 7}}),
                            .voxelSize = 1};
  const voxel::Scene scene(std::array{carved(rod, {}, {{.at = {3500, 500, 500}, .half = ivec3(400)}})});
  voxel::RayCaster caster(scene, {});
  for (const float x : {0.5f, 1.5f, 2.5f})
    EXPECT_EQ(caster.nearest({{x, 5, 0.5f}, {0, -1, 0}}, 9, voxel::Glass::Stops).value().surface.colour[1], 8);
  EXPECT_FALSE(caster.nearest({{3.5f, 5, 0.5f}, {0, -1, 0}}, 9, voxel::Glass::Stops));
}

voxel::Instance grown(scenery::Kind kind) {
  const scenery::Thing thing{.specimen = {kind, 0, 1}};
  const auto make = [&](int scale) {
    return std::make_shared<voxel::Model>(generate(thing.specimen, scale, scenery::Season::Winter).value());
  };
  return instanceOf(thing, make(50), 50, make(10),
                    std::make_shared<voxel::Palette>(paletteOf(thing.specimen, scenery::Season::Winter)));
}

TEST(CarvedModel, ACutTrunkOrBoulderIsClosedAtEveryLevelAndNoWiderThanItWas) {
  for (const auto& [kind, height, stuff] :
       {std::tuple(scenery::Kind::Oak, 1.2f, Stuff::Wood), {scenery::Kind::Boulder, 0.4f, Stuff::Rock}}) {
    const voxel::Instance whole = grown(kind);
    const Stroke saw{.at = {0, 1000 * height + 15'000, 0}, .half = ivec3(15'000), .tip = edit::Tip::Box};
    const voxel::Scene before(std::array{whole});
    for (const int level : {0, 1, 2}) {
      const voxel::Scene scene(std::array{carved(whole, {}, {saw}, level)});
      int inside = 0, hollow = 0, outside = 0;
      for (int index = 0; index < 4000; ++index) {
        const vec3 point = scenery::onDisc(index, 4000, 1.3f) + vec3(0, height - 0.01f, 0);
        const auto isShutIn = [&](vec3 way) { return traceRay(before, {point, way}).has_value(); };
        const bool wasInside = std::ranges::all_of(scenery::kSides, isShutIn);
        const auto hit = traceRay(scene, {point + vec3(0, 1, 0), {0, -1, 0}});
        const bool isClosed = hit && hit->distance < 1.02f + 0.02f * static_cast<float>(2 << level);
        inside += wasInside && isClosed && scene.paletteOf(scene.records()[0])[hit->material].stuff == stuff ? 1 : 0;
        hollow += wasInside && !isClosed ? 1 : 0;
        outside += !wasInside && isClosed && hit->distance < 1 && level == 0 ? 1 : 0;
      }
      EXPECT_GT(inside, 100) << nameOf(kind) << level;
      EXPECT_LE(hollow, inside / 50) << nameOf(kind) << level;
      EXPECT_LE(outside, inside / 20) << nameOf(kind);
    }
  }
}

}  // namespace
}  // namespace aleph::scene
