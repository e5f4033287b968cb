#pragma once

#include "cli/host.h"
#include "cli/launch.h"
#include "cli/saving.h"

namespace aleph::cli {

/// Draws frames without a window, and measures them.
class RenderSession {
 public:
  static constexpr int kFramesASecond = 60;
  static constexpr double kTimeStep = 1.0 / kFramesASecond;

  explicit RenderSession(const Launch& launch);

  app::App& app() { return host_.app(); }
  bool isPhoto() { return app().drawer()->settings().photoSamples > 0; }

  void load(bool timesFirstFrame);
  void settleLight();
  /// Moves the clock on by `seconds`. With `awaitsDetail`, the picture does not depend on what has arrived.
  void drawFrame(double seconds, bool awaitsDetail, const std::function<void(double)>& onProgress);

  Image image();
  /// With what a file of that name can hold.
  Picture pictureFor(const std::string& path);
  Json stats();

 private:
  void step(double seconds, bool draws);

  Host host_;
  ivec2 size_;
  std::optional<gpu::Texture> texture_;  ///< Unless the CPU draws.
  double firstFrameAt_ = 0;
  double loadedAt_ = 0;
  double settling_ = 0;
  double longestTask_ = 0;
  int incomplete_ = 0;
  std::vector<double> frameTimes_;
  std::map<std::string, std::vector<double>> passTimes_;
};

}  // namespace aleph::cli
