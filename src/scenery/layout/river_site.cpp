// The test by which the first release chose its villages: a bridge, ten houses and their paths must fit. Its numbers
// and the order of its draws are frozen. What is built on a site that passes is another matter.
#include "scenery/layout/site.h"
#include "scenery/layout/works.h"

namespace aleph::scenery {
namespace {

constexpr int kRadius = 80;
constexpr float kGreenRadius = 8;

/// A place in the middle of a river.
struct Candidate {
  land::Point middle;
  vec2 across;
  float drawback;  ///< The less, the sooner it is tried.
};

std::vector<Candidate> candidatesIn(const land::Land& land, land::Point least, land::Point most) {
  constexpr float kSteepest = 0.035f;
  constexpr Range kLevels{2_m, 520_m};
  constexpr float kBestHalfWidth = 4.5_m;
  std::vector<Candidate> candidates;
  for (const land::Reach& reach : land.reachesNear(least, most, 0)) {
    if (reach.isLake() || reach.toLevel < kLevels.least || reach.fromLevel > kLevels.most) continue;
    const float fall = (reach.fromLevel - reach.toLevel) / length(reach.to - reach.from);
    if (fall > kSteepest) continue;
    for (const float share : {0.25f, 0.5f, 0.75f}) {
      const land::Point middle = land.along(reach, share);
      if (middle.x < least.x || middle.x > most.x || middle.z < least.z || middle.z > most.z) continue;
      const vec2 flow = normalize(land.along(reach, share + 0.01f) - land.along(reach, share - 0.01f));
      const float narrowness = std::abs(1 - blend(reach.fromHalfWidth, reach.toHalfWidth, share) / kBestHalfWidth);
      for (const float hand : {-1.0f, 1.0f}) {
        const float chance = unitFloat(hashOf(land.seed(), middle.x, middle.z, hand > 0));
        candidates.push_back({middle, sideways(flow) * hand, fall / kSteepest + narrowness + 0.3f * chance});
      }
    }
  }
  std::ranges::stable_sort(candidates, {}, &Candidate::drawback);
  return candidates;
}

/// The ground that one of the release's houses took, and its doorstep's place along the front.
struct Footing {
  vec2 reach;
  float doorX;
};

/// `kind` is 0 for a cottage, 1 for a farmhouse and 2 for a brick house.
Footing footingOf(uint64_t seed, int kind, int variant) {
  constexpr Range kCottages[] = {{4.4_m, 4.7_m}, {3.8_m, 4.1_m}, {3.9_m, 4.3_m}};
  constexpr Range kWidths[] = {{2.4_m, 2.7_m}, {2.9_m, 3.2_m}, {3_m, 3.3_m}};
  constexpr float kProjections[][3] = {{0, 0, 1.1_m}, {1.2_m, 1.1_m, 1.2_m}, {}};
  constexpr float kDoorShares[] = {-0.4f, 0, 0.4f};
  const int style = variant % 3;
  const Range lengths[] = {kCottages[style], {5.2_m, 5.6_m}, {4.2_m, 4.6_m}};
  Random random(hashOf(seed, kind + 3, variant, 0));
  vec2 half;
  half.x = static_cast<float>(roundToInt(lengths[kind].draw(random) / 10_cm)) * 10_cm;
  half.y = static_cast<float>(roundToInt(kWidths[kind].draw(random) / 10_cm)) * 10_cm;
  return {half + vec2(0, kProjections[kind][style]) + 75_cm, kind == 1 ? kDoorShares[style] * half.x : 0};
}

class Trial {
 public:
  Trial(const land::Land& land, const Candidate& candidate)
      : land_(land),
        random_(hashOf(land.seed(), candidate.middle.x, candidate.middle.z)),
        site_{.centre = candidate.middle + candidate.across * -Site::kToCrossing, .toWater = candidate.across} {}

  std::optional<Site> run() {
    constexpr size_t kFewestHouses = 10;
    if (!fitsBridge()) return std::nullopt;
    ground_.emplace(land_, exactGrid(site_.centre, 1_m, -kRadius, kRadius));
    site_.height = ground_->heightAt({0, 0});
    if (!isEven({.half = vec2(kGreenRadius)}, 2.5_m)) return std::nullopt;
    addHouses();
    return pads_.size() >= kFewestHouses && reachesEveryDoor() ? std::optional(site_) : std::nullopt;
  }

 private:
  static constexpr float kHalfSpan = 9_m;
  static constexpr int kSide = 2 * kRadius + 1;

  bool fitsBridge() {
    constexpr Range kBank{1.6_m, 8_m};  // From the water to the deck's end.
    random_.next();                     // The bridge's variant.
    const vec2 middle = site_.toWater * Site::kToCrossing;
    const float height = land_.at(site_.centre + middle).water + 65_cm;
    doors_.push_back(middle - site_.toWater * (kHalfSpan + 55_cm + 2_m));
    return std::ranges::all_of(std::array{-site_.toWater, site_.toWater}, [&](vec2 outward) {
      const land::Spot bank = land_.at(site_.centre + (middle + outward * kHalfSpan));
      return bank.shore >= kBank.least && bank.shore <= kBank.most && std::abs(bank.height - height) <= 60_cm;
    });
  }

