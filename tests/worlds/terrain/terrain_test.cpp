#include <random>

#include "core/percentile.h"
#include "support/driver.h"
#include "support/memory.h"
#include "worlds/terrain/landscape.h"

namespace aleph::test {
namespace {

/// What tiles need to be drawn with no app around them. It has no workers, so a test decides when each tile is made.
struct Stage {
  std::unique_ptr<gpu::Device> device = openDevice();
  gpu::Texture target = device->createPicture({240, 135});
  render::Renderer renderer{*device, Quality::Low};
  JobPool jobs{0};
  Streamer streamer{jobs};
  land::Land land{"birch"};
};

render::Framing framed(const render::View& view, const gpu::Texture& target) {
  render::Framing framing;
  framing.advance({view}, target.spec.size);
  return framing;
}

TEST(Terrain, IsTheSameWithOneThreadOrTwoAndOnReturn) {
  const std::string link = "world=terrain&seed=oak&at=1e12,-1e12&look=40,-5";
  const Image picture = Driver(link + "&threads=1").stillPicture(2);
  Driver driver(link + "&threads=2");
  EXPECT_EQ(shareDiffering(picture, driver.stillPicture(2)), 0);
  driver.app().world().shift({70'000, 3000, 0});
  EXPECT_GT(shareDiffering(picture, driver.stillPicture(2), 8), 0.5);
  driver.app().command(Json().set("action", "link").set("link", link));
  EXPECT_EQ(shareDiffering(picture, driver.stillPicture(2)), 0);
}

TEST(Terrain, WithoutPerspectiveItsProfileIsTheLandsAndTheCutHasNoCrack) {
  const land::Land land("birch");
  const ivec2 size(240, 135);
  // A right angle at 675 m makes a pixel 10 m wide.
  const float eye = land.at({}).footing() + 5;
  Driver driver(fmt::format("world=terrain&seed=birch&camera=fly&at=0,{},0&look=0,0&fov=90&focus=675&ortho=1", eye),
                size);
  const Image picture = driver.stillPicture(4);
  const auto isEarth = [](Rgba pixel) { return pixel.r > pixel.g + 8 && pixel.g > pixel.b && pixel.r < 120; };
  for (int x = 0; x < size.x; ++x) {
    int rows = 0;
    while (rows < size.y && isEarth(picture.at(x, size.y - 1 - rows))) ++rows;
    const float height = land.at(land::Point{} + vec2(10 * x - 1195, 0)).footing();
    EXPECT_NEAR(rows, 67.5 + (height - eye) / 10, 3) << x;
  }
}

// With no sky drawn, a crack between tiles or rings is black. So is a stand-in seen from under it. The eye looks
// steeply down, so nothing else is.
TEST(Terrain, HasNoCrackBetweenTilesOrRingsWhileTheyStream) {
  for (const char* grid : {"tiles=2", "tiles=3&tile-segments=7", "tiles=4"}) {
    auto [device, target, renderer, jobs, streamer, land] = Stage{};
    const auto layout = scene::TileLayout{.texels = 16}.with(readLeniently(grid).options);
    terrain::Landscape landscape(&renderer, streamer, layout, {land});
    const auto isBlack = [](Rgba pixel) { return pixel.r + pixel.g + pixel.b < 4; };
    renderer.render(framed({}, target), target, [](render::Frame&) {});
    ASSERT_TRUE(std::ranges::all_of(readPicture(*device, target).pixels, isBlack)) << "a crack would not show";
    for (int frame = 0; frame < 40; ++frame) {
      const WorldPosition origin{{frame * 37}, {}, {frame * -23}};
      const float height = land.at(land::Point::under(origin)).height + 4 + square(static_cast<float>(frame % 20));
      const render::View view{.eye = {0, std::max(height, 4.0f), 0}, .look = {9.0f * frame, -48}, .cut = true};
      int tiles = 0;  // Two a frame, whatever the machine's pace, so that coarse ones stand in for long.
      do {
        landscape.update(origin, view, target.spec.size, 0.05f);
        streamer.schedule();
        jobs.runPending(0);
        streamer.adopt(100);
      } while (++tiles < 2 || landscape.count().holes > 0);
      landscape.update(origin, view, target.spec.size, 0.05f);
      renderer.render(framed(view, target), target, [&](render::Frame& drawn) {
        gpu::RenderPass pass = drawn.beginScenePass("land");
        landscape.draw(pass);
      });
      EXPECT_EQ(std::ranges::count_if(readPicture(*device, target).pixels, isBlack), 0) << grid << ", frame " << frame;
    }
  }
}

TEST(Terrain, LeavingOutWhatTheSkylineHidesChangesNoPixel) {
  auto [device, target, renderer, jobs, streamer, land] = Stage{};
  std::mt19937 random(7);
  const auto between = [&](float least, float most) { return std::uniform_real_distribution(least, most)(random); };
  for (const char* grid : {"tiles=4&tile-segments=32", "tiles=3&tile-segments=10"}) {
    const auto layout = scene::TileLayout{.texels = 8}.with(readLeniently(grid).options);
    render::TilePass tiles(renderer, layout);
    scene::TileRings rings(streamer, layout, {land}, std::bind_front(&render::TilePass::store, &tiles));
    size_t inView = 0;
    size_t inSight = 0;
    for (int pose = 0; pose < 30; ++pose) {
      const WorldPosition origin = WorldPosition{} + dvec3(between(-3e4, 3e4), 0, between(-3e4, 3e4));
      const float aboveGround = 2 + square(between(0, 12));
      const render::View view{.eye = {0, land.at(land::Point::under(origin)).footing() + aboveGround, 0},
                              .look = {between(0, 360), between(-15, 10)},
                              .cut = true};
      const scene::Viewpoint viewpoint{origin, view.eye, 0, geometry::Frustum(view.toClip(target.spec.size))};
      do {
        streamer.adopt(1e3);
        rings.update(viewpoint, 0);
        streamer.schedule();
        jobs.runPending(1e3);
      } while (rings.count().held < rings.count().wanted);
      const auto pictureOf = [&](const std::vector<scene::Patch>& patches) {
        renderer.render(framed(view, target), target, [&](render::Frame& frame) {
          gpu::RenderPass pass = frame.beginScenePass("land");
          tiles.draw(pass, viewpoint, patches);
        });
        return readPicture(*device, target);
      };
      EXPECT_EQ(shareDiffering(pictureOf(rings.patches()), pictureOf(rings.patchesInSight())), 0)
          << grid << ", pose " << pose;
      inView += rings.patches().size();
      inSight += rings.patchesInSight().size();
    }
    EXPECT_LT(inSight, inView * 95 / 100) << grid;
  }
}

TEST(Terrain, SlowMemoryStaysFlatOverAHundredKilometres) {
  Driver driver("world=terrain&at=0,2500,0&look=90,-10");
  const auto fly = [&](int kilometres) {
    for (int leg = 0; leg < kilometres; ++leg) {
      driver.app().world().shift({1000, 0, 0});
      driver.settle();
      driver.frame();
    }
  };
  const auto heapOverFourKilometres = [&] {  // The least, since a worker may have a tile in hand.
    std::array<double, 4> heaps{};
    for (double& heap : heaps) fly(1), heap = heapMegabytes();
    return std::ranges::min(heaps);
  };
  fly(36);  // Fills the caches.
  const double heap = heapOverFourKilometres();
  const uint64_t allocations = driver.device().ledger().allocations;
  fly(96);
  EXPECT_LT(heapOverFourKilometres(), heap + 3);
  EXPECT_EQ(driver.app().place().options.numbers("at")[0], 140'000);
  EXPECT_EQ(driver.device().ledger().allocations, allocations);
}

TEST(Terrain, WoodsStandAboveTheLandWithCrownsAndMeadowsDoNot) {
  const land::Land land("aleph");
  const scene::TileOrder order{land::Point{} + vec2(-2100, -600), 512 * land::kUnitsPerMetre, 256, 8, 1};
  const std::vector<float> heights = scene::makeTile({land}, order, [] { return true; }).value().heights;
  land::Grid grid{order.corner, order.span, order.segments, ivec2(0), ivec2(order.segments + 1)};
  grid.coarseness = grid.spacing() * 0.7f;
  const land::Shape shape = land.shape(grid.grown(ivec2(1), ivec2(1)));
  const land::Field forest = land.cover(grid, shape).forest;
  std::vector<double> crowns;
  for (int index = 0; const float height : heights) {
    const int x = index % grid.count.x, z = index++ / grid.count.x;
    const float above = height - std::max(shape.height.at(x, z), shape.water.at(x, z));
    if (forest.at(x, z) == 1) crowns.push_back(above);
    ASSERT_TRUE(forest.at(x, z) > 0 || above == 0);
  }
  ASSERT_GT(crowns.size(), 1000);
  EXPECT_GT(percentile(crowns, 0.1), 8);
  EXPECT_GT(percentile(crowns, 0.9), percentile(crowns, 0.1) + 2);
}

TEST(Terrain, TheClassicFieldHasNineTiles) {
  Driver driver("world=terrain&rings=1&tiles=3&tile-size=100&tile-segments=300");
  driver.stillPicture();
  EXPECT_EQ(driver.stat("tiles"), 9);
  EXPECT_LT(driver.sceneBytes(), 9 * 301 * 301 * 7);  // Seven bytes a sample.
}

}  // namespace
}  // namespace aleph::test
