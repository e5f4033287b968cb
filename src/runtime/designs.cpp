#include "runtime/designs.h"

#include <fmt/ranges.h>

#include "aleph/generators.h"
#include "runtime/translation.h"
#include "scenery/animals.h"
#include "scenery/rat.h"

namespace aleph::runtime {
namespace {

using scenery::kBodyVoxelsPerMetre;
using scenery::kKinds;
using scenery::Species;

constexpr int kRat = kKinds + scenery::kSpecies;

int framesOf(int generator) {
  return generator == kRat ? scenery::kGaits * scenery::kRatPoses : generator >= kKinds ? scenery::kAnimalPoses : 1;
}

voxel::Model generateCreature(int generator, int frame) {
  if (generator != kRat) return generateAnimal(static_cast<Species>(generator - kKinds), frame);
  return generateRat(static_cast<scenery::Gait>(frame / scenery::kRatPoses), frame % scenery::kRatPoses);
}

int generatorNamed(std::string_view name) {
  if (const auto creature = std::ranges::find(kCreatures, name); creature != kCreatures.end())
    return kKinds + static_cast<int>(creature - kCreatures.begin());
  for (int kind = 0; kind < kKinds; ++kind) {
    if (nameOf(static_cast<scenery::Kind>(kind)) == name) return kind;
  }
  refuse("there is no generator {}; use {}, {}", excerpt(name), fmt::join(generators(), ", "),
         fmt::join(std::span(kCreatures).first(scenery::kSpecies), ", "));
}

}  // namespace

Design::Design(const game::Generated& model)
    : generator(generatorNamed(model.generator)),
      variant(model.variant),
      frame(model.frame),
      glow(static_cast<int>(255 * checked(model.glow, 0, 1, "a model's glow"))) {
  const int variants = isCreature() ? scenery::kMostVariants : variantsOf(static_cast<scenery::Kind>(generator));
  if (variant < 0 || variant >= variants)
    refuse("{} has no variant {}; use 0 to {}", model.generator, variant, variants - 1);
  if (frame < 0 || frame >= framesOf(generator))
    refuse("{} has no frame {}; use 0 to {}", model.generator, frame, framesOf(generator) - 1);
}

float Design::leastPixel() const {
  constexpr std::array kMetres{0.6f, 0.21f, 0.24f, 0.48f, 0.1f};
  return kMetres.at(generator - kKinds);
}

int Designs::voxelsPerMetre(const Design& design, int usual) {
  if (!design.isCreature()) return usual;
  return design.generator == kRat ? scenery::kRatVoxelsPerMetre
                                  : voxelsPerMetreOf(static_cast<Species>(design.generator - kKinds));
}

std::vector<scene::ModelOrder> Designs::ordersFor(const Design& design, int usualVoxelsPerMetre) const {
  if (!design.isCreature()) return {scene::orderFor(specimenOf(design), usualVoxelsPerMetre, season_)};
  std::vector<scene::ModelOrder> orders;
  for (int frame = 0; frame < framesOf(design.generator); ++frame) {
    orders.push_back({fmt::format("{} {}", kCreatures[design.generator - kKinds], frame),
                      [generator = design.generator, frame](const scenery::Proceed&) {
                        return std::optional(generateCreature(generator, frame));
                      }});
  }
  return orders;
}

std::shared_ptr<const voxel::Palette> Designs::paletteOf(const Design& design) {
  return palettes_.get({design.generator, design.variant, design.glow}, [&] {
    if (design.generator == kRat) return scenery::ratPalette(design.variant % scenery::kRatCoats);
    if (design.isCreature())
      return animalPalette(static_cast<Species>(design.generator - kKinds), design.variant % scenery::kAnimalCoats);
    return scenery::paletteOf(specimenOf(design), season_, static_cast<float>(design.glow) / 255);
  });
}

voxel::Instance Designs::bodyOf(const scenery::Specimen& specimen) {
  return *bodies_.get(specimen, [&] {
    return voxel::Instance{
        .model = std::make_shared<voxel::Model>(generate(specimen, kBodyVoxelsPerMetre, season_).value()),
        .palette = std::make_shared<voxel::Palette>(scenery::paletteOf(specimen, season_)),
        .voxelSize = 1.0f / kBodyVoxelsPerMetre};
  });
}

voxel::Instance Designs::bodyOf(const Design& design) {
  if (!design.isCreature()) return bodyOf(specimenOf(design));
  return {.model = creatures_.get(design.generator, [&] { return generateCreature(design.generator, 0); }),
          .palette = paletteOf(design),
          .voxelSize = 1 / static_cast<float>(voxelsPerMetre(design, 0))};
}

float Designs::radiusOf(const Design& design) const {
  constexpr float kLargestCreature = 1.4f;
  if (design.isCreature()) return kLargestCreature;
  const scenery::Measures measures = measure(specimenOf(design));
  return length(vec3(measures.reach, std::max(measures.height, measures.depth))) + 0.3f;
}

}  // namespace aleph::runtime
