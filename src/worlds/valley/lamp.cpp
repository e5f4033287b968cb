#include "worlds/valley/lamp.h"

#include <fmt/format.h>

#include "scenery/drawing/maths.h"

namespace aleph::valley {
namespace {

constexpr scenery::Season kAnySeason = scenery::Season::Summer;

}  // namespace

Lamp::Lamp(const scene::Loader& loader, uint64_t seed, int voxelsPerMetre, const Options& options,
           const WorldPosition& home)
    : specimen_{scenery::Kind::Lamp, 0, seed},
      measures_(measure(specimen_)),
      voxelsPerMetre_(voxelsPerMetre),
      model_(loader.streamer, loader.cache, {scene::orderFor(specimen_, voxelsPerMetre, kAnySeason)}),
      palette_(std::make_shared<voxel::Palette>(paletteOf(specimen_, kAnySeason))),
      home_(home),
      foot_(options.mapPlace("lamp", home)) {}

void Lamp::appear(play::Step& step) {
  model_.want(0);
  if (!model_.isFull()) return;
  foot_.y = Coordinate{} + step.queries.ground().spotAt(foot_).height;
  const float voxelSize = 1 / static_cast<float>(voxelsPerMetre_);
  entity_ = step.scene.add({.model = model_.models()[0], .palette = palette_, .voxelSize = voxelSize}, foot_);
  light_ = step.scene.addLight({});
}

void Lamp::setGlow(play::Step& step) {
  constexpr vec3 kCandlelight{1, 0.5f, 0.2f};
  constexpr float kBrightness = 26;
  constexpr float kLanternRadius = 0.24f;
  constexpr float kRange = 34;
  step.scene.setLight(light_,
                      {{measures_.flame, kLanternRadius, kCandlelight * (kBrightness * step.darkness), kRange}, foot_});
  if (std::exchange(glow_, step.darkness) == step.darkness) return;
  *palette_ = paletteOf(specimen_, kAnySeason, 0.2f + 0.3f * glow_);
  step.scene.repaint(*palette_);
}

bool Lamp::dropAlong(play::Step& step, vec3 direction) {
  constexpr double kSight = 800;  // Metres.
  const std::optional<play::Touch> ground = step.queries.ray(step.camera.eye, direction, kSight, {.entities = false});
  if (!ground || !entity_) return false;
  foot_ = step.camera.eye + dvec3(direction) * ground->distance;
  step.scene.move(entity_, foot_, mat3(1));
  return true;
}

/// The post is too thin for a finger to hit, so a ray that passes near it counts.
std::optional<vec3> Lamp::gripAt(const play::Step& step, vec2 point) const {
  constexpr float kFingerAngle = 0.025f;  // Radians.
  constexpr float kGirth = 0.4f;
  const vec3 foot = foot_ - step.camera.eye, direction = step.camera.directionThrough(point);
  const vec3 passing = direction * std::max(dot(foot + scenery::kUp * (measures_.height / 2), direction), 0.0f);
  const vec3 held(foot.x, std::clamp(passing.y, foot.y, foot.y + measures_.height), foot.z);
  if (distance(passing, held) >= kGirth + length(foot) * kFingerAngle) return std::nullopt;
  return normalize(foot) - direction;
}

void Lamp::followDrag(play::Step& step) {
  if (!step.drag) {
    dragStart_.reset();
    return;
  }
  const auto [start, point] = *step.drag;
  if (std::exchange(dragStart_, start) != start) grip_ = gripAt(step, start);
  if (!grip_) return;
  step.tookDrag = true;
  // The foot keeps its place under the pointer, so the lamp slides over the ground however it was taken hold of.
  if (point != start) dropAlong(step, normalize(step.camera.directionThrough(point) + *grip_));
}

void Lamp::update(play::Step& step) {
  if (!entity_) appear(step);
  if (!entity_) return;
  followDrag(step);
  setGlow(step);
}

bool Lamp::click(play::Step& step, const play::Click& click) {
  return click.isSecond && dropAlong(step, step.camera.directionThrough(click.point));
}

void Lamp::save(Options& options) const {
  options.erase("lamp");
  if (foot_.x == home_.x && foot_.z == home_.z) return;
  options.set("lamp", fmt::format("{},{}", formatCoordinate(foot_.x), formatCoordinate(foot_.z)));
}

}  // namespace aleph::valley
