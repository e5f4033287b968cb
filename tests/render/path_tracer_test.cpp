// The path tracer, against answers that can be worked out by hand.
#include <gtest/gtest.h>

#include "render/studio.h"

namespace aleph::render {
namespace {

using namespace aleph::test;
using voxel::Substance;

constexpr voxel::Material kWhite{{255, 255, 255}};

/// No ray that a test aims meets the edge of one of its voxels.
voxel::Instance whiteFloor() {
  voxel::Instance floor = instanceOf(block({-30, -1, -30}, {30, 0, 30}), kWhite);
  floor.position = {0.37f, 0, 0.41f};
  return floor;
}

/// A scene under a sky of one radiance, all around, with no sun.
class Bench {
 public:
  Bench(voxel::Scene scene, float sky) : scene_(std::move(scene)) {
    frame_.toLight = vec3(0, 1, 0);
    frame_.skyAllAround = 1;
    frame_.cloudCover = -1;
    frame_.haze = 1;
    sky_.setTable(std::vector(Daylight::kTableSide * Daylight::kTableSide, vec3(sky)));
  }

  voxel::Scene& scene() { return scene_; }

  /// The mean of many paths along one ray.
  vec3 see(vec3 eye, vec3 target, int samples = 20'000) {
    frame_.eye = eye;
    do emitters_.update(scene_, eye, 0);
    while (!emitters_.isWhole());
    const LitScene lit{scene_, emitters_, frame_, sky_, conditions_};
    PathTracer tracer(lit, {});
    dvec3 sum(0);
    for (int sample = 0; sample < samples; ++sample) {
      Sampler sampler(7, sample);
      const voxel::Ray ray{eye, normalize(target - eye)};
      PathTracer::Seen seen;
      tracer.see({&ray, 1}, {&sampler, 1}, {&seen, 1});
      sum += seen.colour;
    }
    return sum / static_cast<double>(samples);
  }

