#include "life/rat_colony.h"

#include "life/relief.h"

namespace aleph::life {
namespace {

// In metres.
constexpr float kRoamingRadius = 56;
constexpr float kNoseReach = 0.3f;

constexpr int kFramesAGait = 12;

/// One cycle of a gait. A rat that covers `metres` in each keeps its feet from sliding.
struct Stride {
  float seconds, metres;
};
constexpr Stride kStrides[] = {{2.4f, 0}, {1.1f, 0}, {0.36f, 0.12f}, {0.22f, 0.33f}};

}  // namespace

/// Where a rat may be, in squares of a quarter of a metre, and the ground's height there.
class RatColony::Map {
 public:
  Map(const game::Scenery& scenery, const game::Position& centre)
      : relief_(scenery, centre, kRoamingRadius + 2, 0.5f), open_(size_t{kSide} * kSide) {
    constexpr float kFromWater = 1, kWidestThing = 12;
    forEachCell({}, kRoamingRadius, [&](Vector point, size_t cell) { open_[cell] = length(point) < kRoamingRadius; });
    relief_.forEach([&](Vector point, const LandSample& sample) {
      if (sample.depth > 0) forEachCell(point, kFromWater, [&](Vector, size_t cell) { open_[cell] = false; });
    });
    for (const game::Thing& thing : scenery.things(centre, kRoamingRadius + kWidestThing)) close(thing, centre);
    relief_.forEach([&](Vector point, const LandSample& sample) {
      if (sample.ground == Ground::Gravel && isOpen(point)) paths_.push_back(point);
    });
    if (paths_.empty()) paths_.emplace_back();
  }

  bool isOpen(Vector point) const { return open_[cellOf(point.z) * kSide + cellOf(point.x)]; }
  float heightAt(Vector point) const { return relief_.heightAt(point); }
  Vector drawPath(Luck& luck) const { return paths_[luck.below(paths_.size())]; }

 private:
  static constexpr float kCell = 0.25f;
  static constexpr int kSide = static_cast<int>(2 * (kRoamingRadius + 2) / kCell);

  static int cellOf(float metres) { return std::clamp(static_cast<int>(metres / kCell + kSide / 2.0f), 0, kSide - 1); }
  static float middleOf(int cell) { return (static_cast<float>(cell) + 0.5f - kSide / 2.0f) * kCell; }

  static void forEachCell(Vector centre, float reach, const auto& visit) {
    for (int z = cellOf(centre.z - reach); z <= cellOf(centre.z + reach); ++z) {
      for (int x = cellOf(centre.x - reach); x <= cellOf(centre.x + reach); ++x)
        visit(Vector{middleOf(x), 0, middleOf(z)}, static_cast<size_t>(z) * kSide + x);
    }
  }

  void close(const game::Thing& thing, const game::Position& centre) {
    constexpr float kBerth = 0.45f;  // Covers roots, doorsteps, and the rounding to a square.
    if (thing.footprint == Vector{}) return;
    const Vector foot = level(thing.position - centre), right = level(thing.right), front = level(thing.front);
    const Vector half{thing.footprint.x * length(right), 0, thing.footprint.z * length(front)};
    forEachCell(foot, length(half) + kBerth, [&](Vector point, size_t cell) {
      const auto beyond = [&](Vector axis, float side) {
        return std::max(std::abs(dot(point - foot, normalized(axis))) - side, 0.0f);
      };
      if (length({beyond(right, half.x), 0, beyond(front, half.z)}) < kBerth) open_[cell] = false;
    });
  }

  Relief relief_;
  std::vector<bool> open_;
  std::vector<Vector> paths_;
};

RatColony::RatColony(const game::Scenery& scenery, const game::Position& centre, int count)
    : map_(std::make_shared<Map>(scenery, centre)), rats_(count) {
  for (int index = 0; index < count; ++index) {
    Rat& rat = rats_[index];
    Errand& errand = errands_.emplace_back(Errand{Luck(centre, index)});
    rat.position = map_->drawPath(errand.luck);
    errand.heading = heading(errand.luck.between(0, kTurn));
    errand.phase = errand.luck.between(0, 1);
    chooseErrand(rat, errand);
    move(rat, errand, 0);
  }
}

void RatColony::chooseErrand(Rat& rat, Errand& errand) const {
  constexpr Gait kGaitsByOdds[] = {Gait::Idle, Gait::Sniff, Gait::Sniff, Gait::Walk, Gait::Walk, Gait::Walk, Gait::Run};
  constexpr float kStray = 5;  // Metres.
  Luck& luck = errand.luck;
  rat.gait = kGaitsByOdds[luck.below(std::size(kGaitsByOdds))];
  errand.secondsLeft = rat.gait == Gait::Walk ? luck.between(2, 6) : luck.between(1, 2.5f);
  errand.hand = luck.below(2) == 0 ? -1 : 1;
  // Most errands are close by. The rest lead back to the paths, where rats are seen.
  const Vector nearby = level(rat.position) + heading(luck.between(0, kTurn)) * kStray;
  errand.goal = luck.between(0, 1) < 0.4f ? map_->drawPath(luck) : nearby;
}

void RatColony::move(Rat& rat, Errand& errand, float seconds) const {
  constexpr float kTurnRate = 3.5f;  // Radians a second.
  const Stride stride = kStrides[static_cast<int>(rat.gait)];
  errand.phase += seconds / stride.seconds;
  errand.phase -= std::floor(errand.phase);
  rat.frame = static_cast<int>(rat.gait) * kFramesAGait + static_cast<int>(errand.phase * kFramesAGait) % kFramesAGait;
  if (stride.metres == 0 && seconds > 0) return;

  Vector place = level(rat.position);
  const Vector next = place + errand.heading * (stride.metres / stride.seconds * seconds);
  if (map_->isOpen(next) && map_->isOpen(next + errand.heading * kNoseReach)) {
    place = next;
  } else {
    errand.goal = place + sideways(errand.heading) * (errand.hand * 3);
  }
  const float turn = std::clamp(dot(errand.goal - place, sideways(errand.heading)), -1.0f, 1.0f);
  errand.heading = normalized(errand.heading + sideways(errand.heading) * (turn * kTurnRate * seconds));

  // The nose and the tail both rest on the ground.
  const Vector toNose = errand.heading * 0.15f;
  const float front = map_->heightAt(place + toNose), back = map_->heightAt(place - toNose);
  rat.forward = normalized(toNose * 2 + game::kUp * (front - back));
  rat.position = place + game::kUp * std::max((front + back) / 2, map_->heightAt(place));
}

void RatColony::advance(float seconds) {
  if (seconds <= 0) return;
  seconds = std::min(seconds, 0.1f);
  for (size_t index = 0; index < rats_.size(); ++index) {
    Errand& errand = errands_[index];
    errand.secondsLeft -= seconds;
    if (errand.secondsLeft < 0) chooseErrand(rats_[index], errand);
    move(rats_[index], errand, seconds);
  }
}

}  // namespace aleph::life
