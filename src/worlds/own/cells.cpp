#include "worlds/own/cells.h"

#include "core/error.h"
#include "core/hash.h"

namespace aleph::own {

int64_t cellUnitsOf(const Setting& setting) {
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

Cell cellAt(int64_t column, int64_t row, int64_t units, uint64_t seed) {
  const dvec3 metres = land::Point{column * units, row * units}.at(0) - WorldPosition{};
  return {column, row, metres.x, metres.z, hashOf(seed, column, row)};
}

Cells::Cells(const scene::Loader& loader, voxel::Scene& scene, std::shared_ptr<const World> world,
             const Setting& setting, uint64_t seed)
    : loader_(loader),
      scene_(scene),
      world_(std::move(world)),
      units_(cellUnitsOf(setting)),
      reach_(static_cast<float>(setting.reach)) {
  const auto generate = [this, world = world_, units = units_, seed](StreamKey key, const Progress&) {
    const Cell cell = cellAt(key.x, key.z, units, seed);
    return Adoption([this, key, filled = Filled{cell, Converter().convert(world->fill(cell))}]() mutable {
      held_[key] = std::move(filled);
    });
  };
  stream_ = loader.streamer.open({generate, [this](StreamKey key) { return distanceTo(key) / reach_; },
                                  [this](StreamKey key) { held_.erase(key); }});
}

float Cells::distanceTo(StreamKey key) const {
  return length(glm::max(abs(middleOf(key) - eye_) - land::toMetres(units_) / 2, 0.0f));
}

/// Only so many entities in one frame.
void Cells::showArrivals() {
  constexpr size_t kMostAdded = 4000;
  const int64_t cells = land::toUnits(reach_) / units_ + 2;
  const StreamKey home{.x = floorDiv(eye_.x, units_), .z = floorDiv(eye_.z, units_)};
  size_t added = 0;
  wanted_ = upToDate_ = 0;
  for (StreamKey key{.z = home.z - cells}; key.z <= home.z + cells; ++key.z) {
    for (key.x = home.x - cells; key.x <= home.x + cells; ++key.x) {
      if (distanceTo(key) > reach_) continue;
      ++wanted_;
      if (!stream_->want(key, distanceTo(key))) continue;
      Filled& filled = held_.at(key);
      if (added <= kMostAdded && (filled.isNew || !shown_.contains(key))) {
        const bool isUploaded = loader_.uploadAll(filled.contents.instances);
        added += isUploaded ? filled.contents.instances.size() : kMostAdded + 1;
        if (isUploaded)
          shown_.try_emplace(key, scene_, middleOf(key).at(0)).first->second.standing.show(filled.contents);
        filled.isNew = !isUploaded;
      }
      if (shown_.contains(key) && !filled.isNew) ++upToDate_;
    }
  }
}

void Cells::update(land::Point eye, double seconds) {
  eye_ = eye;
  std::erase_if(shown_, [this](const auto& entry) { return distanceTo(entry.first) > reach_; });
  showArrivals();
  for (auto& [key, cell] : shown_) cell.moving.show(converter_.convert(world_->animate(held_.at(key).cell, seconds)));
  loader_.load.report("Filling the cells", static_cast<int>(shown_.size()), wanted_);
}

bool Cells::isAnimated() const {
  return std::ranges::any_of(shown_, [](const auto& entry) { return !entry.second.moving.isEmpty(); });
}

}  // namespace aleph::own
