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
  bool isInPacket = false;  ///< With the casts around it, `kPacketRays` at a time.
};

/// Traces rays on one thread: one at a time where they go every way.
class RayCaster {
 public:
  /// A `log` gets every ray, for comparing tracers.
  RayCaster(const Scene& scene, const Detail& detail, std::vector<Cast>* log = nullptr)
      : scene_(scene), detail_(detail), log_(log) {}

  std::optional<Hit> nearest(const Ray& ray, float reach, Glass glass);
  /// For up to `kPacketRays` that stay close, as a lens's do. They reach any distance, and glass stops them.
  void nearest(std::span<const Ray> rays, std::span<std::optional<Hit>> hits);
  Passage passage(const Ray& ray, float reach);
  /// For a ray that starts inside the glass that `entry` is on.
  GlassExit exitFrom(const Hit& entry, const Ray& ray) const;

 private:
  bool find(const Cast& cast);
  Hit hitOf(int ray) const;

  const Scene& scene_;
  Detail detail_;
  std::vector<Cast>* log_;
  Packet packet_;
  Contacts contacts_{};
};

}  // namespace aleph::voxel
