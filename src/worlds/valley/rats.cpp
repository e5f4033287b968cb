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

Rats::Rats(const app::WorldContext& context, scenery::Layout layout, int count)
    : streamer_(context.streamer), layout_(std::move(layout)), count_(count) {
  if (count > 0) poses_.emplace(context.streamer, context.cache, poseOrders());
  for (int coat = 0; coat < scenery::kRatCoats; ++coat)
    coats_.push_back(std::make_shared<voxel::Palette>(scenery::ratPalette(coat)));
}

void Rats::update(land::Point focus, const app::Tick& tick) {
  using scenery::kParishUnits;
  if (count_ == 0) return;
  poses_->want(kTurn);
  const std::pair parish{floorDiv(focus.x, kParishUnits), floorDiv(focus.z, kParishUnits)};
  if (std::exchange(parish_, parish) != parish) {
    const land::Point corner{parish.first * kParishUnits, parish.second * kParishUnits};
    pending_.emplace(streamer_, [layout = layout_, corner, count = count_](const Progress&) {
      const auto villages = layout.villagesIn(corner, corner + vec2(scenery::kParishMetres - 1));
      return villages.empty() ? Settled{}
                              : Settled{villages[0]->centre, scenery::RatColony(layout, *villages[0], count)};
    });
  }
  if (Settled* settled = pending_ ? pending_->poll(kTurn) : nullptr) {
    start_ = std::move(*settled);
    colony_ = start_.colony;
    pending_.reset();
  }
  if (tick.seconds < std::exchange(clock_, tick.seconds)) colony_ = start_.colony;
  if (colony_) colony_->advance(tick.delta);
}

void Rats::addTo(std::vector<voxel::Instance>& instances, land::Point origin, vec3 eye, float pixelAngle) const {
  constexpr float kRatHeight = 0.07f;
  if (!colony_ || !poses_->isFull()) return;
  const vec2 centre = start_.centre - origin;
  const float sight = 1.5f * kRatHeight / pixelAngle;
  instances.reserve(instances.size() + colony_->rats().size());
  for (const scenery::Rat& rat : colony_->rats()) {
    const vec3 position = rat.position + vec3(centre.x, 0, centre.y);
    if (distance(position, eye) > sight) continue;
    const auto& model = poses_->models()[static_cast<int>(rat.gait) * scenery::kRatPoses + rat.pose];
    instances.push_back({model, coats_[rat.coat], position, rat.rotation, 1.0f / scenery::kRatVoxelsPerMetre});
  }
}

}  // namespace aleph::valley
