#include "scenery/layout/fields.h"

#include <set>

#include "land/noise.h"

namespace aleph::scenery {
namespace {

constexpr std::array<ivec2, 4> kCornerSteps{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}};

/// How far a node of the lattice has moved: with its neighbours, which bends whole rows, and then by itself.
vec2 strayOf(uint64_t seed, int64_t x, int64_t z) {
  constexpr int kNodesABend = 4;
  constexpr float kBend = 38_m, kJitter = 14_m;
  const auto chance = [&](int64_t atX, int64_t atZ, int layer) {
    Random random(hashOf(seed, atX, atZ, layer));
    return drawInSquare(random);
  };
  const int64_t left = floorDiv(x, kNodesABend), top = floorDiv(z, kNodesABend);
  const vec2 share = vec2(floorMod(x, kNodesABend), floorMod(z, kNodesABend)) / float{kNodesABend};
  const auto alongRow = [&](int64_t row) { return mix(chance(left, row, 13), chance(left + 1, row, 13), share.x); };
  return mix(alongRow(top), alongRow(top + 1), share.y) * kBend + chance(x, z, 14) * kJitter;
}

Crop cropFor(const Parcel& parcel, float slope, bool isByHouses, float chance) {
  using enum Crop;
  constexpr Crop kCloses[] = {Pasture, Pasture, Orchard, Orchard, Hay};
  constexpr Crop kUplands[] = {Pasture, Pasture, Pasture, Hay, Hay, Barley};
  constexpr Crop kLowlands[] = {Pasture, Pasture, Pasture, Hay,     Hay,   Wheat, Wheat,
                                Wheat,   Barley,  Barley,  Mustard, Roots, Roots};
  const auto pick = [&](std::span<const Crop> crops) {
    return crops[static_cast<size_t>(chance * static_cast<float>(crops.size()))];
  };
  if (slope > 0.16f) return Pasture;
  return isByHouses ? pick(kCloses) : parcel.vernacular == Vernacular::StoneAndSlate ? pick(kUplands) : pick(kLowlands);
}

class Hedger {
 public:
  Hedger(const Tract& tract, std::vector<Thing>& things) : tract_(tract), things_(things) {}

  void addSide(const Parcel& parcel, int side) {
    constexpr float kUnhedgedShare = 0.1f;
    // Both parcels of a side must draw the same, from the same end.
    const auto [first, second] = side < 2 ? std::pair(side, side + 1) : std::pair((side + 1) % 4, side);
    const uint64_t key =
        hashOf(tract_.seed, parcel.x + kCornerSteps[first].x, parcel.z + kCornerSteps[first].y, side % 2);
    Random random(key);
    if (side == parcel.openSide || !done_.insert(key).second || random.unit() < kUnhedgedShare) return;
    const vec2 corner = parcel.origin() - tract_.works.origin, from = corner + parcel.corners[first],
               to = corner + parcel.corners[second];
    const int pieces = roundToInt(distance(from, to) / 4_m), gateway = static_cast<int>(random.below(pieces));
    const bool isAvenue = parcel.vernacular == Vernacular::Brick && random.unit() < 0.16f;
    const float treeOdds = parcel.vernacular == Vernacular::StoneAndSlate ? 0.02f : 0.16f * square(random.unit());
    const float stature = random.unit();
    for (int piece = 0; piece < pieces; ++piece) {
      const vec2 start = mix(from, to, shareOf(piece, pieces)), end = mix(from, to, shareOf(piece + 1, pieces));
      Random ofPiece(hashOf(key, piece));
      if (piece == gateway || !addPiece(parcel, start, end, stature, ofPiece)) continue;
      if (isAvenue ? piece % 2 == 0 : ofPiece.unit() < treeOdds) {
        add(tract_.stand(isAvenue ? Kind::Poplar : Kind::Oak, (start + end) / 2.0f, ofPiece.between(0.8f, 1.2f),
                         ofPiece));
      }
    }
  }

