// The land may be improved, and these values with it. They hold that every platform makes the same land.

#include "core/hash.h"
#include "golden.h"
#include "land/land.h"

namespace {

using namespace aleph;
using namespace aleph::land;

uint64_t hashOfLand(Point corner, double metresApart) {
  const Land land("aleph");
  const Grid grid{.corner = corner, .span = toUnits(metresApart), .count = ivec2(64)};
  const Shape shape = land.shape(grid.grown(ivec2(1), ivec2(1)));
  const Cover cover = land.cover(grid, shape);
  uint64_t hash = 0;
  for (const Field* field : {&shape.height, &shape.water, &cover.forest, &cover.rock, &cover.snow, &cover.sand}) {
    for (int z = 0; z < grid.count.y; ++z) hash = hashRange(std::span(&field->at(0, z), grid.count.x), hash);
  }
  return hash;
}

}  // namespace

int main() {
  constexpr int64_t kFar = 1'000'000'000'000 * kUnitsPerMetre;
  test::Golden golden;
  golden.expect("underfoot", hashOfLand({}, 0.05), 0x0ab4aa4a41837bf9);
  golden.expect("a valley", hashOfLand({}, 30), 0x35a98c5c61f3cd07);
  golden.expect("to the horizon", hashOfLand({}, 500), 0xbfa3e03bfe904482);
  golden.expect("far out", hashOfLand({kFar, -kFar}, 40), 0x02b1c54221d47dfd);
  return golden.exitStatus();
}
