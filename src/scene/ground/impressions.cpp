#include "scene/ground/impressions.h"

#include "scene/ground/soils.h"

namespace aleph::scene {
namespace {

using voxel::Material;

Impression impressionOf(const scenery::Specimen& specimen, const scenery::Silhouette& silhouette) {
  const vec2 reach = measure(specimen).reach;
  Impression impression{.reach = static_cast<int>(std::max(reach.x, reach.y) / Impression::kSpacing) + 1,
                        .density = silhouette.density};
  float covered = 0;
  for (int z = -impression.reach; z < impression.reach; ++z) {
    for (int x = -impression.reach; x < impression.reach; ++x) {
      const vec2 heights =
          impression.columns.emplace_back(silhouette.heightsAt((vec2(x, z) + 0.5f) * Impression::kSpacing));
      if (heights.y <= heights.x) continue;
      impression.meanTop += heights.y;
      ++covered;
    }
  }
  impression.meanTop /= covered;
  return impression;
}

}  // namespace

Material farWindow(float glow) {
  const glm::u8vec3 colour = mix(vec3(70, 70, 70), vec3(240, 140, 60), glow);
  return {.colour = {colour.r, colour.g, colour.b}, .emission = static_cast<uint8_t>(100 * glow)};
}

Impressions::Impressions(const scenery::Layout& layout, scenery::Season season)
    : palette_(soilPalette(season, 1)), window_(entryFor(farWindow(0))) {
  for (int index = 0; index < scenery::kKinds; ++index) {
    const auto kind = static_cast<scenery::Kind>(index);
    const int variants = !isTall(kind)   ? 0
                         : isHouse(kind) ? scenery::kHouseStyles
                                         : std::max(layout.variants(), scenery::kVernaculars);
    for (scenery::Specimen specimen{kind, 0, layout.land().seed()}; specimen.variant < variants; ++specimen.variant) {
      const scenery::Silhouette silhouette = silhouetteOf(specimen, season);
      // The plants of a kind share their entries, so that a chunk of woods has few enough for four bits a voxel.
      const voxel::Palette own = paletteOf({kind, isBuilding(kind) ? specimen.variant : 0, specimen.seed}, season, 0,
                                           isBuilding(kind) ? 1 : 0);
      colour(things_[index].emplace_back(impressionOf(specimen, silhouette)), kind, own, silhouette);
    }
  }
}

voxel::MaterialIndex Impressions::entryFor(const Material& material) {
  auto entry = std::ranges::find(palette_, material);
  if (entry == palette_.end()) entry = palette_.insert(entry, material);
  return static_cast<voxel::MaterialIndex>(entry - palette_.begin());
}

void Impressions::colour(Impression& impression, scenery::Kind kind, const voxel::Palette& own,
                         const scenery::Silhouette& silhouette) {
  constexpr vec3 kCrownTints[] = {{0.82f, 0.84f, 0.82f}, {1.08f, 1, 0.84f}};
  const auto plain = [&](voxel::MaterialIndex entry) {
    const Material& near = own[entry];
    const bool isLeafy = near.substance == voxel::Substance::Foliage;
    return Material{.colour = near.colour,
                    .clearness = near.clearness,
                    .substance = near.substance,
                    .grain = static_cast<uint8_t>(isLeafy ? 110 : 20)};
  };
  for (size_t index = 0; index < impression.above.size(); ++index) {
    Material material = plain(silhouette.above);
    if (isTree(kind)) scenery::tint(material, kCrownTints[index]);
    impression.above[index] = entryFor(material);
  }
  impression.side = isTree(kind) ? 0 : entryFor(plain(silhouette.side));
}

}  // namespace aleph::scene
