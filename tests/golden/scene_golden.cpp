// The scenery may be improved, and these values with it. They hold that every platform makes the same valley.

#include "golden.h"
#include "scene/ground/chunk.h"
#include "scenery/drawing/maths.h"
#include "scenery/layout/haunts.h"
#include "scenery/layout/vantage.h"
#include "scenery/rat.h"

namespace {

using namespace aleph;
using namespace aleph::scenery;

uint64_t hashOfModels(const Layout& layout, int voxelsPerMetre) {
  uint64_t hash = 0;
  for (int kind = 0; kind <= kKinds; ++kind) {
    const Specimen specimen{kind < kKinds ? static_cast<Kind>(kind) : Kind::Farmhouse, 0, layout.land().seed(),
                            kind < kKinds ? Part::Whole : Part::Indoors};
    hash = hashRange(generate(specimen, voxelsPerMetre, Season::Summer).value().words(), hash);
    for (const voxel::Material& material : paletteOf(specimen, Season::Autumn, 1, 2))
      hash = hashRange(material.colour, hash);
  }
  return hashRange(generateRat(Gait::Run, 5).words(), hash);
}

uint64_t hashOfPlace(const scene::ChunkRecipe& recipe, land::Point near) {
  const Layout& layout = recipe.layout;
  const auto village = layout.riverVillageNearest(near);
  const Region region = Region::under(village->centre);
  uint64_t hash = 0;
  for (const auto& things :
       {layout.thingsIn(region, Storey::Tall), layout.thingsIn(region, Storey::Low), village->works.things,
        layout.roadsOf(*layout.parishAt(ParishCoord::under(village->centre))).things,
        layout.thingsIn(Region::under(village->centre + vec2(200, 150)), Storey::Tall)}) {
    for (const Thing& thing : things) {
      hash = hashOf(hash, thing.specimen.kind, thing.specimen.variant, thing.place.x, thing.place.z);
      hash = hashRange(
          std::array{thing.rotation[0], thing.rotation[2], thing.scale, vec3(thing.height, thing.slope, 0)}, hash);
    }
  }
  for (const int centimetres : {2, 32, 128, 1024}) {
    const auto place = scene::ChunkCoord::under(village->centre + village->toWater * 30.0f, centimetres);
    hash = hashRange(makeChunk(recipe, place).instance.model->words(), hash);
  }
  hash = hashRange(formatQuery(vantageOf(layout, *village).query()) + village->name, hash);
  for (const Thing& part : partsOf(village->buildings.back())) hash = hashOf(hash, part.place.x, part.place.z);
  for (const Haunt& haunt : hauntsIn(layout, region)) hash = hashOf(hash, haunt.centre.x, haunt.centre.z);
  return hash;
}

}  // namespace

int main() {
  constexpr int64_t kFar = 1'000'000'000'000 * land::kUnitsPerMetre;
  const Layout layout(land::Land("aleph"), 1);
  const scene::ChunkRecipe recipe{layout, Season::Summer, std::make_shared<scene::Impressions>(layout, Season::Summer)};
  test::Golden golden;
  golden.expect("coarse models", hashOfModels(layout, 10), 0x2caa3656185a8001);
  golden.expect("models at 4 cm", hashOfModels(layout, 25), 0x2d8c3162094c97b9);
  golden.expect("the first village", hashOfPlace(recipe, {}), 0x57adca8464123d15);
  golden.expect("a village far out", hashOfPlace(recipe, {kFar, -kFar}), 0x4b52edae6ba3314f);
  return golden.exitStatus();
}
