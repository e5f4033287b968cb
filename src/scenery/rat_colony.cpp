#include "scenery/rat_colony.h"

#include "scenery/drawing/maths.h"

namespace aleph::scenery {
namespace {

constexpr float kRoamingRadius = 56_m;
constexpr float kNoseReach = 30_cm;

/// The state is kept in a plain number, so that a colony can be copied.
float draw(uint64_t& luck, Range range) { return range.at(unitFloat(mix64(luck += kGoldenRatio64))); }

}  // namespace

/// Where a rat may be, in squares of a quarter of a metre, and the ground's height there.
class RatColony::Map {
 public:
  Map(const Layout& layout, const Village& village)
      : survey_(layout.survey(exactGrid(village.centre, 50_cm, -kSide / 4, kSide / 4))), open_(kSide * kSide) {
    for (int cell = 0; cell < kSide * kSide; ++cell) {
      const vec2 point = pointOf({cell % kSide, cell / kSide});
      open_[cell] =
          length(point) < kRoamingRadius && survey_.freeboardAt(point) > 12_cm && survey_.shoreAt(point) > 1_m;
    }
    const Region first = Region::under(village.centre + vec2(-kRoamingRadius - 10_m));
    const Region last = Region::under(village.centre + vec2(kRoamingRadius + 10_m));
    for (int64_t z = first.z; z <= last.z; ++z) {
      for (int64_t x = first.x; x <= last.x; ++x) {
        for (const Thing& thing : layout.thingsIn({x, z}, Storey::Tall)) close(thing, village.centre);
        for (const Thing& thing : layout.thingsIn({x, z}, Storey::Low)) close(thing, village.centre);
      }
    }
    haunts_.emplace_back(0);
    for (const Stretch& way : village.works.ways) {
      if (isOpen(way.to)) haunts_.push_back(way.to);
    }
  }

  bool isOpen(vec2 point) const {
    const ivec2 cell = cellOf(point);
    return open_[cell.y * kSide + cell.x];
  }
  const Survey& ground() const { return survey_; }

  /// A point of a path.
  vec2 drawHaunt(uint64_t& luck) const {
    const float share = draw(luck, {0, 1});
    return haunts_[static_cast<size_t>(share * static_cast<float>(haunts_.size() - 1))];
  }

 private:
  static constexpr float kCell = 25_cm;
  static constexpr int kSide = static_cast<int>(2 * (kRoamingRadius + 2_m) / kCell);

  static vec2 pointOf(ivec2 cell) { return (vec2(cell - kSide / 2) + 0.5f) * kCell; }
  static ivec2 cellOf(vec2 point) { return glm::clamp(ivec2(point / kCell + kSide / 2.0f), 0, kSide - 1); }

  void close(const Thing& thing, land::Point centre) {
    constexpr float kBerth = 45_cm;  // Covers roots, doorsteps, and the rounding to a square.
    const vec2 footprint = measure(thing.specimen).footprint;
    if (footprint == vec2(0)) return;
    const float reach = length(footprint * inPlan(thing.scale)) + 2 * kBerth;
    const ivec2 first = cellOf(thing.place - centre - reach);
    const ivec2 last = cellOf(thing.place - centre + reach);
    for (int z = first.y; z <= last.y; ++z) {
      for (int x = first.x; x <= last.x; ++x) {
        if (distanceToRectangle(thing.toOwn(centre + pointOf({x, z})) * inPlan(thing.scale),
                                footprint * inPlan(thing.scale)) < kBerth)
          open_[z * kSide + x] = false;
      }
    }
  }

  Survey survey_;
  std::vector<bool> open_;
  std::vector<vec2> haunts_;
};

RatColony::RatColony(const Layout& layout, const Village& village, int count)
    : map_(std::make_shared<Map>(layout, village)), rats_(count), errands_(count) {
  for (int index = 0; index < count; ++index) {
    Rat& rat = rats_[index];
    Errand& errand = errands_[index];
    errand.luck = hashOf(layout.land().seed(), village.centre.x, index);
    const vec2 haunt = map_->drawHaunt(errand.luck);
    errand.heading = normalize(inPlan(heading(draw(errand.luck, {0, kTurn}))));
    errand.phase = draw(errand.luck, {0, 1});
    const vec2 aside = haunt + sideways(errand.heading) * draw(errand.luck, {0, 80_cm});
    rat.position = atHeight(map_->isOpen(aside) ? aside : haunt, 0);
    rat.coat = index % kRatCoats;
    chooseErrand(rat, errand);
    move(rat, errand, 0);
  }
}

void RatColony::chooseErrand(Rat& rat, Errand& errand) const {
  constexpr Gait kGaitsByOdds[] = {Gait::Idle, Gait::Sniff, Gait::Sniff, Gait::Walk, Gait::Walk, Gait::Walk, Gait::Run};
  constexpr float kStray = 5_m;
  rat.gait = kGaitsByOdds[static_cast<size_t>(draw(errand.luck, {0, std::size(kGaitsByOdds)}))];
  errand.secondsLeft = draw(errand.luck, rat.gait == Gait::Walk ? Range{2, 6} : Range{1, 2.5f});
  errand.hand = draw(errand.luck, {-1, 1}) < 0 ? -1 : 1;
  // Most errands are close by. The rest lead back to the paths, where rats are seen.
  const vec2 nearby = inPlan(rat.position + heading(draw(errand.luck, {0, kTurn})) * kStray);
  errand.goal = draw(errand.luck, {0, 1}) < 0.4f ? map_->drawHaunt(errand.luck) : nearby;
}

void RatColony::move(Rat& rat, Errand& errand, float seconds) const {
  constexpr float kTurnRate = 3.5f;  // Radians a second.
  const Stride stride = strideOf(rat.gait);
  errand.phase = fraction(errand.phase + seconds / stride.seconds);
  rat.pose = std::min(static_cast<int>(errand.phase * kRatPoses), kRatPoses - 1);
  if (stride.metres == 0 && seconds > 0) return;

  vec2 place = inPlan(rat.position);
  const vec2 next = place + errand.heading * (stride.metres / stride.seconds * seconds);
  const bool isFree = map_->isOpen(next) && map_->isOpen(next + errand.heading * kNoseReach);
  if (isFree) {
    place = next;
  } else {
    errand.goal = place + sideways(errand.heading) * (errand.hand * 3_m);
  }
  const float turn = std::clamp(dot(errand.goal - place, sideways(errand.heading)), -1.0f, 1.0f);
  errand.heading = normalize(errand.heading + sideways(errand.heading) * (turn * kTurnRate * seconds));

  // The nose and the tail both rest on the ground.
  const vec2 toNose = errand.heading * 15_cm;
  const float front = map_->ground().heightAt(place + toNose);
  const float back = map_->ground().heightAt(place - toNose);
  const vec3 forward = normalize(atHeight(2.0f * toNose, front - back));
  const vec3 right = atHeight(-sideways(errand.heading), 0);
  rat.position = atHeight(place, std::max((front + back) / 2, map_->ground().heightAt(place)));
  rat.rotation = {right, cross(forward, right), forward};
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

}  // namespace aleph::scenery
