#include "worlds/valley/rats.h"

#include <fmt/format.h>

namespace aleph::valley {
namespace {

constexpr double kTurn = 20;  // Among the streams: as ground so many metres away.

std::vector<scene::ModelOrder> poseOrders() {
  std::vector<scene::ModelOrder> orders;
  for (int index = 0; index < scenery::kGaits * scenery::kRatPoses; ++index) {
    orders.push_back({fmt::format("rat {}", index), [index](const scenery::Proceed&) {
                        return std::optional(generateRat(static_cast<scenery::Gait>(index / scenery::kRatPoses),
                                                         index % scenery::kRatPoses));
                      }});
  }
  return orders;
}

}  // namespace

Rats::Rats(const scene::Loader& loader, scenery::Layout layout, int count)
    : streamer_(loader.streamer), layout_(std::move(layout)), count_(count), entities_(count), detours_(count) {
  if (count > 0) poses_.emplace(loader.streamer, loader.cache, poseOrders());
  for (int coat = 0; coat < scenery::kRatCoats; ++coat)
    coats_.push_back(std::make_shared<voxel::Palette>(scenery::ratPalette(coat)));
}

void Rats::settleNear(land::Point focus, voxel::Scene& scene) {
  const auto coord = scenery::ParishCoord::under(focus);
  if (std::exchange(parish_, coord) != coord) {
    pending_.emplace(streamer_, [layout = layout_, coord, count = count_](const Progress&) {
      const auto parish = layout.parishAt(coord);
      const scenery::Village* village = parish->village();
      return village == nullptr ? Settled{} : Settled{village->centre, scenery::RatColony(layout, *village, count)};
    });
  }
  Settled* settled = pending_ ? pending_->poll(kTurn) : nullptr;
  if (settled == nullptr) return;
  start_ = std::move(*settled);
  colony_ = start_.colony;
  pending_.reset();
  for (voxel::EntityId& entity : entities_) {
    if (entity) scene.remove(std::exchange(entity, {}));
  }
}

void Rats::show(play::Step& step) {
  constexpr float kRatHeight = 0.07f;
  constexpr float kReturnSpeed = 0.8f;  // Metres a second.
  constexpr float kVoxelSize = 1.0f / scenery::kRatVoxelsPerMetre;
  const WorldPosition centre = start_.centre.at(0);
  const vec3 eye = step.camera.eye - centre;
  const float sight = 1.5f * kRatHeight / step.camera.pixelAngle;
  for (size_t index = 0; const scenery::Rat& rat : colony_.value().rats()) {
    vec2& detour = detours_[index];
    voxel::EntityId& entity = entities_[index++];
    if (distance(rat.position, eye) > sight) {
      if (entity) step.scene.remove(std::exchange(entity, {}));
      continue;
    }
    ++inSight_;
    const auto& model = poses_.value().models()[static_cast<int>(rat.gait) * scenery::kRatPoses + rat.pose];
    const auto spot = [&] { return centre + dvec3(rat.position + scenery::atHeight(detour, 0)); };
    detour *= std::max(1 - kReturnSpeed * step.delta / (length(detour) + 1e-6f), 0.0f);
    detour += step.queries.ground().wayClear(spot(), 2 * kRatHeight);
    const WorldPosition position = spot();
    if (entity) {
      step.scene.move(entity, position, rat.rotation);
      step.scene.setModel(entity, model);
    } else {
      entity = step.scene.add({model, coats_[rat.coat], {}, rat.rotation, kVoxelSize, voxel::Role::Passable}, position);
    }
  }
}

void Rats::update(play::Step& step) {
  inSight_ = 0;
  if (!poses_) return;
  poses_->want(kTurn);
  settleNear(land::Point::under(step.camera.focus), step.scene);
  if (step.seconds < std::exchange(clock_, step.seconds)) {
    colony_ = start_.colony;
    std::ranges::fill(detours_, vec2(0));
  }
  if (!colony_) return;
  colony_->advance(step.delta);
  if (poses_->isFull()) show(step);
}

}  // namespace aleph::valley
