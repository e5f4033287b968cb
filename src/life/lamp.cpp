#include "life/lamp.h"

#include <algorithm>
#include <utility>

namespace aleph::life {

bool Lamp::dropAlong(game::Step& step, const game::Ray& ray) {
  constexpr float kSight = 800;  // Metres.
  const auto ground = step.pointAt(ray, kSight, {.things = false});
  if (ground) step.move(post_, {foot_ = ground->point});
  return ground.has_value();
}

/// The post is too thin for a finger to hit, so a ray that passes near it counts.
std::optional<Vector> Lamp::gripAt(const game::Ray& ray) const {
  constexpr float kFingerAngle = 0.025f;  // Radians.
  constexpr float kGirth = 0.4f;
  const float height = measures_.size.y;
  const Vector foot = foot_ - ray.origin;
  const Vector passing = ray.direction * std::max(dot(foot + game::kUp * (height / 2), ray.direction), 0.0f);
  const Vector held{foot.x, std::clamp(passing.y, foot.y, foot.y + height), foot.z};
  if (length(passing - held) >= kGirth + length(foot) * kFingerAngle) return std::nullopt;
  return normalized(foot) - ray.direction;
}

void Lamp::followPointer(game::Step& step) {
  const auto [ray, clicks, dragStart] = step.pointer();
  const bool begins = !std::exchange(wasDragged_, dragStart.has_value());
  if (ray && clicks == 2 && dropAlong(step, *ray)) step.takePointer();
  if (!ray || !dragStart) return;
  if (begins) grip_ = gripAt(*dragStart);
  if (!grip_) return;
  step.takePointer();
  // The foot keeps its place under the pointer, so the lamp slides over the ground however it was taken hold of.
  if (ray != dragStart) dropAlong(step, {ray->origin, ray->direction + *grip_});
}

void Lamp::update(game::Step& step) {
  constexpr Colour kCandlelight{255, 188, 124};
  constexpr float kBrightness = 26, kRange = 34;
  if (!post_) {
    measures_ = step.scenery()->measure({"lamp"});
    foot_ = foot_.atHeight(step.scenery()->at(foot_).height);
    post_ = step.add({}, {foot_});
    step.attach(light_ = step.add({}), post_);
  }
  followPointer(step);
  if (std::exchange(glow_, step.darkness()) == step.darkness()) return;
  step.change(post_, game::Generated{.generator = "lamp", .glow = 0.2f + 0.3f * glow_});
  step.change(light_, Light{measures_.flame, kCandlelight, kBrightness * glow_, kRange});
}

}  // namespace aleph::life
