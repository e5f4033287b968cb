#include "voxel/occlusion.h"

#include "voxel/seen_box.h"

namespace aleph::voxel {

void Occlusion::measure(const View& view, std::span<const Surface> solids, JobPool& jobs) {
  eye_ = view.eye;
  toSeen_ = toSeenFor(view);
  tiles_ = (view.size + kTileSide - 1) / kTileSide;
  farthest_.assign(static_cast<size_t>(tiles_.x) * tiles_.y, 0);
  jobs.parallelFor(tiles_.y, [&](int row) {
    for (int y = row * kTileSide; y < std::min((row + 1) * kTileSide, view.size.y); ++y) {
      for (int x = 0; x < view.size.x; ++x) {
        const float depth = solids[y * view.size.x + x].distance;
        float& farthest = farthest_[row * tiles_.x + x / kTileSide];
        farthest = std::max(farthest, depth > 0 ? depth : geometry::kInfinity);
      }
    }
  });
}

bool Occlusion::hides(const Box& box) const {
  if (farthest_.empty()) return false;
  const Box covered = seenBoxOf(box, eye_, toSeen_).project();
  const ivec2 first(glm::clamp(vec2(covered.low) - kMarginTiles, vec2(0), vec2(tiles_)));
  const ivec2 end(glm::clamp(vec2(covered.high) + kMarginTiles + 1.0f, vec2(0), vec2(tiles_)));
  for (int y = first.y; y < end.y; ++y) {
    for (int x = first.x; x < end.x; ++x) {
      if (farthest_[y * tiles_.x + x] >= covered.low.z) return false;
    }
  }
  return true;
}

}  // namespace aleph::voxel
