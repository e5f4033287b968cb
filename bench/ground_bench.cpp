// Noise and height tiles against three.js and simplex-noise.

#include "land/noise.h"
#include "measure.h"
#include "scene/tile.h"

namespace {

using namespace aleph;
using land::kUnitsPerMetre;

constexpr int kSegments = 300;

/// Heights and normals, as the GPU takes them. Returns their bytes.
size_t makeNineTiles() {
  constexpr int64_t kSpan = 100 * kUnitsPerMetre;
  constexpr size_t kSharedIndices = 6 * kSegments * kSegments / 16;  // Of one patch, a sixteenth of a tile.
  size_t bytes = kSharedIndices * sizeof(uint32_t);
  for (int tile = 0; tile < 9; ++tile) {
    const land::Grid grid{{tile % 3 * kSpan, tile / 3 * kSpan}, kSpan, kSegments, ivec2(0), ivec2(kSegments + 1)};
    const land::Field field = land::noise(1, 20, grid.grown(ivec2(1), ivec2(1)));
    std::vector<float> heights;
    heights.reserve(static_cast<size_t>(grid.count.x) * grid.count.y);
    for (int z = 0; z <= kSegments; ++z) heights.insert(heights.end(), &field.at(0, z), &field.at(kSegments + 1, z));
    bytes += heights.size() * sizeof(float) + scene::packNormals(grid, field).size() * sizeof(uint16_t);
  }
  return bytes;
}

}  // namespace

int main() {
  const Json peers = bench::askPeer("ground.ts");
  size_t bytes = 0;
  const double tiles = bench::bestOf(50, [&] { bytes = makeNineTiles(); });
  bench::printHeading("Nine 300 x 300 tiles, on one thread", "three.js");
  bench::printCost("heights and normals", tiles, peers["tileMilliseconds"].number(), "ms");
  bench::printCost("memory", static_cast<double>(bytes) / 1e6, peers["tileBytes"].number() / 1e6, "MB");

  constexpr int kSide = 500;
  const double noise = bench::bestOf(400, [] { land::noise(1, 20, {.count = ivec2(kSide)}); });
  bench::printHeading("2D gradient noise, on one thread", "simplex-noise");
  bench::printCost("a point", noise * 1e6 / (kSide * kSide), peers["pointNanoseconds"].number(), "ns");
}
