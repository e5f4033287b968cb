#include "life/animals.h"

#include <utility>

#include "life/luck.h"

namespace aleph::life {
namespace {

// In metres.
constexpr int kSquare = 64;
constexpr float kReach = 150, kKeptTo = 200;

game::Position cornerOf(std::pair<int64_t, int64_t> square) {
  game::Position corner;
  corner.metres = {square.first * kSquare, 0, square.second * kSquare};
  return corner;
}

float distanceTo(std::pair<int64_t, int64_t> square, const game::Position& eye) {
  const Vector offset = eye - cornerOf(square);
  return length(
      {offset.x - std::clamp<float>(offset.x, 0, kSquare), 0, offset.z - std::clamp<float>(offset.z, 0, kSquare)});
}

}  // namespace

std::vector<Animals::Flock> Animals::flocksAt(const game::Scenery& scenery, const game::Position& position) {
  std::vector<Flock> flocks;
  for (const game::Haunt& haunt : scenery.haunts(position)) {
    Flock& flock = flocks.emplace_back(Flock{haunt, std::nullopt, std::vector<Animal>(haunt.animals)});
    if (!natureOf(haunt).swims && !natureOf(haunt).flies)
      flock.ground.emplace(scenery, haunt.centre, length(haunt.along), 1);
  }
  return flocks;
}

/// Only a few squares at a time, so that none is searched long after a traveller has left it.
void Animals::scout(game::Step& step) {
  constexpr int kMostScouts = 6, kSquaresInReach = 3;
  const game::Position& eye = step.camera().eye;
  for (int z = -kSquaresInReach; z <= kSquaresInReach; ++z) {
    for (int x = -kSquaresInReach; x <= kSquaresInReach && scouts_ < kMostScouts; ++x) {
      const Square square{(eye.metres[0] >> 6) + x, (eye.metres[2] >> 6) + z};
      if (distanceTo(square, eye) > kReach || !flocks_.try_emplace(square).second) continue;
      ++scouts_;
      step.inBackground([this, square, scenery = step.scenery()] {
        return [this, square, found = flocksAt(*scenery, cornerOf(square))](game::Step&) {
          --scouts_;
          if (flocks_.contains(square) && flocks_[square].empty()) flocks_[square] = found;
        };
      });
    }
  }
}

Habit Animals::shy(const game::Step& step, const game::Haunt& haunt, Habit habit, Vector visitor, Animal& animal) {
  const Nature& nature = natureOf(haunt);
  const float stride = nature.haste * step.delta();
  const Vector before = animal.offset, fromVisitor = habit.offset + before - visitor;
  const bool flees = length(fromVisitor) < nature.shyness;
  if (flees) {
    animal.offset += normalized(level(fromVisitor) + Vector{1e-3f}) * stride;
  } else if (length(habit.offset - visitor) > 1.6f * nature.shyness) {
    animal.offset = before * std::max(1 - 0.3f * stride / (length(before) + 1e-6f), 0.0f);
  }
  const bool isRunning = length(animal.offset - before) > 0.1f * stride;
  if (isRunning) {
    const Vector from = animal.alarm > 0 ? animal.ahead : habit.ahead;
    animal.ahead = normalized(mix(from, normalized(animal.offset - before), std::min(8 * step.delta(), 1.0f)));
  }
  const Vector spot = level(habit.offset) + animal.offset;
  const auto shareOf = [&](Vector axis) { return dot(spot, axis) / dot(axis, axis); };
  const float out = length({shareOf(haunt.along), 0, shareOf(haunt.across)});
  if (animal.offset != Vector{} && out > 1) animal.offset = spot * (1 / out) - level(habit.offset);
  animal.alarm = std::clamp(animal.alarm + (isRunning ? 5 : -1.5f) * step.delta(), 0.0f, 1.0f);

  habit.offset += animal.offset;
  if (nature.flies) return habit;
  habit.ahead = mix(habit.ahead, animal.ahead, animal.alarm);
  if (isRunning)
    habit.frame =
        kFirstStride + static_cast<int>(static_cast<int64_t>(step.seconds() * (flees ? 11 : 6)) % kStrideFrames);
  return habit;
}

void Animals::show(game::Step& step, Flock& flock) {
  constexpr int kCoats = 3;
  const game::Haunt& haunt = flock.haunt;
  const Nature& nature = natureOf(haunt);
  const auto positionAt = [&](Vector offset) {
    return flock.ground ? (haunt.centre + offset).atHeight(flock.ground->heightAt(offset)) : haunt.centre + offset;
  };
  for (int index = 0; Animal& animal : flock.animals) {
    const Habit calm = habitOf(haunt, index, step.seconds());
    if (!nature.flies && step.strokeCount() > 0) {
      const game::Position middle = positionAt(calm.offset + animal.offset) + game::kUp * (nature.size / 4);
      animal.offset += step.wayRoundStrokes(middle, nature.size / 2);
    }
    const Habit habit = shy(step, haunt, calm, step.camera().eye - haunt.centre, animal);
    Luck luck(haunt.centre, -++index);
    const game::Placement placement{
        positionAt(habit.offset),
        game::Rotation::facing(habit.ahead, game::kUp * 3 + (nature.flies ? sideways(habit.ahead) : Vector{})),
        luck.between(0.9f, 1.1f)};
    animal.entity ? step.move(animal.entity, placement)
                  : void(animal.entity = step.add({}, placement, game::Body::Soft));
    if (std::exchange(animal.frame, habit.frame) == habit.frame) continue;
    step.change(animal.entity,
                game::Generated{std::string(haunt.species), static_cast<int>(luck.below(kCoats)), habit.frame});
  }
}

void Animals::update(game::Step& step) {
  const bool hasBegunAgain = step.seconds() < std::exchange(clock_, step.seconds());
  scout(step);
  for (auto& [square, flocks] : flocks_) {
    const bool isNear = distanceTo(square, step.camera().eye) <= kReach;
    for (Flock& flock : flocks) {
      for (Animal& animal : flock.animals) {
        if (animal.entity && (hasBegunAgain || !isNear)) step.remove(std::exchange(animal, {}).entity);
      }
      if (isNear) show(step, flock);
    }
  }
  std::erase_if(flocks_, [&](const auto& entry) { return distanceTo(entry.first, step.camera().eye) > kKeptTo; });
}

size_t Animals::size() const {
  size_t count = 0;
  for (const auto& [square, flocks] : flocks_) {
    for (const Flock& flock : flocks) count += flock.animals[0].entity ? flock.animals.size() : 0;
  }
  return count;
}

}  // namespace aleph::life