  void addRoadsides(std::span<const Parcel> parcels) {
    constexpr float kAside = 3.6_m;
    for (const Stretch& way : tract_.works.ways) {
      if (way.paving != Paving::Road || distance(way.from, way.to) > 6_m) continue;
      for (const float hand : {-kAside, kAside}) {
        const vec2 aside = sideways(normalize(way.to - way.from)) * hand;
        const land::Point middle = tract_.works.origin + ((way.from + way.to) / 2.0f + aside);
        const auto parcel =
            std::ranges::find_if(parcels, [&](const Parcel& any) { return any.distanceTo(middle - any.origin()) < 0; });
        Random random(hashOf(tract_.seed, middle.snapped(4).x, middle.snapped(4).z));
        if (parcel != parcels.end() && parcel->tone < 0.75f)
          addPiece(*parcel, way.from + aside, way.to + aside, parcel->tone, random);
      }
    }
  }

  void addStandingCrop(const Parcel& parcel) {
    constexpr int kOrchardRows = 10;
    const int rows = parcel.crop == Crop::Orchard ? kOrchardRows : parcel.crop == Crop::Hay ? 3 : 0;
    const auto& [northWest, northEast, southEast, southWest] = parcel.corners;
    for (int index = 0; index < rows * rows; ++index) {
      Random random(hashOf(tract_.seed, parcel.x, parcel.z, index));
      const vec2 share =
          (vec2(index % rows, index / rows) + 1.0f + drawInSquare(random) * (parcel.crop == Crop::Hay ? 0.4f : 0.06f)) /
          static_cast<float>(rows + 1);
      const vec2 point = (parcel.origin() - tract_.works.origin) +
                         mix(mix(northWest, northEast, share.x), mix(southWest, southEast, share.x), share.y);
      if (!tract_.holds(point) || !tract_.isDry(point, 12_m) ||
          random.unit() > (parcel.crop == Crop::Hay ? 0.4f : 0.92f))
        continue;
      add(tract_.stand(parcel.crop == Crop::Hay ? Kind::Haystack : Kind::AppleTree, point, random.between(0.85f, 1.15f),
                       random));
    }
  }

 private:
  void add(const std::optional<Thing>& thing) {
    if (thing) things_.push_back(*thing);
  }

  bool addPiece(const Parcel& parcel, vec2 from, vec2 to, float stature, Random& random) {
    const auto hasRoom = [&](vec2 point) {
      return tract_.isDry(point, 5_m) && tract_.works.hasRoomFor(point, 90_cm, 1_m);
    };
    if (!tract_.holds((from + to) / 2.0f) || !std::ranges::all_of(std::array{from, (from + to) / 2.0f, to}, hasRoom))
      return false;
    if (random.below(2) == 0) std::swap(from, to);
    const bool isWall = parcel.vernacular == Vernacular::StoneAndSlate;
    Thing thing = spanning({isWall ? Kind::StoneWall : Kind::Hedge, 0, tract_.seed}, tract_.works.origin, tract_.survey,
                           from, to);
    thing.colourVariant = static_cast<int>(4 * stature);
    thing.scale *=
        isWall ? vec3(1.02f, 1.1f, 1.1f) : vec3(1, 0.95f + 0.45f * stature + 0.2f * random.unit(), 1.2f + stature / 2);
    things_.push_back(thing);
    return true;
  }

  const Tract& tract_;
  std::vector<Thing>& things_;
  std::set<uint64_t> done_;
};

}  // namespace

float Parcel::distanceTo(vec2 point) const {
  float outside = -INFINITY;
  for (int side = 0; side < 4; ++side) {
    outside =
        std::max(outside, dot(corners[side] - point, sideways(normalize(corners[(side + 1) % 4] - corners[side]))));
  }
  return outside;
}

