#include "worlds/library/walk/walker.h"

#include <fmt/format.h>

#include <utility>

#include "babel/place.h"
#include "worlds/library/model/designs.h"
#include "worlds/library/walk/colliders.h"

namespace aleph::library {
namespace {

constexpr float kWalkingSpeed = 1.7f;
constexpr float kRunFactor = 2.4f;
constexpr float kLowestEye = 0.3f;
constexpr float kHighestEye = 2.4f;  // Under the arch of a door.

Look lookAlong(vec3 direction) {
  return {degrees(std::atan2(direction.x, -direction.z)), degrees(std::asin(glm::normalize(direction).y))};
}

}  // namespace

Walker::Walker(const babel::Place& place, const std::optional<babel::Book>& facing)
    : cell_{babel::cellInBlock(place)}, lectern_(place.hasLectern()) {
  if (facing) {
    face(*facing);
    return;
  }
  const bool inRoom = cell_.design() == Design::Room;
  const geometry::Placement placement = cell_.placementFrom(cell_);
  const vec3 eye = placement.toOuter(inRoom ? vec3(-2.2f, kEyeHeight, -1.27f) : vec3(2.15f, kEyeHeight, 1.15f));
  standAt(eye);
  look_ = lookAlong(placement.toOuter(inRoom ? vec3(0.2f, 1.7f, 1.2f) : vec3(-2.4f, 1.9f, -0.9f)) - eye);
}

void Walker::face(const babel::Book& book) {
  constexpr float kReadingDistance = 1.05f;
  const geometry::Placement spine = book.slot()
                                        ? cell_.placementFrom(cell_) * placementOf(*book.slot())
                                        : facingCorner(kLecternCorner) * geometry::Placement{{0, 1, -kLecternDistance}};
  standAt(spine.toOuter({0, 0, kReadingDistance}) * vec3(1, 0, 1) + vec3(0, kEyeHeight, 0));
  look_ = lookAlong(spine.toOuter({0, kBookSize.y / 2, 0}) - eye());
}

// It walks there from a spot that is always clear, and so never ends behind a wall.
void Walker::standAt(vec3 eye) {
  constexpr float kClearApothem = 1.8f;
  eyeHeight_ = std::clamp(eye.y, kLowestEye, kHighestEye);
  vec3 goal(eye.x, 0, eye.z);
  goal *= kCellApothem / std::max(apothemOf(goal), kCellApothem);
  feet_ = towardSide(sideToward(goal)) * kClearApothem;
  for (int attempt = 0; attempt < 4; ++attempt) slide(goal - feet_);
}

void Walker::apply(const Options& options) {
  if (options.has("offset")) {
    const std::vector<double> metres = options.numbers("offset");
    standAt(vec3(metres[0], metres[1], metres[2]));
  }
  look_ = options.look(look_);
  flies_ = options.text("camera") == "fly";
}

void Walker::jumpTo(const babel::Place& place, const std::optional<babel::Book>& facing) {
  flies_ = std::exchange(*this, Walker(place, facing)).flies_;
}

void Walker::writePlace(Options& options) const {
  const auto metres = [](float value) { return formatCoordinate(Coordinate{} + value); };
  options.set("offset", fmt::format("{},{},{}", metres(feet_.x), metres(eyeHeight_), metres(feet_.z)));
  options.set("look", formatLook(look_));
}

bool Walker::onLift() const {
  return cell_.design() == Design::Vestibule && (lift_.closed() || apothemOf(feet_) < kLiftApothem - kRadius);
}

// From behind the railing a shaft ends in its far wall, so one who looks up or down it leans out.
vec3 Walker::lean() const {
  constexpr vec2 kLean{0.75f, 0.15f};     // Metres out and down. Each pair below runs from no lean to all of it.
  constexpr vec2 kApothems{1.9f, 1.45f};  // Near the railing,
  constexpr vec2 kAside{0.55f, 0.3f};     // between two columns,
  constexpr vec2 kOffHeight{0.4f, 0.1f};  // over the rail and under the lamps,
  constexpr vec2 kFacing{0, 0.6f};        // facing the shaft, as a cosine,
  constexpr vec2 kPitchDegrees{30, 70};   // and looking along it.
  if (cell_.design() != Design::Room) return {};
  const auto ease = [](vec2 range, float value) { return smoothstep(range.x, range.y, value); };
  const vec3 inward = -towardSide(sideToward(feet_));
  const float share = ease(kApothems, apothemOf(feet_)) * ease(kAside, std::abs(glm::cross(feet_, inward).y)) *
                      ease(kOffHeight, std::abs(eyeHeight_ - kEyeHeight)) *
                      ease(kFacing, glm::dot(look_.ahead(), inward)) * ease(kPitchDegrees, std::abs(look_.pitch));
  return (inward * kLean.x - vec3(0, kLean.y, 0)) * share;
}

void Walker::slide(vec3 motion) {
  std::vector<geometry::Collider> colliders{{&wallsOf(cell_.design()), cell_.placementFrom(cell_)}};
  if (apothemOf(feet_ + motion) > kWallApothem) {
    const Cell next = cell_.beside(sideToward(feet_ + motion));
    colliders.push_back({&wallsOf(next.design()), next.placementFrom(cell_)});
  }
  if (lectern_) colliders.push_back({&lecternCollider()});
  if (lift_.closed()) colliders.push_back({&liftGuard(), {{0, lift_.height(), 0}}});
  const vec3 centre = geometry::slide({feet_, kRadius}, motion, colliders);
  feet_ = {centre.x, feet_.y, centre.z};
}

int Walker::crossOver() {
  const int side = sideToward(feet_);
  const Cell next = cell_.beside(side);
  feet_ -= next.placementFrom(cell_).position;
  cell_.at = next.at - hex::vestibuleOf(hex::blockOf(next.at));
  return side;
}

Cell Walker::hold(vec3 eye, Look look, const HasLectern& hasLectern) {
  constexpr float kRounding = 1e-3f;  // Metres. Else a point between two cells could be in neither.
  Cell step{.level = std::lround(std::floor(eye.y / kLevelHeight))};
  look_ = look;
  feet_ = {eye.x, 0, eye.z};
  eyeHeight_ = eye.y - kLevelHeight * static_cast<float>(step.level);
  while (apothemOf(feet_) > kCellApothem + kRounding) step = step.beside(crossOver());
  if (step != Cell{}) lectern_ = hasLectern(step);
  return step;
}

Cell Walker::push(vec3 metres, const HasLectern& hasLectern) {
  constexpr float kLongestStride = 0.2f;  // Less than a doorway is deep, so the next cell's walls are there in time.
  constexpr float kLongestPush = 1000;
  eyeHeight_ = std::clamp(eyeHeight_ + metres.y, kLowestEye, kHighestEye);
  metres.y = 0;
  const float strides = std::ceil(glm::length(metres) / kLongestStride);
  Cell step;
  for (int stride = 0; stride < static_cast<int>(std::min(strides, kLongestPush / kLongestStride)); ++stride) {
    slide(metres / strides);
    if (apothemOf(feet_) <= kCellApothem) continue;
    step = step.beside(crossOver());
    lectern_ = hasLectern(step);
  }
  return step;
}

void Walker::rise(const app::Controls& controls, float seconds) {
  constexpr float kHopSpeed = 2.6f;
  constexpr float kGravity = 12;
  if (flies_) {
    eyeHeight_ = std::clamp(eyeHeight_ + (onLift() ? 0 : controls.move.y * seconds), kLowestEye, kHighestEye);
    return;
  }
  if (hop_ == 0) velocity_.y = controls.jump && !onLift() ? kHopSpeed : 0;
  hop_ = std::max(hop_ + (velocity_.y - kGravity * seconds / 2) * seconds, 0.0f);
  velocity_.y -= kGravity * seconds;
}

Cell Walker::update(const app::Controls& controls, float seconds, const HasLectern& hasLectern) {
  constexpr float kLag = 0.09f;
  look_ = look_.turned(controls.turn);
  const vec3 wish = (look_.right() * controls.move.x + look_.ahead() * controls.move.z) *
                    (kWalkingSpeed * (controls.run ? kRunFactor : 1));
  const vec3 eased = glm::mix(wish, velocity_, std::exp(-seconds / kLag));
  velocity_ = {eased.x, velocity_.y, eased.z};
  rise(controls, seconds);
  Cell step = push(vec3(eased.x, 0, eased.z) * seconds + look_.ahead() * controls.zoom, hasLectern);

  const int call = controls.jump ? 1 : static_cast<int>(std::lround(controls.move.y));
  step.level = lift_.update(onLift() ? call : 0, seconds);
  if (step.level != 0) lectern_ = hasLectern(step);
  const geometry::Collider platform{&liftPlatform(), {{0, lift_.height(), 0}}};
  const geometry::Ray fall{{feet_.x, kLevelHeight, feet_.z}, {0, -1, 0}};
  feet_.y = lift_.closed() ? kLevelHeight - geometry::freeDistance(fall, {&platform, 1}) : 0;
  return step;
}

}  // namespace aleph::library
