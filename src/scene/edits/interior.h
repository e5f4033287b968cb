#pragma once

#include <map>
#include <unordered_map>

#include "voxel/instance.h"
#include "voxel/twig.h"

namespace aleph::scene {

/// Says what is inside one level of a model, which holds only its surface. The body's core tells it of thick parts, to
/// within its own coarse cells. For the rest, it looks along the axes for the surface that shuts a cell in.
class Interior {
 public:
  struct Inside {
    voxel::MaterialIndex material = 0;  ///< Of the core or the nearest surface. 0 for a cell that is outside.
    float fromHeart = 0;                ///< Metres from the middle of a trunk or a beam.
  };

  Interior(const voxel::Instance& instance, int level);

  /// False only where a twig has nothing inside it.
  bool mayFill(ivec3 corner) const;
  /// A cell of the level's tree.
  Inside at(ivec3 cell);
  /// The same, only well inside a tree's trunk. The bark of roots and limbs runs on in there, and is not to be seen.
  Inside inTrunk(ivec3 cell);

 private:
  using Crust = std::array<uint16_t, size_t{voxel::kTwigSide} * voxel::kTwigSide>;

  /// A level slice of one, in the body's cells.
  struct Trunk {
    vec2 heart{};
    float radius = 0;
    voxel::MaterialIndex wood = 0;
  };

  Inside byChords(ivec3 cell);
  /// With the cell's distance from its heart. Its radius is 0 if there is none.
  std::pair<Trunk, float> trunkNear(ivec3 cell);
  Trunk findTrunk(ivec3 from) const;
  ivec3 bodyCellOf(vec3 cell) const { return ivec3(glm::floor(bodyOffset_ + cell * toBody_)); }
  voxel::MaterialIndex coreAt(vec3 cell, bool mustBeDeep) const;
  /// The firm voxels of the twig that holds a cell. Null if it has none.
  const Crust* crustAround(ivec3 cell);
  /// Cells to the next firm voxel. More than `reach_` if there is none so near.
  int gapFrom(ivec3 cell, int axis, int sign);

  const voxel::Palette& palette_;
  const voxel::Model& body_;
  bool isOwnBody_;
  bool isTree_;
  voxel::Tree tree_;
  float voxel_;
  float toBody_;
  vec3 bodyOffset_;
  int reach_;
  std::unordered_map<uint32_t, Crust> crusts_;  ///< By the twig's address.
  std::map<std::array<int, 3>, Trunk> trunks_;  ///< By where the search began.
};

}  // namespace aleph::scene
