#include "render/cpu/cpu_renderer.h"

namespace aleph::render {

void CpuRenderer::forEachBand(int height, const std::function<void(Rows)>& body) {
  constexpr int kBandRows = 8;
  jobs_.parallelFor((height + kBandRows - 1) / kBandRows,
                    [&](int band) { body({band * kBandRows, std::min((band + 1) * kBandRows, height)}); });
}

void CpuRenderer::finish(const CpuFrame& frame, const std::function<void(Rows)>& shade, ChannelOrder order) {
  clock_.run("shade", [&] {
    scene_.resize(frame.shot.view.size);
    particles_.place(frame, jobs_);
    forEachBand(frame.shot.view.size.y, [&](Rows rows) {
      shade(rows);
      particles_.draw(frame, rows);
      for (int y = rows.first; y < rows.end; ++y) scene_.fillBorderOf(y);
    });
  });
  clock_.run("post", [&] {
    const ivec2 size = frame.uniforms.outputSize;
    bloom_.gather(frame.uniforms, scene_, jobs_);
    if (picture_.size != size) picture_ = Image(size);
    for (History& history : history_) history.resize(size);
    forEachBand(size.y, [&](Rows rows) { resolveRows(frame, rows, history_[1], picture_, order); });
    std::swap(history_[0], history_[1]);
  });
}

void CpuRenderer::render(Framing& framing, const voxel::Scene& scene, const Conditions& conditions, Illumination& light,
                         ChannelOrder order) {
  constexpr std::array kHalfResolutionPixels{0, 3, 1, 2};
  const FrameUniforms& uniforms = framing.uniforms();
  clock_.run("light", [&, view = pinholeOf(uniforms)] {
    jobs_.sideBySide([&] { tiles_.build(scene, view); }, [&] { light.gather(framing, scene, conditions); });
  });
  voxel::Shot shot = shotFor(quality_, uniforms, light.emitters().tracedLamps(), conditions);
  if (framing.isMoving() && quality_ != Quality::High)
    shot.halfResolutionPixel = kHalfResolutionPixels[uniforms.index % kHalfResolutionPixels.size()];
  clock_.run("trace", [&] {
    jobs_.sideBySide([&] { light.absorb(framing, scene); }, [&] { tracePicture(scene, shot, tiles_, jobs_, traced_); });
  });
  const CpuFrame frame{uniforms, quality_, conditions, shot, traced_, light, bloom_, history_[0], scene_};
  finish(frame, [&](Rows rows) { shadeRows(frame, rows); }, order);
}

void CpuRenderer::develop(const Framing& framing, const Photograph& photograph, const Conditions& conditions,
                          const Illumination& light, ChannelOrder order) {
  const voxel::Shot shot{pinholeOf(framing.uniforms())};
  const CpuFrame frame{framing.uniforms(), Quality::High, conditions, shot, traced_, light, bloom_,
                       history_[0],        scene_,        true};
  finish(frame, [&](Rows rows) { photograph.write(rows, scene_); }, order);
  for (int y = 0; y < picture_.size.y && photograph.hasAlpha(); ++y) {
    for (int x = 0; x < picture_.size.x; ++x) picture_.at(x, y).a = toRgba(photograph.colourAt({x, y})).a;
  }
}

}  // namespace aleph::render
