#include "scenery/layout/works.h"

namespace aleph::scenery {
namespace {

constexpr float kVerge = 2.6_m;  // Beside a way, where nothing is sown and no wood grows.

void tread(const Stretch& way, bool isYard, land::Point origin, Survey& survey) {
  constexpr float kFringe = 35_cm;
  constexpr float kRaggedness = 22_cm;
  // From afar, a way that is narrower than the samples' spacing would break into dashes.
  const float widening = std::max(0.4f * survey.grid.spacing() - way.halfWidth, 0.0f);
  const float reach = way.halfWidth + widening + (way.paving == Paving::Footpath ? kFringe + kRaggedness : 2 * kVerge);
  forEachSampleIn(survey.grid, origin, glm::min(way.from, way.to) - reach, glm::max(way.from, way.to) + reach,
                  [&](int x, int z, vec2 point) {
                    LandUse& use = survey.useAt(x, z);
                    const float outside = way.distanceTo(point) - widening;
                    if (outside < kFringe + kRaggedness) {
                      const float wear = smoothstep(kFringe, -kFringe, outside + mottle(point / 90_cm) * kRaggedness);
                      use.wear = std::max(use.wear, wear);
                      if (way.paving == Paving::Cobbles) use.cobbles = std::max(use.cobbles, wear);
                    }
                    if (way.paving == Paving::Footpath || outside > 2 * kVerge) return;
                    if (!isYard && outside < 0) use.fromCrown = std::min(use.fromCrown, outside + way.halfWidth);
                    use.inset = std::min(use.inset, outside - 1_m + 10 * std::max(outside - 1.5f * kVerge, 0.0f));
                    float& forest = survey.cover.forest.at(x, z);
                    forest = std::min(forest, smoothstep(0, kVerge, outside));
                  });
}

void tend(const Pad& plot, land::Point origin, Survey& survey) {
  constexpr float kSurround = 5_m;
  const float reach = length(plot.half) + kSurround;
  forEachSampleIn(survey.grid, origin, plot.centre - reach, plot.centre + reach, [&](int x, int z, vec2 point) {
    const float outside = plot.distanceTo(point);
    if (outside > kSurround) return;
    LandUse& use = survey.useAt(x, z);
    use.tended = std::max(use.tended, smoothstep(0, -80_cm, outside));
    use.inset = std::min(use.inset, outside - 2_m);
    float& forest = survey.cover.forest.at(x, z);
    forest = std::min(forest, smoothstep(0, kSurround, outside));
  });
}

void addSteppingStones(Works& works, const Survey& ground, const Crossing& crossing, uint64_t seed, Random& random) {
  constexpr float kStride = 85_cm;
  constexpr float kAside = 2.4_m;
  for (int stone = -5; stone <= 5; ++stone) {
    const vec2 point =
        crossing.middle + sideways(crossing.across) * kAside + crossing.across * (kStride * static_cast<float>(stone));
    const vec2 offset = (works.origin + point) - ground.grid.corner;
    const vec2 front = inPlan(heading(random.between(0, kTurn)));
    if (ground.freeboardAt(offset) > 5_cm) continue;
    works.things.push_back({.specimen = {Kind::Boulder, 0, seed},
                            .place = works.origin + point,
                            .height = ground.valueAt(ground.shape.water, offset) - 12_cm,
                            .rotation = facing(front),
                            .scale = {0.36f, 0.3f, 0.4f}});
  }
}

}  // namespace

// By the separating axis theorem.
bool Pad::isApartFrom(const Pad& other, float gap) const {
  const auto reachAlong = [](const Pad& pad, vec2 axis) {
    return std::abs(dot(sideways(pad.front), axis)) * pad.half.x + std::abs(dot(pad.front, axis)) * pad.half.y;
  };
  return std::ranges::any_of(std::array{front, sideways(front), other.front, sideways(other.front)}, [&](vec2 axis) {
    return std::abs(dot(centre - other.centre, axis)) > reachAlong(*this, axis) + reachAlong(other, axis) + gap;
  });
}

void Works::addWay(std::span<const vec2> points, float halfWidth, Paving paving) {
  for (size_t end = 1; end < points.size(); ++end) ways.push_back({points[end - 1], points[end], halfWidth, paving});
}

void Works::level(const land::Grid& grid, land::Shape& shape) const {
  constexpr float kSkirt = 4_m;  // How far outside a pad the ground is the land's again.
  std::optional<land::Field> weights;
  for (const Pad& pad : pads) {
    const float reach = length(pad.half) + kSkirt;
    forEachSampleIn(grid, origin, pad.centre - reach, pad.centre + reach, [&](int x, int z, vec2 point) {
      // The weight soars at the pad's edge, so a neighbour's skirt has no say there. No skirt fills the river.
      const float share = smoothstep(kSkirt, 0, pad.distanceTo(point)) * smoothstep(0, 1_m, shape.shore.at(x, z));
      const float weight = share / (1.0001f - share);
      if (!weights) weights.emplace(grid, 1);
      weights->at(x, z) += weight;
      const float rise = (pad.height - shape.height.at(x, z)) * (weight / weights->at(x, z));
      shape.height.at(x, z) += rise;
      // The water lies close under dry land, and would fill a cutting.
      if (shape.shore.at(x, z) > 3_m && shape.water.at(x, z) > 0) shape.water.at(x, z) += std::min(rise, 0.0f);
    });
  }
}

void Works::mark(Survey& survey) const {
  for (const Pad& plot : plots) tend(plot, origin, survey);
  for (const Stretch& yard : yards) tread(yard, true, origin, survey);
  for (const Stretch& way : ways) tread(way, false, origin, survey);
}

void Works::absorb(const Works& other, vec2 point, float reach) {
  const vec2 shift = other.origin - origin;
  for (const auto list : {&Works::ways, &Works::yards}) {
    for (const Stretch& way : other.*list) {
      if (way.distanceTo(point - shift) < reach)
        (this->*list).push_back({way.from + shift, way.to + shift, way.halfWidth, way.paving});
    }
  }
  for (const auto list : {&Works::pads, &Works::obstacles, &Works::plots}) {
    for (const Pad& pad : other.*list) {
      if (pad.distanceTo(point - shift) < reach)
        (this->*list).push_back({pad.centre + shift, pad.front, pad.half, pad.height});
    }
  }
}

bool Works::hasRoomFor(vec2 point, float foot, float spread) const {
  const auto isClearOf = [&](const auto& list, float by) {
    return std::ranges::none_of(list, [&](const auto& any) { return any.distanceTo(point) < by; });
  };
  return isClearOf(plots, foot) && isClearOf(pads, spread) && isClearOf(obstacles, spread) && isClearOf(yards, foot) &&
         isClearOf(ways, foot + 20_cm);
}

float addCrossing(Works& works, const Survey& ground, const Crossing& crossing, Vernacular vernacular, uint64_t seed,
                  Random& random) {
  constexpr float kAboveWater = 65_cm;
  constexpr float kLanding = 1.1_m;
  constexpr float kShortSpan = 5_m, kLongSpan = 9_m;  // Halves.
  constexpr float kFordShare = 0.25f;
  const vec2 middle = (works.origin + crossing.middle) - ground.grid.corner;
  const auto spans = [&](float half) {
    return std::min(ground.shoreAt(middle + crossing.across * half), ground.shoreAt(middle - crossing.across * half)) >
           1.5_m;
  };
  const bool isBrook = spans(kShortSpan - 1_m);
  if (isBrook ? random.unit() < kFordShare : !spans(kLongSpan)) {
    addSteppingStones(works, ground, crossing, seed, random);
    return kShortSpan;
  }
  const float halfSpan = isBrook ? kShortSpan : kLongSpan;
  const bool isStone = random.unit() < (vernacular == Vernacular::TimberAndThatch ? 0.35f : 0.85f);
  const Kind kind = !isStone ? Kind::Bridge : isBrook ? Kind::PackhorseBridge : Kind::StoneBridge;
  const Specimen specimen{kind, static_cast<int>(random.below(3)), seed};
  const Measures measures = measure(specimen);
  const float height = ground.valueAt(ground.shape.water, middle) + kAboveWater;
  works.things.push_back({.specimen = specimen,
                          .colourVariant = static_cast<int>(random.below(3)),
                          .place = works.origin + crossing.middle,
                          .height = height,
                          .rotation = facing(crossing.across),
                          .scale = {1, 1, halfSpan / measures.footprint.y}});
  works.obstacles.push_back({crossing.middle, crossing.across, {measures.reach.x, halfSpan}});
  for (const vec2 outward : {-crossing.across, crossing.across}) {
    works.pads.push_back(
        {crossing.middle + outward * (halfSpan + kLanding / 2), outward, {measures.reach.x, kLanding}, height});
  }
  return halfSpan + 2 * kLanding;
}

}  // namespace aleph::scenery
