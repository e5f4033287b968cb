#include "render/renderer.h"
#include "support/driver.h"

namespace aleph::test {
namespace {

/// The middle row of a picture whose left half is a light wall and whose right half is a black one, as linear light.
std::vector<double> rowAcrossEdge(const render::View& view, float lightMetres, float blackMetres) {
  const auto device = openDevice();
  render::Renderer renderer(*device, Quality::High);
  const auto depthAt = [&](float metres) {
    const vec4 clip = view.clipFromEye({1, 1}) * vec4(view.look.forward() * metres, 1);
    return clip.z / clip.w;
  };
  const std::string code = fmt::format(R"(
    @vertex fn vertexMain(@builtin(vertex_index) corner: u32) -> @builtin(position) vec4f {{
      return vec4f(f32(corner & 1u) * 4.0 - 1.0, f32(corner >> 1u) * 4.0 - 1.0, 0.0, 1.0);
    }}
    struct Wall {{ @location(0) colour: vec4f, @builtin(frag_depth) depth: f32 }}
    @fragment fn fragmentMain(@builtin(position) pixel: vec4f) -> Wall {{
      if (pixel.x < 50.0) {{ return Wall(vec4f(0.2, 0.2, 0.2, 1.0), {:.9f}); }}
      return Wall(vec4f(0.0, 0.0, 0.0, 1.0), {:.9f});
    }})",
                                       depthAt(lightMetres), depthAt(blackMetres));
  const gpu::RenderPipeline walls =
      device->createRenderPipeline(renderer.sceneSpec(device->createShader("walls", code)));
  const gpu::Texture target = device->createPicture({100, 100});
  render::Framing framing;
  for (int count = 0; count < 24; ++count) {
    framing.advance({view}, target.spec.size);
    renderer.render(framing, target, [&](render::Frame& frame) {
      gpu::RenderPass pass = frame.beginScenePass("walls");
      pass.setPipeline(walls);
      pass.draw(3);
    });
  }
  const Image picture = readPicture(*device, target);
  EXPECT_EQ(device->ledger().error, "");
  std::vector<double> row;
  for (int x = 0; x < picture.size.x; ++x)
    row.push_back(std::pow((picture.at(x, 50).g / 255.0 + 0.055) / 1.055, 2.4) / 0.2);
  return row;
}

/// The share of a disc that lies left of a line, which is `right` of its centre.
double shareLeftOf(double right, double radius) {
  const double along = std::clamp(right / radius, -1.0, 1.0);
  return 0.5 + (std::asin(along) + along * std::sqrt(1 - along * along)) / std::numbers::pi;
}

TEST(Defocus, AnEdgeSpreadsOverAThinLensesCircleOfConfusion) {
  struct Case {
    float light, black;
    bool isParallel;
    double radius;  ///< Pixels. Far things have 10.
  };
  const Case cases[] = {
      {4, 4, false, 0},
      {8, 8, false, 5},
      {1e4, 1e4, false, 10},
      {2, 2, false, 10},
      {6, 6, true, 5},
      // What is sharp hides the blur behind it, and the blur of what is near spreads over what is sharp.
      {4, 1e4, false, 0},
      {2, 4, false, 10},
  };
  for (const auto& [light, black, isParallel, radius] : cases) {
    const render::View view{
        .sky = {.backdrop = vec3(0)}, .lens = {4, 0.2f, isParallel}, .parallelAt = isParallel ? 4.0f : 0};
    const std::vector<double> row = rowAcrossEdge(view, light, black);
    for (const int x : {35, 43, 47, 52, 56, 64})
      EXPECT_NEAR(row[x], shareLeftOf(49.5 - x, radius), 0.08) << light << " m and " << black << " m, at " << x;
  }
}

}  // namespace
}  // namespace aleph::test