void Parcel::mark(Survey& survey) const {
  constexpr float kWoodsEdge = 7_m;
  constexpr float kWaterMeadow = 8_m;
  std::array<vec2, 4> inward;
  vec2 low(INFINITY), high(-INFINITY);
  for (int side = 0; side < 4; ++side) {
    inward[side] = sideways(normalize(corners[(side + 1) % 4] - corners[side]));
    low = glm::min(low, corners[side]);
    high = glm::max(high, corners[side]);
  }
  const int alongFurrows = openSide >= 0 ? 0 : static_cast<int>(64 * tone) % 2;
  forEachSampleIn(survey.grid, origin(), low - kWoodsEdge, high + kWoodsEdge, [&](int column, int row, vec2 point) {
    vec4 insets;
    for (int side = 0; side < 4; ++side) insets[side] = dot(point - corners[side], inward[side]);
    const auto least = [&] { return std::min({insets.x, insets.y, insets.z, insets.w}); };
    float& forest = survey.cover.forest.at(column, row);
    forest = std::min(forest, smoothstep(0, -kWoodsEdge, least()));
    if (least() < 0) return;
    LandUse& use = survey.useAt(column, row);
    use.row = insets[alongFurrows];
    if (openSide >= 0) insets[openSide] = LandUse::kFar;
    use.crop = crop;
    use.tone = tone;
    use.inset = std::min({least(), survey.shape.shore.at(column, row) - kWaterMeadow,
                          20 * (survey.shape.height.at(column, row) - 60_cm)});
  });
}

std::vector<Parcel> planParcels(const land::Land& land, ParishCoord parish, const Village* village) {
  constexpr int kSide = ParishCoord::kMetres / Parcel::kSpacing;
  constexpr float kJoinedShare = 0.35f;
  const Survey overview = overviewOf(land, parish);
  const land::Field fertility = land::noise(hashOf(land.seed(), 15), 620_m, overview.grid);
  const Vernacular vernacular = vernacularOf(land, parish, overview);
  std::vector<vec2> strays;
  for (int node = 0; node < (kSide + 1) * (kSide + 1); ++node) {
    strays.push_back(
        strayOf(land.seed(), parish.x * kSide + node % (kSide + 1), parish.z * kSide + node / (kSide + 1)));
  }
  std::vector<Parcel> parcels;
  for (int index = 0; index < kSide * kSide; ++index) {
    const ivec2 cell(index % kSide, index / kSide);
    Parcel parcel{.x = parish.x * kSide + cell.x, .z = parish.z * kSide + cell.y, .vernacular = vernacular};
    vec2 middle(cell * Parcel::kSpacing);
    for (int corner = 0; corner < 4; ++corner) {
      const ivec2 node = cell + kCornerSteps[corner];
      parcel.corners[corner] = vec2(kCornerSteps[corner] * Parcel::kSpacing) + strays[node.y * (kSide + 1) + node.x];
      middle += parcel.corners[corner] / 4.0f;
    }
    const float slope = length(overview.downhillAt(middle, 35_m)), height = overview.heightAt(middle);
    const vec2 fromVillage = village != nullptr ? (parish.corner() + middle) - village->centre : vec2(LandUse::kFar);
    const float beyondHouses = length(fromVillage) - (village != nullptr ? village->extent : 0);
    const float appeal = 0.14f - 0.3f * overview.valueAt(overview.cover.forest, middle) +
                         overview.valueAt(fertility, middle) + 0.8f * saturate(1 - beyondHouses / 380_m) -
                         height / 1200_m - slope;
    const bool isKept = village != nullptr &&
                        (beyondHouses < 12_m || (village->coppice && distance(fromVillage, *village->coppice) < 100_m));
    if (appeal < 0 || isKept || slope > 0.3f || overview.freeboardAt(middle) < 70_cm) continue;
    const bool isJoined = unitFloat(hashOf(land.seed(), parcel.x >> 1, parcel.z, 16)) < kJoinedShare;
    Random random(hashOf(land.seed(), isJoined ? parcel.x & ~1 : parcel.x, parcel.z, 17));
    parcel.tone = random.unit();
    parcel.crop = cropFor(parcel, slope, beyondHouses < 45_m, random.unit());
    if (isJoined) parcel.openSide = parcel.x % 2 == 0 ? 1 : 3;
    parcels.push_back(parcel);
  }
  return parcels;
}

void addFarmland(const Tract& tract, std::span<const Parcel> parcels, std::vector<Thing>& things) {
  Hedger hedger(tract, things);
  for (const Parcel& parcel : parcels) {
    for (int side = 0; side < 4; ++side) hedger.addSide(parcel, side);
    hedger.addStandingCrop(parcel);
  }
  hedger.addRoadsides(parcels);
}

}  // namespace aleph::scenery
