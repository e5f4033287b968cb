#include "voxel/tile_lists.h"

#include <glm/matrix.hpp>
#include <numeric>

namespace aleph::voxel {
namespace {

constexpr float kNearestDepth = 1e-4f;  // Metres. Boxes are cut here before they are projected.
constexpr float kMarginTiles = 0.02f;   // For rounding.

/// A box as the camera has it: x and y are tiles times depth, and z is depth.
struct SeenBox {
  vec3 centre;
  mat3 halfEdges;

  vec3 corner(int index) const {
    const auto sign = [index](int bit) { return (index & bit) != 0 ? 1.0f : -1.0f; };
    return centre + halfEdges * vec3(sign(1), sign(2), sign(4));
  }

  /// The most that a linear function takes in the box.
  float most(vec3 weights) const {
    const vec3 reach = abs(weights * halfEdges);
    return dot(weights, centre) + reach.x + reach.y + reach.z;
  }

  bool outside(vec2 tiles) const {
    return most({1, 0, 0}) < 0 || most({-1, 0, tiles.x}) < 0 || most({0, 1, 0}) < 0 || most({0, -1, tiles.y}) < 0;
  }

  /// Around the part that is in front of the camera: x and y in tiles, and z in depth.
  Box project() const {
    std::array<vec3, 8> corners;
    for (int index = 0; index < 8; ++index) corners[index] = corner(index);
    Box covered;
    const auto add = [&](vec3 point) { covered.add(vec3(vec2(point) * (1 / point.z), point.z)); };
    for (int index = 0; index < 8; ++index) {
      const vec3 from = corners[index];
      if (from.z >= kNearestDepth) {
        add(from);
        continue;
      }
      for (const int edge : {1, 2, 4}) {
        const vec3 to = corners[index ^ edge];
        if (to.z < kNearestDepth) continue;
        add(vec3(vec2(glm::mix(from, to, (kNearestDepth - from.z) / (to.z - from.z))), kNearestDepth));
      }
    }
    return covered;
  }
};

}  // namespace

void TileLists::collect(const InstanceSet& set, size_t setIndex, const View& view) {
  const mat3 toSeen = glm::inverse(mat3(view.right * float{kTileSide}, view.down * float{kTileSide}, view.topLeft));
  const auto see = [&](vec3 centre, vec3 x, vec3 y, vec3 z) {
    return SeenBox{toSeen * (centre - view.eye), {toSeen * x, toSeen * y, toSeen * z}};
  };
  const auto mayShow = [&](const Box& box) {
    const vec3 half = 0.5f * box.size();
    const mat3 halfEdges(toSeen[0] * half.x, toSeen[1] * half.y, toSeen[2] * half.z);
    return !SeenBox{toSeen * (box.centre() - view.eye), halfEdges}.outside(tiles_);
  };
  set.hierarchy().forEach(mayShow, [&](uint32_t member) {
    const uint32_t index = set.hierarchy().order[member];
    const Placement& placement = set.placements()[index];
    const Model& model = set.modelOf(placement);
    const vec3 half = 0.5f * vec3(model.high() - model.low()) * square(placement.voxelSize);
    const SeenBox box = see(placement.toWorldPoint(0.5f * vec3(model.low() + model.high())), placement.rowX * half.x,
                            placement.rowY * half.y, placement.rowZ * half.z);
    if (box.outside(tiles_)) return;
    const Box covered = box.project();
    const vec2 first = glm::max(vec2(covered.low) - kMarginTiles, vec2(0));
    const vec2 last = glm::min(vec2(covered.high) + kMarginTiles, vec2(tiles_) - 0.5f);
    if (first.x > last.x || first.y > last.y) return;
    const float depth = covered.low.z * (1 - 0x1p-12f) - kNearestDepth;
    footprints_.push_back({{InstanceId::of(setIndex, index), depth}, first, last});
  });
}

void TileLists::build(const Scene& scene, const View& view) {
  tiles_ = (view.size + kTileSide - 1) / kTileSide;
  footprints_.clear();
  for (size_t set = 0; set < scene.sets.size(); ++set) collect(*scene.sets[set], set, view);

  // A counting sort into the tiles. It fills each list from its end, and so takes the farthest instance first.
  std::ranges::sort(footprints_, std::greater(), [](const Footprint& footprint) { return footprint.entry.depth; });
  const auto forEachTile = [this](const auto& visit) {
    for (const auto& [entry, first, last] : footprints_) {
      for (int y = first.y; y <= last.y; ++y) {
        for (int x = first.x; x <= last.x; ++x) visit(starts_[y * tiles_.x + x], entry);
      }
    }
  };
  starts_.assign(tiles_.x * tiles_.y + 1, 0);
  forEachTile([](uint32_t& count, TileEntry) { ++count; });
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  entries_.resize(starts_.back());
  forEachTile([this](uint32_t& start, TileEntry entry) { entries_[--start] = entry; });
}

}  // namespace aleph::voxel
