#include "core/error.h"
#include "land/kernels.h"

namespace aleph::land {

Shape shapeFrom(const HeightFunction& heightAt, const Grid& grid) {
  constexpr double kMostHeight = 1e6;
  constexpr float kShorePerHeight = 4;  // Without rivers to measure from, every shore is taken to rise like this.
  constexpr float kLakeHalfWidth = 100;
  Shape shape{Field(grid), Field(grid), Field(grid), Field(grid, kLakeHalfWidth), Field(grid)};
  for (int z = grid.first.y; z < grid.end().y; ++z) {
    for (int x = grid.first.x; x < grid.end().x; ++x) {
      const dvec3 at = grid.pointOf(x, z).at(0) - WorldPosition{};
      const double height = heightAt(at.x, at.z);
      if (!(std::abs(height) <= kMostHeight)) {
        refuse("the height function gave {:g} at {},{}; keep it within {:g} m of 0", height, at.x, at.z, kMostHeight);
      }
      shape.height.at(x, z) = static_cast<float>(height);
      shape.shore.at(x, z) = std::min(static_cast<float>(height) * kShorePerHeight, kValleyMetres);
    }
  }
  return shape;
}

}  // namespace aleph::land
