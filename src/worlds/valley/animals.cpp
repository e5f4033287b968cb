#include "worlds/valley/animals.h"

#include <fmt/format.h>

namespace aleph::valley {
namespace {

using scenery::kAnimalPoses;
using scenery::Region;
using scenery::Species;

constexpr float kReach = 150;  // Metres.
constexpr double kTurn = 200;  // Among the streams: as ground so many metres away.

/// In metres and seconds.
struct Nature {
  float size;
  float shyness;  ///< It lets nobody come nearer.
  float haste;
};

constexpr Nature kNatures[scenery::kSpecies] = {{1, 5, 2.2f}, {0.35f, 2.4f, 2.4f}, {0.4f, 4, 1.1f}, {0.8f, 12, 7}};

std::vector<scene::ModelOrder> poseOrders() {
  std::vector<scene::ModelOrder> orders;
  for (int index = 0; index < scenery::kSpecies * kAnimalPoses; ++index) {
    orders.push_back({fmt::format("animal {}", index), [index](const scenery::Proceed&) {
                        return std::optional(
                            generateAnimal(static_cast<Species>(index / kAnimalPoses), index % kAnimalPoses));
                      }});
  }
  return orders;
}

}  // namespace

Animals::Animals(const scene::Loader& loader, const scenery::Layout& layout)
    : poses_(loader.streamer, loader.cache, poseOrders()) {
  for (int index = 0; index < scenery::kSpecies * scenery::kAnimalCoats; ++index) {
    coats_.push_back(std::make_shared<voxel::Palette>(
        animalPalette(static_cast<Species>(index / scenery::kAnimalCoats), index % scenery::kAnimalCoats)));
  }
  const auto generate = [this, layout](StreamKey key, const Progress&) {
    std::vector<Flock> flocks;
    for (const scenery::Haunt& haunt : hauntsIn(layout, {key.x, key.z}))
      flocks.push_back({haunt, std::vector<Fright>(haunt.animals)});
    return Adoption([this, key, flocks] { flocks_[key] = flocks; });
  };
  stream_ = loader.streamer.open(
      {generate, [this](StreamKey key) { return staleness(key); }, [this](StreamKey key) { flocks_.erase(key); }});
}

double Animals::staleness(StreamKey key) const {
  return scene::distanceToSquare(eye_, Region{key.x, key.z}.corner(), Region::kMetres) / kReach;
}

scenery::Habit Animals::shy(const scenery::Haunt& haunt, scenery::Habit habit, vec3 visitor, const play::Step& step,
                            Fright& fright) {
  const Nature& nature = kNatures[static_cast<int>(haunt.species)];
  const vec2 before = fright.offset, fromVisitor = habit.offset + before - scenery::inPlan(visitor);
  const bool flees = length(scenery::atHeight(fromVisitor, visitor.y)) < nature.shyness;
  if (flees) {
    fright.offset += normalize(fromVisitor + 1e-3f) * (nature.haste * step.delta);
  } else if (distance(scenery::atHeight(habit.offset, 0), visitor) > 1.6f * nature.shyness) {
    fright.offset *= std::max(1 - 0.3f * nature.haste * step.delta / (length(before) + 1e-6f), 0.0f);
  }
  const bool isRunning = distance(before, fright.offset) > 0.1f * nature.haste * step.delta;
  if (isRunning)
    fright.ahead = normalize(mix(fright.alarm > 0 ? fright.ahead : habit.ahead, normalize(fright.offset - before),
                                 saturate(8 * step.delta)) +
                             1e-4f);
  const vec2 own = haunt.toOwn(habit.offset + fright.offset);
  if (fright.offset != vec2(0) && length(own) > 1) fright.offset = haunt.offsetOf(normalize(own)) - habit.offset;
  fright.alarm = saturate(fright.alarm + (isRunning ? 5 : -1.5f) * step.delta);

  habit.offset += fright.offset;
  if (haunt.species == Species::Rook) return habit;
  habit.ahead = normalize(mix(habit.ahead, fright.ahead, fright.alarm) + 1e-4f);
  const int strides = kAnimalPoses - scenery::kFirstStride;
  if (isRunning)
    habit.pose =
        scenery::kFirstStride + static_cast<int>(static_cast<int64_t>(step.seconds * (flees ? 11 : 6)) % strides);
  return habit;
}

void Animals::show(play::Step& step, Flock& flock) {
  const scenery::Haunt& haunt = flock.haunt;
  const int species = static_cast<int>(haunt.species);
  const vec3 eye = step.camera.eye - haunt.centre.at(haunt.heightAt({}));
  if (length(eye) > std::min(0.6f * kNatures[species].size / step.camera.pixelAngle, kReach + haunt.half.x)) return;
  for (int animal = 0; animal < haunt.animals; ++animal) {
    const scenery::Habit calm = habitOf(haunt, animal, step.seconds);
    if (haunt.species != Species::Rook) {
      const vec2 spot = calm.offset + flock.frights[animal].offset;
      const float radius = kNatures[species].size / 2;
      const vec3 middle = scenery::atHeight(spot, haunt.heightAt(haunt.toOwn(spot)) + radius / 2);
      flock.frights[animal].offset += step.queries.ground().wayClear(haunt.centre.at(0) + dvec3(middle), radius);
    }
    const scenery::Habit habit = shy(haunt, calm, eye - scenery::kUp * calm.climb, step, flock.frights[animal]);
    const uint64_t key = hashOf(0, haunt.centre.x, haunt.centre.z, species, animal);
    const vec3 up =
        haunt.species == Species::Rook ? normalize(scenery::atHeight(scenery::sideways(habit.ahead), 3)) : scenery::kUp;
    const voxel::Instance instance{
        .model = poses_.models()[species * kAnimalPoses + habit.pose],
        .palette = coats_[species * scenery::kAnimalCoats + key % scenery::kAnimalCoats],
        .axes = scenery::facing(habit.ahead, up),
        .voxelSize = (0.9f + 0.2f * unitFloat(key)) / static_cast<float>(voxelsPerMetreOf(haunt.species)),
        .role = voxel::Role::Passable};
    const float height = haunt.heightAt(haunt.toOwn(habit.offset)) + habit.climb;
    shown_.show(step.scene, key, instance, haunt.centre.at(0) + dvec3(scenery::atHeight(habit.offset, height)));
  }
}

void Animals::update(play::Step& step) {
  eye_ = land::Point::under(step.camera.eye);
  poses_.want(kTurn);
  missing_ = 0;
  const Region first = Region::under(eye_ + vec2(-kReach)), last = Region::under(eye_ + vec2(kReach));
  for (StreamKey key{.z = first.z}; key.z <= last.z; ++key.z) {
    for (key.x = first.x; key.x <= last.x; ++key.x) {
      if (staleness(key) > 1) continue;
      if (!stream_->want(key, kTurn + staleness(key) * kReach)) {
        ++missing_;
      } else if (poses_.isFull()) {
        for (Flock& flock : flocks_.at(key)) {
          if (step.seconds < clock_) std::ranges::fill(flock.frights, Fright{});
          show(step, flock);
        }
      }
    }
  }
  clock_ = step.seconds;
  shown_.endStep(step.scene);
  isMoving_ = shown_.size() > 0 && step.wind.strength > 0;
}

}  // namespace aleph::valley
