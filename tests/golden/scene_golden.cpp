// The scenery may be improved, and these values with it. They hold that every platform makes the same valley.

#include "golden.h"
#include "scene/ground/chunk.h"
#include "scenery/drawing/maths.h"
#include "scenery/rat_colony.h"

namespace {

using namespace aleph;
using namespace aleph::scenery;

uint64_t hashOfModels(const Layout& layout, int voxelsPerMetre) {
  uint64_t hash = 0;
  for (const Specimen& specimen : layout.specimens()) {
    hash = hashRange(generate(specimen, voxelsPerMetre, Season::Summer).value().words(), hash);
    for (const voxel::Material& material : paletteOf(specimen, Season::Autumn, 1, 2))
      hash = hashRange(material.colour, hash);
  }
  return hashRange(generateRat(Gait::Run, 5).words(), hash);
}

scene::ChunkRecipe recipeOf(const Layout& layout) {
  scene::Models bodies;
  for (const Specimen& specimen : layout.specimens()) {
    bodies.push_back(std::make_shared<voxel::Model>(generate(specimen, kBodyVoxelsPerMetre, Season::Summer).value()));
  }
  return {layout, Season::Summer,
          std::make_shared<scene::Impressions>(scene::impressionsOf(layout, bodies, Season::Summer))};
}

uint64_t hashOfPlace(const scene::ChunkRecipe& recipe, land::Point near) {
  const Layout& layout = recipe.layout;
  const auto village = layout.riverVillageNearest(near);
  const Region region = Region::under(village->centre);
  uint64_t hash = 0;
  for (const auto& things : {layout.thingsIn(region, Storey::Tall), layout.thingsIn(region, Storey::Low), village->houses}) {
    for (const Thing& thing : things) {
      hash = hashOf(hash, thing.specimen.kind, thing.specimen.variant, thing.place.x, thing.place.z);
      hash = hashRange(std::array{thing.rotation[0], thing.rotation[2], vec3(thing.height, thing.scale, 0)}, hash);
    }
  }
  for (const int centimetres : {2, 32, 128, 1024}) {
    const auto place = scene::ChunkCoord::under(village->bridge.place, centimetres);
    hash = hashRange(makeChunk(recipe, place).instance.model->words(), hash);
  }
  RatColony colony(layout, *village, 20);
  for (int step = 0; step < 300; ++step) colony.advance(0.03f);
  for (const Rat& rat : colony.rats()) hash = hashRange(std::array{rat.position}, hash);
  return hash;
}

}  // namespace

int main() {
  constexpr int64_t kFar = 1'000'000'000'000 * land::kUnitsPerMetre;
  const Layout layout(land::Land("aleph"), 1);
  const scene::ChunkRecipe recipe = recipeOf(layout);
  test::Golden golden;
  golden.expect("coarse models", hashOfModels(layout, 10), 0xcf8e042819ffd36b);
  golden.expect("models at 2 cm", hashOfModels(layout, 50), 0x65f5a63bf338d1ad);
  golden.expect("the first village", hashOfPlace(recipe, {}), 0x0746ea73cebf9818);
  golden.expect("a village far out", hashOfPlace(recipe, {kFar, -kFar}), 0xb96027b1847fab39);
  return golden.exitStatus();
}
