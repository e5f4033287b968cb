#include "scene/edits/ground_bodies.h"

#include "scene/edits/carved_ground.h"

namespace aleph::scene {
namespace {

using edit::Millimetres;
using edit::Rows;

constexpr int kCells = 32;
constexpr int64_t kMillimetres = 1600;
constexpr float kVoxel = GroundBodies::kVoxelSize;

edit::Bounds reachOf(const std::array<int64_t, 3>& cube) {
  constexpr int64_t kMargin = 100;  // So that a cube holds the wall of a hole that ends at its face.
  const Millimetres corner = Millimetres(cube[0], cube[1], cube[2]) * kMillimetres;
  return {corner - kMargin, corner + kMillimetres + kMargin};
}

std::optional<voxel::Model> makeCube(const scenery::Layout& layout, const WorldPosition& corner,
                                     std::span<const edit::Stroke> strokes) {
  if (strokes.empty() && layout.sculpture() == nullptr) return std::nullopt;
  constexpr int kSamples = 8;
  const scenery::Survey survey =
      layout.survey(scenery::exactGrid(land::Point::under(corner), kVoxel * kCells / kSamples, -1, kSamples + 1));
  const auto base = static_cast<float>(corner.y.approximately());
  const auto topAt = [&](int x, int z) {
    return scenery::roundToInt((survey.heightAt((vec2(x, z) + 0.5f) * kVoxel) - base) / kVoxel);
  };
  const edit::Lattice lattice{corner, mat3(kVoxel)};
  voxel::BrickGrid voxels;
  bool isShaped = !strokes.empty();
  for (int eighth = 0; eighth < 8; ++eighth) {
    const ivec3 from = ivec3(eighth & 1, eighth >> 1 & 1, eighth >> 2) * Rows::kSide;
    Rows solid = groundIn(from, topAt);
    if (layout.sculpture() != nullptr && SculptedLattice(*layout.sculpture(), lattice, survey).reshape(from, solid))
      isShaped = true;
    for (int row = 0; row < Rows::kSide * Rows::kSide; ++row) {
      const int y = row % Rows::kSide, z = row / Rows::kSide;
      Rows::forEachCell(solid.at(y, z),
                        [&](int x) { voxels.set(from + ivec3(x, y, z), static_cast<uint8_t>(voxel::Stuff::Soil)); });
    }
  }
  if (!isShaped) return std::nullopt;
  edit::Carving(strokes, lattice).forEachBlock({.high = ivec3(kCells)}, [&](const edit::Block& block) {
    for (int z = 0; z < Rows::kSide; ++z) {
      for (int y = 0; y < Rows::kSide; ++y) {
        Rows::forEachCell(block.dug.at(y, z), [&](int x) { voxels.set(block.corner + ivec3(x, y, z), 0); });
        Rows::forEachCell(block.added.at(y, z), [&](int x) {
          voxels.set(block.corner + ivec3(x, y, z), static_cast<uint8_t>(stuffOf(block.fillAt({x, y, z}))));
        });
      }
    }
  });
  return voxel::Model(std::move(voxels), {.mostLevels = 1, .isHollow = true});
}

}  // namespace

void GroundBodies::forget(const edit::Strokes& changes) {
  std::erase_if(cubes_, [&](const auto& cube) { return changes.touch(reachOf(cube.first), edit::kShaping); });
}

void GroundBodies::forEachAlong(const scenery::Layout& layout, const edit::Strokes& strokes,
                                const WorldPosition& centre, vec3 half, vec3 travel, const Visitor& visit) {
  constexpr size_t kMostKept = 512;
  constexpr float kLongestLeg = 3;  // Metres. A longer way is taken in halves, which are far smaller boxes.
  const edit::Bounds way = edit::Bounds::of({glm::min(travel, 0.0f) - half, glm::max(travel, 0.0f) + half}, centre);
  if (layout.sculpture() == nullptr &&
      !strokes.touch({way.low - kMillimetres, way.high + kMillimetres}, edit::kShaping))
    return;
  if (length(travel) > kLongestLeg) {
    for (const double share : {0.0, 0.5})
      forEachAlong(layout, strokes, centre + dvec3(travel) * share, half, travel / 2.0f, visit);
    return;
  }
  if (cubes_.size() > kMostKept) cubes_.clear();
  const auto first = [&](int axis) { return floorDiv(way.low[axis], kMillimetres); };
  const auto last = [&](int axis) { return floorDiv(way.high[axis], kMillimetres); };
  for (int64_t z = first(2); z <= last(2); ++z) {
    for (int64_t y = first(1); y <= last(1); ++y) {
      for (int64_t x = first(0); x <= last(0); ++x) {
        const WorldPosition corner = edit::positionOf(Millimetres(x, y, z) * kMillimetres);
        const auto [cube, isNew] = cubes_.try_emplace({x, y, z});
        if (isNew) cube->second = makeCube(layout, corner, strokes.within(reachOf(cube->first), edit::kShaping));
        if (cube->second) visit(corner, *cube->second);
      }
    }
  }
}

}  // namespace aleph::scene
