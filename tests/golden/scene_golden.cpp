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

uint64_t hashOfPlace(const Layout& layout, land::Point near) {
  const auto village = layout.villageNearest(near);
  const Region region = Region::under(village->centre);
  uint64_t hash = 0;
  for (const auto& things : {layout.tallThings(region), layout.lowThings(region), village->houses}) {
    for (const Thing& thing : things) {
      hash = hashOf(hash, thing.specimen.kind, thing.specimen.variant, thing.place.x, thing.place.z);
      hash = hashRange(std::array{thing.rotation[0], thing.rotation[2], vec3(thing.height, thing.scale, 0)}, hash);
    }
  }
  for (const int centimetres : {2, 32}) {
    const auto place = scene::ChunkPlace::under(village->bridge.place, centimetres);
    hash = hashRange(makeChunk(layout, Season::Summer, place).model->words(), hash);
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
  test::Golden golden;
  golden.expect("coarse models", hashOfModels(layout, 10), 0x9523a75771ab9802);
  golden.expect("models at 2 cm", hashOfModels(layout, 50), 0x18f86a6b67706c8a);
  golden.expect("the first village", hashOfPlace(layout, {}), 0xbcfd39e317cc66ab);
  golden.expect("a village far out", hashOfPlace(layout, {kFar, -kFar}), 0x60e3084c6d5eb4af);
  return golden.exitStatus();
}
