#include "play/walker.h"

#include "scenery/drawing/maths.h"

namespace aleph::play {
namespace {

constexpr double kSkin = 0.005;      // The gap that is kept to what was met.
constexpr double kLookAhead = 0.35;  // One turns aside before touching, and so never catches on a voxel's edge.
constexpr dvec3 kUp{0, 1, 0};

}  // namespace

Upright Walker::bodyAt(const WorldPosition& feet) const {
  return {feet + kUp * double{(build_.height + kneeHeight()) / 2},
          {build_.radius, (build_.height - kneeHeight()) / 2, build_.radius}};
}

double Walker::footing() const { return queries_->ground().footingAt(feet_ + kUp * double{kneeHeight()}); }

double Walker::freeWay(const WorldPosition& from, dvec3 direction, double most) const {
  const std::optional<Touch> touch = queries_->sweep(bodyAt(from), direction * (most + kSkin), obstacles());
  return touch ? std::max(touch->distance - kSkin, 0.0) : most;
}

/// The least step aside from which the way ahead is open, if there is one.
std::optional<dvec3> Walker::wayRound(dvec3 ahead) {
  constexpr int kTries = 12;
  constexpr double kTryMetres = 0.15;
  constexpr double kOpen = kLookAhead + 0.2;
  const dvec3 side = dvec3(-ahead.z, 0, ahead.x) * momentum_.hand;
  // What blocks the box that three tries share blocks them all, as a wall does.
  const auto isWalled = [&](double middle) {
    Upright shared = bodyAt(feet_ + side * middle);
    shared.half -= vec3(abs(side) * kTryMetres);
    return std::min(shared.half.x, shared.half.z) > 0 && queries_->sweep(shared, ahead * kOpen, obstacles());
  };
  std::array<bool, 2> isSkipped{}, isShut{};
  for (int attempt = 0; attempt < 2 * kTries; ++attempt) {
    const int steps = attempt / 2 + 1, which = attempt % 2;
    const double metres = steps * kTryMetres, hand = which == 0 ? 1 : -1;
    if (steps % 3 == 1) isSkipped[which] = isShut[which] || isWalled(hand * (metres + kTryMetres));
    if (isSkipped[which] || freeWay(feet_ + side * (hand * metres), ahead, kOpen) < kOpen) continue;
    isSkipped[which] = isShut[which] = freeWay(feet_, side * hand, metres) < metres;
    if (isShut[which]) continue;
    momentum_.hand *= hand;
    return side * (hand * metres);
  }
  return std::nullopt;
}

void Walker::advance(dvec3 way) {
  constexpr double kClearance = 0.15;
  constexpr double kLeastPace = 0.7;  // While turning aside.
  double left = length(way);
  if (left == 0) return;
  const dvec3 ahead = way / left;
  const std::optional<Touch> touch =
      queries_->sweep(bodyAt(feet_), ahead * std::max(left + kSkin, kLookAhead), obstacles());
  if (!touch || touch->normal == vec3(0)) {
    feet_ = feet_ + way;
    return;
  }
  const auto go = [&](dvec3 direction) {
    const double gone = freeWay(feet_, direction, left);
    feet_ = feet_ + direction * gone;
    left -= gone;
  };
  // On a floor, what rises by no more than it runs is a stair, and is not to be gone round.
  const bool isOnFloor = feet_.y.approximately() > footing() + 0.1;
  if (isOnFloor && !queries_->sweep(bodyAt(feet_), (ahead + kUp) * kLookAhead, obstacles())) return go(ahead);
  if (const std::optional<dvec3> aside = wayRound(ahead)) {
    const dvec3 veer = normalize(*aside + ahead * std::max(touch->distance - kClearance, 0.0));
    left *= std::max(dot(veer, ahead), kLeastPace);
    go(veer);
    if (left > 0) go(normalize(*aside));
    return;
  }
  go(ahead);
  const dvec3 along(-touch->normal.z, 0, touch->normal.x);
  const double sliding = dot(along, ahead);
  left *= std::abs(sliding);
  if (left > 0) go(normalize(along * sliding));
}

/// The height of the ground or of what stands on it, down to so many metres under the feet.
double Walker::floorWithin(double below) const {
  constexpr vec3 kSole{0.12f, 0.01f, 0.12f};  // Wider than the gap between two planks.
  const double ground = footing();
  const double knee = feet_.y.approximately() + kneeHeight();
  const double reach = std::min(kneeHeight() + below, knee - ground);
  const Upright sole{feet_ + kUp * double{kneeHeight() + kSole.y}, kSole};
  const std::optional<Touch> touch = reach > 0 ? queries_->sweep(sole, -kUp * reach, obstacles()) : std::nullopt;
  return touch && touch->normal != vec3(0) ? knee - touch->distance : ground;
}

void Walker::fall(double drop, double seconds) {
  constexpr double kClimbingSpeed = 3;  // Metres a second, so that a step up is no jolt.
  const double height = feet_.y.approximately();
  double floor = floorWithin(std::max(drop, 0.0) + kSkin);
  // The body is wider than the soles, and may come to rest on a ledge that they miss.
  if (const double way = std::min(drop, height - floor); way > 0) {
    const std::optional<Touch> ledge = queries_->sweep(bodyAt(feet_), -kUp * (way + kSkin), obstacles());
    if (ledge && ledge->normal != vec3(0)) floor = height - std::max(ledge->distance - kSkin, 0.0);
  }
  double next = std::max(height - drop, std::min(floor, height + kClimbingSpeed * seconds));
  if (next > height && !isInsideSomething()) {
    const double headroom = freeWay(feet_, kUp, next - height);
    if (headroom < next - height) momentum_.rise = 0;
    next = height + headroom;
  }
  next = std::max(next, footing());
  feet_.y = Coordinate{} + next;
  momentum_.isGrounded = next <= floor + 1e-3;
}

void Walker::step(dvec3 stride, bool jump, double seconds) {
  constexpr double kGravity = 14;  // More than the Earth's, which feels floaty on a screen.
  constexpr double kJumpSpeed = 5;
  constexpr double kLongestPart = 0.2;
  constexpr double kMostParts = 64;
  constexpr double kSteepestDescent = 2;
  const double before = momentum_.isGrounded ? (jump ? kJumpSpeed : 0) : momentum_.rise;
  momentum_.rise = before - kGravity * seconds;
  // Feet keep to a downward slope, and one who is set down in mid-air is on the ground in a second or two.
  const double aloft = feet_.y.approximately() - footing();
  const double pull = momentum_.isGrounded ? kSteepestDescent * length(stride) : 3 * std::max(aloft - 4, 0.0) * seconds;
  const double drop = (before > 0 ? 0 : pull) - (before + momentum_.rise) / 2 * seconds;
  const double parts = std::clamp(std::ceil(length(stride) / kLongestPart), 1.0, kMostParts);
  for (int part = 0; part < parts; ++part) {
    advance(stride / parts);
    fall(drop / parts, seconds / parts);
  }
}

void Walker::stand() {
  feet_.y = Coordinate{} + floorWithin(INFINITY);
  momentum_.isGrounded = true;
}

void Walker::findFreeGround(vec3 ahead) {
  constexpr int kSpots = 1500;
  constexpr float kFarthest = 40;
  constexpr double kView = 4;
  constexpr double kHighestRoof = 14;
  constexpr Filter kAnything{.ground = false, .soft = true};
  for (int index = 0; index < kSpots; ++index) {
    WorldPosition feet = feet_ + dvec3(scenery::onDisc(index, kSpots, kFarthest));
    const land::Spot spot = queries_->ground().spotAt(feet);
    feet.y = Coordinate{} + spot.height;
    const Upright sole{feet + kUp * 0.25, {build_.radius, 0.1f, build_.radius}};
    const Upright head{feet + kUp * double{kEyeHeight}, vec3(2 * build_.radius)};
    if (spot.water > spot.height || queries_->sweep(sole, kUp * kHighestRoof, obstacles())) continue;
    if (queries_->sweep(head, dvec3(ahead) * kView, kAnything)) continue;
    feet_ = feet;
    break;
  }
  stand();
}

}  // namespace aleph::play
