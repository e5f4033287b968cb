#pragma once

#include "core/jobs.h"
#include "render/cpu/cpu_frame.h"

namespace aleph::render {

/// A scene's motes, and the drops and flakes in the air around the eye, as ellipses in the picture.
class Particles {
 public:
  void place(const CpuFrame& frame, JobPool& jobs);
  /// Over rows that have been lit.
  void draw(const CpuFrame& frame, Rows rows) const;

 private:
  struct Ellipse {
    vec2 centre;
    vec2 reach;      ///< Pixels.
    vec2 perColumn;  ///< How a pixel's step moves in the unit circle.
    vec2 perRow;
    float depth;
    float opacity;
    vec3 light;
    bool isMote = false;
  };

  static std::optional<Ellipse> ellipseOf(const CpuFrame& frame, uint32_t index, bool isDrop);
  static std::optional<Ellipse> ellipseOf(const FrameUniforms& frame, const scene::Mote& mote);

  std::vector<std::vector<Ellipse>> batches_;
};

}  // namespace aleph::render
