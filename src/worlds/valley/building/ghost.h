#pragma once

#include "edit/stroke.h"
#include "play/behaviour.h"

namespace aleph::valley {

/// Outlines what a tool will do, with motes. So it changes nothing of the scene or its light.
class Ghost {
 public:
  /// `colour` is linear.
  Ghost(play::Step& step, vec3 colour);

  /// `normal` is that of the surface that it is aimed at.
  void outline(const edit::Stroke& stroke, vec3 normal);
  void box(vec3 centre, const mat3& halfEdges);
  void ring(vec3 centre, vec3 normal, float radius);
  void line(vec3 from, vec3 to);

 private:
  void dot(vec3 point);
  int dotsAlong(vec3 near, float metres, int most) const;

  play::Step& step_;
  vec3 eye_;
  vec3 colour_;
};

}  // namespace aleph::valley
