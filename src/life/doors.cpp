#include "life/doors.h"

#include <algorithm>
#include <utility>

namespace aleph::life {
namespace {

// In metres.
constexpr float kReach = 14;  // Beyond it they shut, before their rooms are let go.
constexpr float kBetweenListings = 4;

}  // namespace

void Doors::list(const game::Step& step, const game::Position& visitor) {
  listedAt_ = visitor;
  strokesThen_ = step.strokeCount();
  std::erase_if(doors_, [](const Door& door) { return door.openness == 0 && !door.opens && !door.wasAtIt; });
  for (const game::Thing& leaf : step.scenery()->things(visitor, kReach + kBetweenListings, "door")) {
    if (std::ranges::none_of(doors_, [&](const Door& door) { return door.leaf.position == leaf.position; }))
      doors_.push_back({leaf});
  }
}

void Doors::answerClick(game::Step& step) {
  const game::Pointer pointer = step.pointer();
  const auto sight = pointer.ray && pointer.clicks > 0 ? step.pointAt(*pointer.ray, kReach) : std::nullopt;
  for (Door& door : doors_) {
    if (!sight || !sight->thing || sight->thing->position != door.leaf.position) continue;
    if (pointer.clicks == 1) door.opens = !door.opens;
    step.takePointer();
  }
}

void Doors::swing(game::Step& step, Door& door, const game::Position& visitor) {
  constexpr float kSeconds = 0.7f, kWidestDegrees = 98, kArmsLength = 1.2f;
  const float halfWidth = door.leaf.size.x;
  const game::Position middle = door.leaf.position + door.leaf.right * halfWidth + door.leaf.up * 1.3f;
  const float away = length(middle - visitor);
  const bool isAtIt = away < halfWidth + kArmsLength;
  // One who has shut it from close by has to walk right into it.
  if ((isAtIt && !door.wasAtIt) || away < halfWidth + 0.15f) door.opens = true;
  if (away > kReach) door.opens = false;
  door.wasAtIt = isAtIt;
  const float before = door.openness;
  door.openness = std::clamp(before + (door.opens ? step.delta() : -step.delta()) / kSeconds, 0.0f, 1.0f);
  if (door.openness == before) return;
  if (before == 0 || door.openness == 0)
    step.play({.name = before == 0 ? "door-opens" : "door-shuts", .loudness = 1.5f}, middle);
  step.turn(door.leaf, game::Rotation::about(game::kUp, kWidestDegrees * door.openness * (2 - door.openness)));
}

void Doors::update(game::Step& step, const game::Position& visitor) {
  if (!listedAt_ || length(visitor - *listedAt_) > kBetweenListings || strokesThen_ != step.strokeCount())
    list(step, visitor);
  answerClick(step);
  for (Door& door : doors_) swing(step, door, visitor);
}

}  // namespace aleph::life
