#include "worlds/own/cells.h"

#include "core/error.h"
#include "core/hash.h"

namespace aleph::own {
namespace {

int64_t checkedUnits(const Setting& setting) {
  constexpr double kMostCellSize = 4096;
  constexpr double kMostCellsInReach = 32;
  if (!(setting.cellSize >= 1 && setting.cellSize <= kMostCellSize)) {
    refuse("a world's cellSize cannot be {:g}; use 1 to {:g} m", setting.cellSize, kMostCellSize);
  }
  if (!(setting.reach > 0 && setting.reach <= kMostCellsInReach * setting.cellSize)) {
    refuse("a world's reach cannot be {:g}; use up to {:g} cells, or larger cells", setting.reach, kMostCellsInReach);
  }
  return land::toUnits(setting.cellSize);
}

}  // namespace

Cells::Cells(Streamer& streamer, std::shared_ptr<const World> world, const Setting& setting, uint64_t seed)
    : units_(checkedUnits(setting)), reach_(static_cast<float>(setting.reach)) {
  const auto generate = [this, world = std::move(world), units = units_, seed](StreamKey key, const Progress&) {
    const land::Point middle{key.x * units, key.z * units};
    const dvec3 metres = middle.at(0) - WorldPosition{};
    const Cell cell{key.x, key.z, metres.x, metres.z, hashOf(seed, key.x, key.z)};
    return Adoption(
        [this, key, filled = std::make_shared<FilledCell>(cell, middle, world->fill(cell))] { held_[key] = filled; });
  };
  stream_ = streamer.open({generate, [this](StreamKey key) { return distanceTo(key) / reach_; },
                           [this](StreamKey key) { held_.erase(key); }});
}

float Cells::distanceTo(StreamKey key) const {
  return length(glm::max(abs(land::Point{key.x * units_, key.z * units_} - eye_) - land::toMetres(units_) / 2, 0.0f));
}

void Cells::update(land::Point eye) {
  eye_ = eye;
  shown_.clear();
  wanted_ = 0;
  const int64_t cells = land::toUnits(reach_) / units_ + 2;
  const StreamKey home{.x = floorDiv(eye.x, units_), .z = floorDiv(eye.z, units_)};
  for (StreamKey key{.z = home.z - cells}; key.z <= home.z + cells; ++key.z) {
    for (key.x = home.x - cells; key.x <= home.x + cells; ++key.x) {
      if (distanceTo(key) > reach_) continue;
      ++wanted_;
      if (stream_->want(key, distanceTo(key))) shown_.push_back(held_.at(key));
    }
  }
}

}  // namespace aleph::own
