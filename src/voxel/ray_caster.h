#pragma once

#include <optional>

#include "voxel/contact.h"

namespace aleph::voxel {

/// What one ray met, as a frame's pixel would see it.
struct Hit {
  Surface surface;
  vec3 point{};
  vec3 departure{};  ///< Where the next rays start, clear of the surface.
  float cellSize = 0;
  uint32_t slot = 0;  ///< Of its entity.
  int level = 0;
  ivec3 cell{};  ///< In that level's tree.
};

enum class Passage { Blocked, Clear, ThroughGlass };

/// Where a ray inside glass comes to its end.
struct GlassExit {
  float distance = 0;
  vec3 normal{};  ///< Outward.
};

struct Cast {
  Ray ray;
  float reach;
  Search search;
  Glass glass;
};

/// Traces rays that go every way, one at a time, on one thread.
class RayCaster {
 public:
  /// A `log` gets every ray, for comparing tracers.
  RayCaster(const Scene& scene, const Detail& detail, std::vector<Cast>* log = nullptr)
      : scene_(scene), detail_(detail), log_(log) {}

  std::optional<Hit> nearest(const Ray& ray, float reach, Glass glass);
  Passage passage(const Ray& ray, float reach);
  /// For a ray that starts inside the glass that `entry` is on.
  GlassExit exitFrom(const Hit& entry, const Ray& ray) const;

 private:
  bool find(const Cast& cast);

  const Scene& scene_;
  Detail detail_;
  std::vector<Cast>* log_;
  Packet packet_;
  Contacts contacts_{};
};

}  // namespace aleph::voxel