 private:
  voxel::Scene scene_;
  FrameUniforms frame_{};
  SkyPlanes sky_;
  Conditions conditions_;
  Emitters emitters_;
};

TEST(PathTracer, WhatAbsorbsNothingVanishesInAWhiteFurnace) {
  const voxel::Material metal{.colour = {255, 255, 255}, .roughness = 140, .metal = 255};
  const voxel::Material lacquer{.colour = {255, 255, 255}, .roughness = 40};
  const voxel::Material glass{
      .colour = {255, 255, 255}, .roughness = 20, .clearness = 255, .substance = Substance::Glass};
  for (const voxel::Material& material : {kWhite, metal, lacquer, glass}) {
    // A deep cup, in which light bounces many times.
    Bench bench(sceneOf({instanceOf(block({-2, 0, -2}, {2, 6, 2}, 0, block({-3, -1, -3}, {3, 6, 3})), material,
                                    {.hasCore = true})}),
                1);
    const vec3 seen = bench.see({0.3f, 8, 0.2f}, {1.2f, 0, 0.7f});
    for (int channel = 0; channel < 3; ++channel) EXPECT_NEAR(seen[channel], 1, 0.02) << +material.roughness;
  }
}

TEST(PathTracer, ALampsLightFallsWithTheSquareOfItsDistance) {
  for (const float height : {1.0f, 2.0f, 5.0f}) {
    Bench bench(sceneOf({whiteFloor()}), 0);
    bench.scene().addLight({{{0, height, 0}, 0.05f, vec3(4), 1000}});
    EXPECT_NEAR(bench.see({3, 1, 0}, {0, 0, 0}, 200).g * square(height), 4, 0.2) << height;
    // At 45°, twice the square and a cosine.
    EXPECT_NEAR(bench.see({9, 1, 0}, {height, 0, 0}, 200).g * square(height), 4 / std::sqrt(8.0f), 0.06) << height;
  }
}

TEST(PathTracer, ManyLampsGiveTheSumOfTheirLight) {
  Bench bench(sceneOf({whiteFloor()}), 0);
  Random random(3);
  double expected = 0;
  for (int lamp = 0; lamp < 300; ++lamp) {
    const vec3 position{random.between(-25, 25), random.between(2, 6), random.between(-25, 25)};
    const float brightness = random.between(0.1f, 5);
    bench.scene().addLight({{position, 0.05f, vec3(brightness), 1e4}});
    expected += brightness * position.y / std::pow(length(position), 3);
  }
  EXPECT_NEAR(bench.see({0.1f, 0.5f, 0}, {0, 0, 0}).g, expected, 0.02 * expected);
}

// Each bounce adds the same glow, dimmed once more: a geometric series.
TEST(PathTracer, AClosedGlowingBoxHoldsTheSumOfAllBounces) {
  for (const auto [grey, albedo] : {std::pair<uint8_t, float>{188, 0.503f}, {231, 0.799f}}) {
    const voxel::Material wall{.colour = {grey, grey, grey}, .emission = 51};
    Bench bench(sceneOf({sized(instanceOf(shell({12, 9, 15}), wall), 0.2f)}), 100);
    const float expected = albedo * square(0.2f) * voxel::kBrightestGlow / (1 - albedo);
    EXPECT_NEAR(bench.see({0, 0, 0}, {1, 0.4f, 1}).g, expected, 0.03 * expected) << albedo;
  }
}

// Far off, a cube is a point whose intensity is its radiance times the area that it shows.
TEST(PathTracer, OneGlowingVoxelLightsWhatIsFarFromIt) {
  voxel::Instance spark =
      sized(instanceOf(block({0, 0, 0}, {1, 1, 1}), {.colour = {255, 255, 255}, .emission = 255}), 0.1f);
  spark.position = {0, 4, 0};
  spark.axes = voxel::turned(0.7f) * mat3(vec3(2, 0, 0), vec3(0, 1, 0), vec3(0.5f, 0, 1));
  Bench bench(sceneOf({whiteFloor(), spark}), 0);
  const float expected = voxel::kBrightestGlow * 0.02f / (kPi * 16);
  EXPECT_NEAR(bench.see({3, 1, 0}, {0.05f, 0, 0.05f}, 500).g, expected, 0.03 * expected);
}

// By Snell's law, a ray at 45° crosses 2 m of glass 1.07 m aside, and not 2.
TEST(PathTracer, GlassAndWaterBendARay) {
  const voxel::Material glass{
      .colour = {255, 255, 255}, .roughness = 0, .clearness = 255, .substance = Substance::Glass};
  const voxel::Material water{.roughness = 0, .clearness = 252, .substance = Substance::Water};
  const auto seesMarkAt = [](const voxel::Material& medium, int first, int end) {
    voxel::Scene scene = sceneOf({
        sized(instanceOf(block({-60, medium.substance == Substance::Water ? 19 : 0, -30}, {60, 20, 30}), medium,
                         {.seeThrough = 2, .hasCore = true}),
              0.1f),
        sized(instanceOf(block({first, -1, -30}, {end, 0, 30}), {.colour = {255, 255, 255}, .emission = 45}), 0.1f),
    });
    return Bench(std::move(scene), 0).see({-1.02f, 3, 0.05f}, {-0.02f, 2, 0.05f}, 200).g > 0.5f;
  };
  EXPECT_TRUE(seesMarkAt(glass, 10, 11));
  EXPECT_FALSE(seesMarkAt(glass, 18, 22));
  EXPECT_TRUE(seesMarkAt(water, 10, 16));  // 1.25 m, give or take a ripple.
  EXPECT_FALSE(seesMarkAt(water, 18, 22));
}

TEST(PathTracer, AShadowRayPassesStraightThroughGlassAndIsDimmed) {
  const voxel::Material pane{
      .colour = {255, 255, 255}, .roughness = 0, .clearness = 128, .substance = Substance::Glass};
  Bench bench(sceneOf({whiteFloor(), sized(instanceOf(block({-1, 38, -1}, {1, 39, 1}), pane), 0.1f)}), 0);
  bench.scene().addLight({{{0, 5, 0}, 0.01f, vec3(25), 1000}});
  EXPECT_NEAR(bench.see({3, 1, 0}, {0, 0, 0}, 500).g, 0.5f, 0.02f);
}

TEST(Photograph, HasTheSameBytesHoweverItsWorkIsShared) {
  const auto photographWith = [](int threads, double millisecondsAtOnce) {
    voxel::Scene scene = sceneOf({instanceOf(block({0, 0, 0}, {2, 3, 1}, 1, block({-9, -1, -9}, {9, 0, 9})), kWhite),
                                  instanceOf(block({-3, 0, 0}, {-2, 1, 1}), {.colour = {255, 90, 0}, .emission = 90})});
    scene.addLight({{{3, 2, 2}, 0.1f, vec3(3), 20}});
    return Studio({70, 41}, Quality::Low, threads)
        .photograph(scene, {.eye = {0, 2, 8}, .sky = {.hours = 17}}, 6, millisecondsAtOnce)
        .pixels;
  };
  const std::vector<Rgba> alone = photographWith(1, 1e3);
  EXPECT_NE(alone.front(), alone.back());
  EXPECT_EQ(photographWith(5, 0.01), alone);
}

}  // namespace
}  // namespace aleph::render
