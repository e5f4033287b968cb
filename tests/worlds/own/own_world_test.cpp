#include <gmock/gmock.h>

#include "render/mesh_pass.h"
#include "support/driver.h"

namespace aleph::test {
namespace {

/// On a plain, each cell has a red cube to the west of its middle, and a blue triangle that drifts eastward from it.
class Plain : public World {
 public:
  explicit Plain(double reach) : reach_(reach) {}

  Setting setting() const override {
    return {.land = Land([](double, double) { return 5.0; }),
            .cellSize = 100,
            .reach = reach_,
            .eye = {0, 7, 10},
            .pitch = 0};
  }
  Contents fill(const Cell&) const override { return {.models = {{cube_, {.position = {-5, 5, 0}}}}}; }
  Contents animate(const Cell&, double seconds) const override {
    return {.meshes = {{triangle_, {.position = {static_cast<float>(seconds), 5, 0}}, {10, 10, 255}}}};
  }

 private:
  double reach_;
  Model cube_{{.list = {{0, 0, 0}}, .palette = {{{255, 10, 10}}}}, 3};
  Mesh triangle_{{{{0, 0, 0}, {0, 0, 1}}, {{3, 0, 0}, {0, 0, 1}}, {{0, 4, 0}, {0, 0, 1}}}, {0, 1, 2}};
};

/// The mean column of the pixels in which one channel far outweighs the others.
double columnOf(const Image& picture, uint8_t Rgba::* channel) {
  double sum = 0, count = 0;
  for (int index = 0; const Rgba pixel : picture.pixels) {
    const int weight = 2 * (pixel.*channel) > pixel.r + pixel.g + pixel.b + 40 ? 1 : 0;
    sum += weight * (index++ % picture.size.x);
    count += weight;
  }
  return count > 20 ? sum / count : -1;
}

TEST(OwnWorld, ShowsWhatStandsAndWhatMovesAlikeAtTheOriginAndFarOut) {
  offerOnly("Plain", [](std::string_view) { return std::make_unique<Plain>(60); });
  for (const char* link : {"", "at=1000000000000,7,-999999999990"}) {
    Driver driver(link);
    const Image start = driver.stillPicture();
    EXPECT_NEAR(columnOf(start, &Rgba::r), 45, 8) << link;
    EXPECT_NEAR(columnOf(start, &Rgba::b), 88, 3) << link;
    for (int step = 0; step < 10; ++step) driver.frame(0.2);
    EXPECT_NEAR(columnOf(driver.lastPicture(), &Rgba::b), 106, 4) << link;
    EXPECT_EQ(driver.stat("instances"), 5);
    EXPECT_EQ(driver.app().state()["title"].text(), "Plain");
  }
}

TEST(OwnWorld, RefusesAReachPastTheLimitAndABadMesh) {
  offerOnly("Plain", [](std::string_view) { return std::make_unique<Plain>(1e6); });
  EXPECT_THAT([] { app::App(offeredWorlds(), app::Place{}, nullptr, {}); },
              testing::ThrowsMessage<InputError>(testing::HasSubstr("reach")));
  EXPECT_THROW(Mesh({{}}, {0, 0, 1}), InputError);
}

TEST(OwnWorld, RefusesMoreMeshInstancesThanABindingHolds) {
  const auto device = openDevice();
  if (device->adapter().mostStorageBytes > 128 << 20) GTEST_SKIP() << "this adapter's bindings hold more";
  render::Renderer renderer(*device, Quality::Low);
  render::MeshPass meshes(renderer, {});
  meshes.setMeshes(std::array{geometry::Mesh{.vertices = {{}}, .indices = {0, 0, 0}}});
  const std::array crowd{render::MeshBatch{.instances = std::vector<render::MeshInstance>(524'289)}};
  const auto drawCrowd = [&](render::Frame& frame) {
    gpu::RenderPass pass = frame.beginScenePass("crowd");
    meshes.draw(pass, crowd);
  };
  EXPECT_THAT([&] { renderer.render({}, device->createPicture({8, 8}), drawCrowd); },
              testing::ThrowsMessage<InputError>(testing::HasSubstr("the limit is 524288")));
}

}  // namespace
}  // namespace aleph::test
