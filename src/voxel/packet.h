#pragma once

#include "voxel/tile_lists.h"

namespace aleph::voxel {

inline constexpr int kPacketSide = 4;  ///< Pixels.
inline constexpr int kPacketRays = kPacketSide * kPacketSide;
inline constexpr int kBundlePackets = kTileSide * kTileSide / kPacketRays;

/// Rays are numbered by rows in their packet, and packets by rows in their tile.
inline ivec2 placeInSquare(int index) { return {index % kPacketSide, index / kPacketSide}; }

/// A value for each ray of a packet.
template <typename Value>
struct alignas(64) PerRay : std::array<Value, kPacketRays> {};

/// Rays that are traced together, and what they hit. Any rays will do; the closer they stay, the faster they are.
struct Packet {
  static constexpr float kIdle = -1;
  static constexpr int32_t kNothing = -1;
  static constexpr int kLevelBits = 3;

  std::array<PerRay<float>, 3> origin{};
  std::array<PerRay<float>, 3> direction{};
  PerRay<float> distance;  ///< Before tracing, how far the ray reaches, or `kIdle`. After, how far its hit is.

  PerRay<int32_t> found;  ///< `kNothing`, or the entity's slot and, in the low bits, its level.
  PerRay<int32_t> steps;  ///< The nodes and leaves that the ray entered, if `Detail` asks.
  // The rest is set only by `findNearest`, and only for a ray that found something.
  PerRay<int32_t> rank{};
  PerRay<int32_t> twig{};  ///< Or the triangle.
  PerRay<int32_t> face{};  ///< Twice the model's axis, plus 1 if the face looks along it and not against it.
  std::array<PerRay<int32_t>, 3> cell{};
  std::array<PerRay<float>, 3> point{};  ///< In the level's cells. On a triangle, its barycentric weights.

  Packet() { distance.fill(kIdle); }

  void set(int ray, const Ray& path, float reach) {
    for (int axis = 0; axis < 3; ++axis) {
      origin[axis][ray] = path.origin[axis];
      direction[axis][ray] = path.direction[axis];
    }
    distance[ray] = reach;
  }

  Ray rayOf(int ray) const {
    return {{origin[0][ray], origin[1][ray], origin[2][ray]},
            {direction[0][ray], direction[1][ray], direction[2][ray]}};
  }
  bool hit(int ray) const { return found[ray] != kNothing; }
  uint32_t slotOf(int ray) const { return found[ray] >> kLevelBits; }
  int levelOf(int ray) const { return found[ray] & ((1 << kLevelBits) - 1); }
  ivec3 cellOf(int ray) const { return {cell[0][ray], cell[1][ray], cell[2][ray]}; }
  vec3 pointOf(int ray) const { return {point[0][ray], point[1][ray], point[2][ray]}; }
};

/// Up to `kBundlePackets` packets, which share the walk to each instance and down its tree while they stay close.
using Bundle = std::span<Packet>;

/// The outward normal of `Packet::face`, in the model's axes.
inline ivec3 normalOfFace(int face) {
  constexpr ivec3 kNormals[] = {{-1, 0, 0}, {1, 0, 0}, {0, -1, 0}, {0, 1, 0}, {0, 0, -1}, {0, 0, 1}};
  return kNormals[face];
}

/// Where a ray starts to count. It is above zero, so that a cell that ends at the ray's origin is behind it.
inline constexpr float kJustAhead = 1e-30f;

/// The longest reach.
inline constexpr float kFarthest = 1e12f;

/// Two instances' hits count as one place when their distances differ by less than this share.
inline constexpr float kCoincidence = 0x1p-17f;

enum class Glass { Stops, Passes };
enum class Search { Nearest, Any };

/// Sets the rays from a view's eye through a tile's pixels, the first of which is `corner`.
void aimFromEye(const Pinhole& view, ivec2 corner, Bundle bundle);

/// Finds each ray's first voxel. A ray that starts inside one hits it at once.
void findNearest(const Scene& scene, const Detail& detail, Glass glass, Bundle bundle);

/// The same, for rays from a view's eye through one tile.
void findNearest(const Scene& scene, const Detail& detail, Glass glass, std::span<const TileEntry> tile, Bundle bundle);

/// Finds out only whether each ray hits anything but glass.
void findAny(const Scene& scene, const Detail& detail, Bundle bundle);

/// Traces only a packet's first ray, which is several times as quick for rays that go every way. The others are idle.
/// A search for anything returns whether it passed any glass.
bool findAlone(const Scene& scene, const Detail& detail, Search search, Glass glass, Packet& packet);

}  // namespace aleph::voxel
