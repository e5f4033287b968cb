#include "worlds/valley/lamp.h"

#include <fmt/format.h>

#include "scenery/drawing/maths.h"
#include "voxel/queries.h"

namespace aleph::valley {
namespace {

constexpr float kSight = 800;  // Metres.

}  // namespace

Lamp::Lamp(const scenery::Layout& layout, land::Point home, const Options& options)
    : layout_(layout), specimen_(layout.specimens().back()), measures_(measure(specimen_)), home_(home) {
  moveTo(land::Point::under(options.mapPlace("lamp", home.at(0))));
}

void Lamp::moveTo(land::Point place) {
  place_ = place;
  height_ = layout_.spotAt(place).height;
}

vec3 Lamp::footFrom(land::Point origin) const { return scenery::atHeight(place_ - origin, height_); }

bool Lamp::dropAlong(const geometry::Ray& ray, const scene::VoxelLand& land) {
  voxel::Scene ground;
  ground.sets[voxel::Scene::Ground] = land.scene().sets[voxel::Scene::Ground];
  const auto hit = castRay(ground, ray, kSight);
  if (hit) moveTo(land.origin() + scenery::inPlan(ray.at(hit->distance)));
  return hit.has_value();
}

bool Lamp::follow(const std::optional<app::Drag>& drag, const scene::VoxelLand& land, const RayThrough& rayThrough) {
  constexpr float kFingerAngle = 0.025f;  // Radians.
  constexpr float kGirth = 0.4f;
  const vec3 foot = footFrom(land.origin());
  if (!drag) {
    dragStart_.reset();
    grip_.reset();
  } else if (std::exchange(dragStart_, drag->start) != drag->start) {
    const geometry::Ray ray = rayThrough(drag->start);
    const float range = distance(ray.origin, foot);
    const vec3 passing =
        ray.at(std::max(dot(foot + scenery::kUp * (measures_.height / 2) - ray.origin, ray.direction), 0.0f));
    const vec3 held(foot.x, std::clamp(passing.y, foot.y, foot.y + measures_.height), foot.z);
    grip_ = distance(passing, held) < kGirth + range * kFingerAngle
                ? std::optional(normalize(foot - ray.origin) - ray.direction)
                : std::nullopt;
  }
  if (!grip_) return false;
  // The foot keeps its place under the pointer, so the lamp slides over the ground however it was taken hold of.
  const geometry::Ray ray = rayThrough(drag->point);
  if (drag->point != drag->start) dropAlong({ray.origin, normalize(ray.direction + *grip_)}, land);
  return true;
}

void Lamp::setGlow(float glow) {
  if (palette_ && glow == glow_) return;
  glow_ = glow;
  palette_ = std::make_shared<voxel::Palette>(paletteOf(specimen_, scenery::Season::Summer, 0.4f + 0.6f * glow));
}

void Lamp::addTo(std::vector<voxel::Instance>& instances, const scene::VoxelLand& land) const {
  const auto model = land.modelOf(specimen_);
  if (!model || length(place_ - land.origin()) > kSight) return;
  instances.push_back(
      {model, palette_, footFrom(land.origin()), mat3(1), 1.0f / static_cast<float>(land.voxelsPerMetre())});
}

void Lamp::addTo(std::vector<voxel::Lamp>& lights, land::Point origin) const {
  constexpr vec3 kCandlelight{1, 0.5f, 0.2f};
  constexpr float kBrightness = 26;
  constexpr float kLanternRadius = 0.24f;
  constexpr float kRange = 34;
  if (glow_ == 0 || length(place_ - origin) > kSight) return;
  lights.push_back({footFrom(origin) + measures_.flame, kLanternRadius, kCandlelight * (kBrightness * glow_), kRange});
}

void Lamp::writePlace(Options& options) const {
  const WorldPosition foot = place_.at(0);
  options.erase("lamp");
  if (place_ != home_) options.set("lamp", fmt::format("{},{}", formatCoordinate(foot.x), formatCoordinate(foot.z)));
}

}  // namespace aleph::valley
