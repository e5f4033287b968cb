#include "scenery/layout/haunts.h"

namespace aleph::scenery {
namespace {

/// Points are metres from the region's corner.
class Scout {
 public:
  Scout(const Layout& layout, Region region)
      : layout_(layout),
        region_(region),
        random_(hashOf(layout.land().seed(), region.x, region.z, 21)),
        parish_(layout.parishAt(ParishCoord::under(region.corner()))),
        ground_(layout.survey(exactGrid(region.corner(), 1_m, 0, Region::kMetres))) {}

  std::vector<Haunt> find() {
    const Village* village = parish_->village();
    const bool isByVillage = village != nullptr && distance(village->centre - region_.corner(), vec2(32_m)) < 110_m;
    if (random_.unit() < 0.6f) addSheep(isByVillage);
    for (int flock = 0; flock < (isByVillage ? 2 : random_.unit() < 0.3f ? 1 : 0); ++flock) addDucks();
    if (village != nullptr) addHens(*village);
    if (random_.unit() < (isByVillage ? 0.3f : 0.07f)) addRooks();
    return std::move(haunts_);
  }

 private:
  vec2 drawPoint(float margin) { return 32_m + drawInSquare(random_) * (32_m - margin); }

  /// If all of it `suits`.
  bool add(Species species, int animals, vec2 centre, vec2 axis, vec2 half, const auto& suits) {
    constexpr int kSamples = 9;  // Along a side.
    const float height = ground_.valueAt(species == Species::Duck ? ground_.shape.water : ground_.shape.height, centre);
    const Haunt haunt{species, animals, region_.corner() + centre, axis, half, height};
    for (int index = 0; index < kSamples * kSamples; ++index) {
      const vec2 own = vec2(index % kSamples, index / kSamples) * (2.0f / (kSamples - 1)) - 1.0f;
      if (length(own) < 1.15f && !suits(centre + haunt.offsetOf(own))) return false;
    }
    if (species == Species::Sheep || species == Species::Duck) {
      const auto isInTheWay = [&](const Thing& thing) {
        const vec2 footprint = measure(thing.specimen).footprint * inPlan(thing.scale);
        return footprint.x > 0 &&
               length(haunt.toOwn(thing.place - haunt.centre) * half / (half + length(footprint) + 50_cm)) < 1;
      };
      if (std::ranges::any_of(things(), isInTheWay)) return false;
    }
    haunts_.push_back(haunt);
    return true;
  }

  const std::vector<Thing>& things() {
    if (!things_) {
      things_ = layout_.thingsIn(region_, Storey::Tall);
      std::ranges::copy(layout_.thingsIn(region_, Storey::Low), std::back_inserter(*things_));
    }
    return *things_;
  }

  void addSheep(bool isByVillage) {
    const auto isGrazing = [&](vec2 point) {
      const LandUse& use = ground_.useAt(point);
      const bool isCommon = isByVillage && use.crop == Crop::None && use.tended + use.wear == 0 &&
                            ground_.valueAt(ground_.cover.forest, point) < 0.4f;
      return (use.growing() == Crop::Pasture || isCommon) && ground_.shoreAt(point) > 2_m &&
             ground_.freeboardAt(point) > 20_cm && ground_.normalAt(point, 1_m).y > 0.92f;
    };
    for (int dart = 0; dart < 12; ++dart) {
      const vec2 half = vec2(11_m, 8_m) * (dart < 4 ? 1 : 0.55f), centre = drawPoint(half.x + 9_m),
                 axis = inPlan(heading(random_.between(0, kTurn)));
      if (add(Species::Sheep, dart < 4 ? 8 : 5, centre, axis, half, isGrazing)) return;
    }
  }

  void addDucks() {
    for (int dart = 0; dart < 400; ++dart) {
      const vec2 centre = drawPoint(12_m);
      const float halfWidth = ground_.valueAt(ground_.shape.halfWidth, centre);
      if (ground_.freeboardAt(centre) > -20_cm || ground_.shoreAt(centre) < -12_m) continue;
      const vec2 bank = centre - ground_.toShoreAt(centre, 1_m) * 1.5_m;
      const auto isAfloat = [&](vec2 point) {
        return ground_.freeboardAt(point) < -8_cm && std::abs(ground_.valueAt(ground_.shape.water, point) -
                                                              ground_.valueAt(ground_.shape.water, centre)) < 4_cm;
      };
      if (add(Species::Duck, 3, centre, sideways(ground_.toShoreAt(bank, 1_m)),
              {3.5_m, std::clamp(0.3f * halfWidth, 45_cm, 2.5_m)}, isAfloat))
        return;
    }
  }

  void addHens(const Village& village) {
    for (const Stretch& way : village.works.ways) {
      const vec2 middle = (village.centre - region_.corner()) + (way.from + way.to) / 2.0f;
      if (way.paving != Paving::Lane || length(way.to) > village.extent ||
          distanceToRectangle(middle - 32_m, vec2(28_m)) > 0)
        continue;
      const auto isDry = [&](vec2 point) { return ground_.shoreAt(point) > 9_m; };
      if (random_.unit() < 0.07f) add(Species::Hen, 4, middle, normalize(way.to - way.from), {2.4_m, 1.2_m}, isDry);
    }
  }

  void addRooks() {
    Haunt haunt{Species::Rook, 7, region_.corner() + vec2(32_m), {1, 0}, vec2(30_m)};
    float highest = 0;
    for (int index = 0; index < 25; ++index)
      highest = std::max(highest, ground_.heightAt(vec2(index % 5, index / 5) * 16_m));
    haunt.height = highest + 24_m;
    haunts_.push_back(haunt);
  }

  const Layout& layout_;
  Region region_;
  Random random_;
  std::shared_ptr<const Parish> parish_;
  Survey ground_;
  std::optional<std::vector<Thing>> things_;
  std::vector<Haunt> haunts_;
};

}  // namespace

std::vector<Haunt> hauntsIn(const Layout& layout, Region region) { return Scout(layout, region).find(); }

}  // namespace aleph::scenery
