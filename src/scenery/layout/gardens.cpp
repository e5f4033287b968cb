// A building's plot: its hedge, wall or fence, its gate and path, and what is in its garden.
#include "scenery/layout/village.h"

namespace aleph::scenery {
namespace {

/// Something that a garden may have.
struct Feature {
  Kind kind;
  int most;
  float odds;  ///< Of each.
  Range scale{1, 1};
};

constexpr Feature kGarden[] = {{Kind::Shed, 1, 0.35f},
                               {Kind::Vegetables, 3, 0.65f},
                               {Kind::AppleTree, 2, 0.55f, {0.8f, 1}},
                               {Kind::Washing, 1, 0.55f},
                               {Kind::Cart, 1, 0.2f},
                               {Kind::Bush, 3, 0.7f, {0.5f, 0.8f}},
                               {Kind::Flowers, 7, 0.8f, {0.55f, 0.9f}}};
constexpr Feature kChurchyard[] = {{Kind::Spruce, 1, 1, {0.6f, 0.75f}},
                                   {Kind::Gravestone, 22, 0.9f, {0.8f, 1.1f}},
                                   {Kind::Flowers, 4, 1, {0.5f, 0.7f}}};
constexpr Feature kFarmyard[] = {{Kind::Haystack, 2, 0.8f, {0.8f, 1}}, {Kind::Cart, 1, 0.9f}};
constexpr Feature kWilderness[] = {
    {Kind::Birch, 1, 0.7f, {0.5f, 0.7f}}, {Kind::Bramble, 5, 1}, {Kind::MossyRock, 4, 1, {0.4f, 0.7f}}};

class Gardener {
 public:
  Gardener(Village& village, const Survey& ground, const Holding& holding, Random& random)
      : village_(village),
        ground_(ground),
        plot_(holding.plot),
        path_(holding.path),
        seed_(holding.building.specimen.seed),
        random_(random),
        taken_{holding.pad} {}

  void enclose(bool isChurchyard) {
    constexpr float kGateHalf = 85_cm;
    // By `Vernacular`: the odds of a hedge, and of that or a wall.
    constexpr Range kOdds[] = {{0.45f, 0.58f}, {0.35f, 0.55f}, {0.08f, 0.7f}};
    const Range odds = kOdds[static_cast<int>(village_.vernacular)];
    const float chance = random_.unit();
    const Kind kind = isChurchyard          ? Kind::StoneWall
                      : chance < odds.least ? Kind::Hedge
                      : chance < odds.most  ? Kind::StoneWall
                                            : Kind::Fence;
    const Specimen specimen{kind, kind == Kind::Fence ? static_cast<int>(random_.below(3)) : 0, seed_};
    const int colour = static_cast<int>(random_.below(4));
    const vec2 half = plot_.half;
    const float gateAcross = dot(plot_.centre - path_.from, sideways(plot_.front));
    const vec2 corners[] = {{gateAcross + kGateHalf, half.y}, half, {half.x, -half.y}, -half, {-half.x, half.y},
                            {gateAcross - kGateHalf, half.y}};
    for (size_t end = 1; end < std::size(corners); ++end)
      addRun(specimen, colour, plot_.pointAt(corners[end - 1]), plot_.pointAt(corners[end]));
    const vec2 gate = plot_.pointAt({gateAcross, half.y});
    village_.works.things.push_back({{Kind::Gate, 0, seed_},
                                     static_cast<int>(random_.below(7)),
                                     village_.centre + gate,
                                     ground_.footingAt(gate),
                                     facing(plot_.front)});
  }

  void fill(std::span<const Feature> features) {
    for (const Feature& feature : features) {
      for (int index = 0; index < feature.most; ++index) {
        if (random_.unit() < feature.odds) addFeature(feature);
      }
    }
  }

 private:
  void addRun(const Specimen& specimen, int colour, vec2 from, vec2 to) {
    const int pieces = std::max(roundToInt(distance(from, to) / 4_m), 1);
    const bool isUneven =
        std::abs(ground_.heightAt(from) + ground_.heightAt(to) - 2 * ground_.heightAt((from + to) / 2.0f)) > 40_cm;
    if (pieces > 1 || (isUneven && distance(from, to) > 2_m)) {
      const vec2 joint = mix(from, to, pieces > 1 ? shareOf(pieces / 2, pieces) : 0.5f);
      addRun(specimen, colour, from, joint);
      return addRun(specimen, colour, joint, to);
    }
    Thing& thing = village_.works.things.emplace_back(spanning(specimen, village_.centre, ground_, from, to));
    thing.colourVariant = colour;
    if (specimen.kind == Kind::Hedge) thing.scale *= vec3(0.93f, 0.72f, 0.72f);
    if (specimen.kind == Kind::StoneWall) thing.scale *= vec3(1, 0.85f, 0.75f);
  }

  void addFeature(const Feature& feature) {
    constexpr int kDarts = 14;
    const int variant =
        feature.kind == Kind::Shed ? static_cast<int>(village_.vernacular) : static_cast<int>(random_.below(3));
    const bool differs =
        feature.kind == Kind::Shed || feature.kind == Kind::Vegetables || feature.kind == Kind::Flowers;
    const Specimen specimen{feature.kind, differs ? variant : 0, seed_};
    const float scale = feature.scale.draw(random_);
    const Measures measures = measure(specimen);
    const vec2 half = (feature.kind == Kind::Shed ? measures.footprint + 25_cm : measures.reach) * scale;
    const vec2 room = plot_.half - (isTree(feature.kind) ? half * 0.7f : half + 45_cm);
    for (int dart = 0; dart < kDarts; ++dart) {
      const Pad spot{plot_.pointAt(room * drawInSquare(random_)), plot_.front, half};
      const auto isApart = [&](const Pad& other) { return spot.isApartFrom(other, 0); };
      if (path_.distanceTo(spot.centre) < half.x + 20_cm || !std::ranges::all_of(taken_, isApart)) continue;
      const bool liesFlat =
          feature.kind == Kind::Vegetables || feature.kind == Kind::Flowers || feature.kind == Kind::Cart;
      const vec3 up = liesFlat ? ground_.normalAt(spot.centre, half.y) : kUp;
      const float sunk = liesFlat ? 0 : length(ground_.downhillAt(spot.centre, 1_m)) * std::min(half.y, 1_m) / 2;
      village_.works.things.push_back({specimen, static_cast<int>(random_.below(isTree(feature.kind) ? 4 : 7)),
                                       village_.centre + spot.centre, ground_.footingAt(spot.centre) - sunk,
                                       facing(plot_.front, up), vec3(scale)});
      return taken_.push_back(spot);
    }
  }

  Village& village_;
  const Survey& ground_;
  const Pad& plot_;
  Stretch path_;
  uint64_t seed_;
  Random& random_;
  std::vector<Pad> taken_;
};

}  // namespace

void furnish(Village& village, const Survey& ground, const Holding& holding, Random& random) {
  Gardener gardener(village, ground, holding, random);
  const Kind kind = holding.building.specimen.kind;
  if (isHouse(kind) || kind == Kind::Church) gardener.enclose(kind == Kind::Church);
  if (isHouse(kind)) gardener.fill(kGarden);
  if (kind == Kind::Church) gardener.fill(kChurchyard);
  if (kind == Kind::Barn || kind == Kind::Inn) gardener.fill(kFarmyard);
  if (kind == Kind::Ruin) gardener.fill(kWilderness);
}

}  // namespace aleph::scenery
