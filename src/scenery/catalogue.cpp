#include "scenery/catalogue.h"

#include "scenery/design.h"

namespace aleph::scenery {
namespace {

struct Entry {
  std::string_view name;
  Designer* designer;
  Category category;
  Stuff stuff = Stuff::Wood;  ///< Of all that is no foliage, unless its palette says otherwise.
};

using enum Category;

constexpr std::array<Entry, kKinds> kEntries{{
    {"oak", designOak, Tree, Stuff::Bark},
    {"birch", designBirch, Tree, Stuff::Bark},
    {"spruce", designSpruce, Tree, Stuff::Bark},
    {"cottage", designCottage, House},
    {"farmhouse", designFarmhouse, House},
    {"brick-house", designBrickHouse, House},
    {"bush", designBush, Prop, Stuff::Bark},
    {"bramble", designBramble, Prop, Stuff::Bark},
    {"grass", designGrass, Patch, Stuff::Leaves},
    {"flowers", designFlowers, Patch, Stuff::Leaves},
    {"fern", designFern, Patch, Stuff::Leaves},
    {"boulder", designBoulder, Prop, Stuff::Rock},
    {"mossy-rock", designMossyRock, Prop, Stuff::Rock},
    {"pebbles", designPebbles, Patch, Stuff::Rock},
    {"outcrop", designOutcrop, Prop, Stuff::Rock},
    {"bridge", designBridge, Structure},
    {"lamp", designLamp, Prop},
    {"willow", designWillow, Tree, Stuff::Bark},
    {"pine", designPine, Tree, Stuff::Bark},
    {"poplar", designPoplar, Tree, Stuff::Bark},
    {"apple-tree", designAppleTree, Tree, Stuff::Bark},
    {"brick-cottage", designBrickCottage, House},
    {"stone-house", designStoneHouse, House},
    {"chalet", designChalet, House},
    {"inn", designInn, Building},
    {"mill", designMill, Building},
    {"church", designChurch, Building},
    {"barn", designBarn, Building},
    {"shed", designShed, Prop},
    {"ruin", designRuin, Structure},
    {"stone-bridge", designStoneBridge, Structure},
    {"packhorse-bridge", designPackhorseBridge, Structure},
    {"jetty", designJetty, Structure},
    {"boat", designBoat, Prop},
    {"mill-wheel", designMillWheel, Prop},
    {"well", designWell, Prop},
    {"market-cross", designMarketCross, Prop},
    {"gravestone", designGravestone, Patch},
    {"hedge", designHedge, Structure, Stuff::Bark},
    {"stone-wall", designStoneWall, Structure},
    {"fence", designFence, Prop},
    {"gate", designGate, Patch},
    {"vegetables", designVegetables, Prop, Stuff::Leaves},
    {"cart", designCart, Prop},
    {"washing", designWashing, Prop},
    {"haystack", designHaystack, Structure, Stuff::Roofing},
    {"signpost", designSignpost, Patch},
    {"fingerboard", designFingerboard, Patch},
    {"letter", designLetter, Trifle},
    {"fallen-trunk", designFallenTrunk, Patch, Stuff::Bark},
    {"stump", designStump, Patch, Stuff::Bark},
    {"mushrooms", designMushrooms, Trifle, Stuff::Leaves},
    {"reeds", designReeds, Prop, Stuff::Leaves},
    {"tufts", designTufts, Trifle, Stuff::Leaves},
    {"furniture", designFurniture, Trifle},
}};

enum class Stage { Dimensions, Details };

Random randomFor(const Specimen& specimen, Stage stage) {
  return Random(hashOf(specimen.seed, specimen.kind, specimen.variant, stage));
}

std::unique_ptr<Design> designOf(const Specimen& specimen) {
  Random random = randomFor(specimen, Stage::Dimensions);
  return kEntries[static_cast<size_t>(specimen.kind)].designer(specimen.variant, random);
}

voxel::ModelTraits traitsOf(const Design& design, const Palette& palette, float voxelSize, bool hasRoof) {
  voxel::ModelTraits traits;
  for (size_t index = 0; index < palette.size(); ++index) {
    traits.thin[index] = palette[index].substance == voxel::Substance::Foliage;
    traits.limbs[index] = palette[index].stuff == Stuff::Bark;
    traits.seeThrough[index] = palette[index].isSeeThrough();
  }
  if (const auto normalAt = design.roofNormals(); normalAt && hasRoof) {
    traits.relief = [=](ivec2 corner) { return normalAt(vec2(corner) * voxelSize); };
  }
  return traits;
}

/// A leaf is far greyer than it is painted from memory: in photographs its red is two thirds of its green, and its blue
/// a third. Other colours stay as they are.
void mellow(Material& material) {
  constexpr vec3 kShift{0.24f, -0.1f, 0.26f};  // Of sRGB's green that is above the other two.
  const int excess = std::max(material.colour[1] - std::max(material.colour[0], material.colour[2]), 0);
  for (int channel = 0; channel < 3; ++channel) material.colour[channel] += roundToInt(kShift[channel] * excess);
}

}  // namespace

std::string_view nameOf(Kind kind) { return kEntries[static_cast<size_t>(kind)].name; }

Category categoryOf(Kind kind) { return kEntries[static_cast<size_t>(kind)].category; }

Season seasonNamed(std::string_view name) {
  constexpr std::array<std::string_view, 4> kNames{"spring", "summer", "autumn", "winter"};
  return static_cast<Season>(std::ranges::find(kNames, name) - kNames.begin());
}

Measures measure(const Specimen& specimen) { return designOf(specimen)->measures(); }

float flexOf(const Specimen& specimen) {
  using enum Kind;
  switch (specimen.kind) {
    case Oak:
    case Spruce:
    case Pine:
      return 0.012f;
    case Birch:
    case Willow:
    case Poplar:
    case AppleTree:
      return 0.022f;
    case Bush:
    case Bramble:
    case Vegetables:
      return 0.035f;
    case Fern:
    case Flowers:
    case Reeds:
      return 0.11f;
    case Grass:
    case Tufts:
      return 0.18f;
    case Washing:
      return specimen.part == Part::Moving ? -0.4f : 0;  // It hangs under its pivot.
    default:
      return 0;
  }
}

Interior interiorOf(const Specimen& specimen, uint64_t household, bool hasBook) {
  return designOf(specimen)->interior(Random(hashOf(specimen.seed, household)), hasBook);
}

Silhouette silhouetteOf(const Specimen& specimen, Season season) { return designOf(specimen)->silhouette(season); }

std::optional<voxel::Model> generate(const Specimen& specimen, int voxelsPerMetre, Season season,
                                     const Proceed& proceed) {
  const std::unique_ptr<Design> design = designOf(specimen);
  Canvas canvas(voxelsPerMetre, proceed);
  try {
    canvas.pause();
    const Random details = randomFor(specimen, Stage::Details);
    specimen.part == Part::Whole ? design->draw(canvas, details, season)
                                 : design->drawPart(canvas, details, season, specimen.part);
    voxel::ModelTraits traits =
        traitsOf(*design, paletteOf(specimen, season), canvas.voxel(), specimen.part <= Part::Fixed);
    traits.pause = [&] { canvas.pause(); };
    traits.hasCore = canvas.fillsCores();
    return voxel::Model(canvas.takeVoxels(), traits, canvas.takeCore());
  } catch (const Canvas::Cancelled&) {
    return std::nullopt;
  }
}

Palette paletteOf(const Specimen& specimen, Season season, float glow, int colourVariant) {
  constexpr vec3 kFoliageTints[] = {{1, 1, 1}, {1.14f, 1.05f, 0.9f}, {0.86f, 0.92f, 0.98f}, {1.04f, 0.95f, 0.86f}};
  Palette palette = designOf(specimen)->palette({season, saturate(glow), colourVariant});
  for (Material& material : palette) {
    if (material.substance == voxel::Substance::Foliage) {
      tint(material, styleOf(colourVariant, kFoliageTints));
      mellow(material);
      material.stuff = Stuff::Leaves;
    }
    if (material.stuff == Stuff::Plain) material.stuff = kEntries[static_cast<size_t>(specimen.kind)].stuff;
  }
  return palette;
}

}  // namespace aleph::scenery
