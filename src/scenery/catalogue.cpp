#include "scenery/catalogue.h"

#include "scenery/design.h"

namespace aleph::scenery {
namespace {

struct Entry {
  std::string_view name;
  Designer* designer;
};

constexpr std::array<Entry, kKinds> kEntries{{
    {"oak", designOak},
    {"birch", designBirch},
    {"spruce", designSpruce},
    {"cottage", designCottage},
    {"farmhouse", designFarmhouse},
    {"brick-house", designBrickHouse},
    {"bush", designBush},
    {"bramble", designBramble},
    {"grass", designGrass},
    {"flowers", designFlowers},
    {"fern", designFern},
    {"boulder", designBoulder},
    {"mossy-rock", designMossyRock},
    {"pebbles", designPebbles},
    {"outcrop", designOutcrop},
    {"bridge", designBridge},
    {"lamp", designLamp},
}};

enum class Stage { Dimensions, Details };

Random randomFor(const Specimen& specimen, Stage stage) {
  return Random(hashOf(specimen.seed, specimen.kind, specimen.variant, stage));
}

std::unique_ptr<Design> designOf(const Specimen& specimen) {
  Random random = randomFor(specimen, Stage::Dimensions);
  return kEntries[static_cast<size_t>(specimen.kind)].designer(specimen.variant, random);
}

voxel::ModelTraits traitsOf(const Design& design, Season season, float voxelSize) {
  voxel::ModelTraits traits;
  const Palette palette = design.palette({.season = season});
  for (size_t index = 0; index < palette.size(); ++index) {
    traits.thin[index] = palette[index].substance == voxel::Substance::Foliage;
    traits.seeThrough[index] = palette[index].isSeeThrough();
  }
  if (const auto normalAt = design.roofNormals()) {
    traits.relief = [=](ivec2 corner) { return normalAt(vec2(corner) * voxelSize); };
  }
  return traits;
}

}  // namespace

std::string_view nameOf(Kind kind) { return kEntries[static_cast<size_t>(kind)].name; }

Season seasonNamed(std::string_view name) {
  constexpr std::array<std::string_view, 4> kNames{"spring", "summer", "autumn", "winter"};
  return static_cast<Season>(std::ranges::find(kNames, name) - kNames.begin());
}

Measures measure(const Specimen& specimen) { return designOf(specimen)->measures(); }

std::optional<voxel::Model> generate(const Specimen& specimen, int voxelsPerMetre, Season season,
                                     const Proceed& proceed) {
  const std::unique_ptr<Design> design = designOf(specimen);
  Canvas canvas(voxelsPerMetre, proceed);
  try {
    canvas.pause();
    design->draw(canvas, randomFor(specimen, Stage::Details), season);
    voxel::ModelTraits traits = traitsOf(*design, season, canvas.voxel());
    traits.pause = [&] { canvas.pause(); };
    return voxel::Model(canvas.takeVoxels(), traits);
  } catch (const Canvas::Cancelled&) {
    return std::nullopt;
  }
}

Palette paletteOf(const Specimen& specimen, Season season, float glow, int livery) {
  constexpr vec3 kFoliageTints[] = {{1, 1, 1}, {1.14f, 1.05f, 0.9f}, {0.86f, 0.92f, 0.98f}, {1.04f, 0.95f, 0.86f}};
  Palette palette = designOf(specimen)->palette({season, saturate(glow), livery});
  for (Material& material : palette) {
    if (material.substance == voxel::Substance::Foliage) tint(material, styleOf(livery, kFoliageTints));
  }
  return palette;
}

}  // namespace aleph::scenery