  /// Also whether the ground is dry, and on the green's side of the river.
  bool isEven(const Pad& pad, float mostRise) const {
    Range heights{1e9f, -1e9f};
    for (int index = 0; index < 9; ++index) {
      const vec2 point = pad.pointAt(pad.half * vec2(ivec2(index % 3, index / 3) - 1));
      if (ground_->shoreAt(point) < 5_m || ground_->freeboardAt(point) < 25_cm) return false;
      heights = {std::min(heights.least, ground_->heightAt(point)), std::max(heights.most, ground_->heightAt(point))};
    }
    for (int step = 0; step < 64; ++step) {
      if (ground_->shoreAt(pad.centre * shareOf(step, 64)) < 0) return false;
    }
    return heights.most - heights.least <= mostRise;
  }

  void addHouses() {
    constexpr int kDarts = 700;
    constexpr Range kFromCentre{17_m, 56_m};
    constexpr int kKindsInTurn[] = {0, 1, 0, 2};
    const Pad street{site_.toWater * (Site::kToCrossing / 2), site_.toWater, {1_m, Site::kToCrossing / 2}};
    const size_t wanted = 25 - random_.below(9);
    std::array<vec2, 3> halves{};
    for (int index = 0; index < 30; ++index) {
      halves[index % 3] = glm::max(halves[index % 3], footingOf(land_.seed(), index % 3, index / 3).reach);
    }
    for (int dart = 0; dart < kDarts && pads_.size() < wanted; ++dart) {
      const int kind = kKindsInTurn[pads_.size() % 4];
      const float bearing = random_.between(0, kTurn);
      const Pad pad{inPlan(heading(bearing)) * kFromCentre.at(shareOf(dart, kDarts)),
                    -normalize(inPlan(heading(bearing + drawWithin(random_, 14_deg)))), halves[kind]};
      const auto isClear = [&](const Pad& other) { return pad.isApartFrom(other, 3.2_m); };
      if (!isClear(street) || !std::ranges::all_of(pads_, isClear) || !isEven(pad, 1.5_m)) continue;
      const float doorX = footingOf(land_.seed(), kind, static_cast<int>(random_.below(3))).doorX;
      doors_.push_back(pad.pointAt({doorX, pad.half.y + 1.3_m}));
      pads_.push_back(pad);
    }
  }

  static vec2 pointOf(int cell) { return vec2(ivec2(cell % kSide, cell / kSide) - kRadius); }
  static int cellOf(vec2 point) { return (roundToInt(point.y) + kRadius) * kSide + roundToInt(point.x) + kRadius; }

  /// A flood from the green's edge, over squares of a metre, that keeps off the water and the houses.
  bool reachesEveryDoor() const {
    enum State : uint8_t { Barred, Open, Reached };
    constexpr int kSteps[] = {1, -1, kSide, -kSide, kSide + 1, kSide - 1, 1 - kSide, -1 - kSide};
    std::vector<State> cells(size_t{kSide} * kSide);
    for (int cell = 0; cell < kSide * kSide; ++cell) {
      const ivec2 sample = pointOf(cell);
      cells[cell] =
          length(pointOf(cell)) < kRadius - 4 && ground_->shape.shore.at(sample.x, sample.y) > 1_m ? Open : Barred;
    }
    for (const Pad& pad : pads_) {
      const float reach = length(pad.half) + 1;
      forEachSampleIn(ground_->grid, site_.centre, pad.centre - reach, pad.centre + reach, [&](int, int, vec2 point) {
        if (pad.distanceTo(point) < 70_cm) cells[cellOf(point)] = Barred;
      });
    }
    std::vector<int> frontier;
    const auto enter = [&](int cell) {
      if (cells[cell] != Open) return;
      cells[cell] = Reached;
      frontier.push_back(cell);
    };
    for (int step = 0; step < 64; ++step) enter(cellOf(inPlan(heading(shareOf(step, 64) * kTurn)) * kGreenRadius));
    while (!frontier.empty()) {
      const int cell = frontier.back();
      frontier.pop_back();
      for (const int step : kSteps) enter(cell + step);
    }
    return std::ranges::all_of(doors_, [&](vec2 door) {
      return std::ranges::any_of(kSteps, [&](int step) { return cells[cellOf(door) + step] == Reached; });
    });
  }

  const land::Land& land_;
  Random random_;
  Site site_;
  std::optional<Survey> ground_;
  std::vector<Pad> pads_;
  std::vector<vec2> doors_;  ///< Where each path starts.
};

}  // namespace

std::optional<Site> findRiverSite(const land::Land& land, ParishCoord parish) {
  constexpr size_t kMostTries = 10;
  const auto candidates = candidatesIn(land, parish.corner() + vec2(Site::kMargin),
                                       parish.corner() + vec2(ParishCoord::kMetres - Site::kMargin));
  for (size_t index = 0; index < std::min(candidates.size(), kMostTries); ++index) {
    if (auto site = Trial(land, candidates[index]).run()) return site;
  }
  return std::nullopt;
}

}  // namespace aleph::scenery
