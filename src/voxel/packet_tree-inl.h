// A packet's walk through one 64-tree, without gathers. Highway includes this once for each instruction set.
//
// The rays all run into one octant, and are mirrored so that they rise along every axis: children are then met in the
// order of their bits. At each node the packet is treated as one beam, which rules out most children at once. Only
// the rest are tested against each ray.
#if defined(ALEPH_VOXEL_PACKET_TREE) == defined(HWY_TARGET_TOGGLE)
#ifdef ALEPH_VOXEL_PACKET_TREE
#undef ALEPH_VOXEL_PACKET_TREE
#else
#define ALEPH_VOXEL_PACKET_TREE
#endif

#include <hwy/cache_control.h>

#include "voxel/packet_lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace aleph::voxel::HWY_NAMESPACE {

enum class Search { Nearest, Any };

/// Rays in a tree's cells, with each falling axis negated.
struct MirroredRays {
  Floats origin[3][kParts];
  Floats slowness[3][kParts];  ///< Distance along the ray for each cell crossed.
  Floats near[kParts];
  Floats far[kParts];  ///< Drawn in to each hit. `Packet::kIdle` for a ray that takes no part, or no longer.
  Ints voxel[kParts];  ///< `Packet::kNothing`, or the twig that was hit and, in six low bits, the leaf's child.
  Ints steps[kParts];
  uint32_t mirror = 0;  ///< XOR with this takes a child's number from the mirrored order to the stored one, and back.

  bool falls(int axis) const { return (mirror >> 2 * axis & 1) != 0; }
};

/// The distances at which each ray crosses the five planes that bound a node's children along each axis.
struct Planes {
  Floats at[3][5][kParts];

  HWY_INLINE Planes(const MirroredRays& rays, vec3 corner, float childSide) {
    ALEPH_FOR_EACH_AXIS(axis) {
      HWY_UNROLL(5) for (int plane = 0; plane < 5; ++plane) {
        // The plane's place is exact, so neighbouring nodes agree on the distance and no ray slips between them.
        const Floats place = hn::Add(all(corner[axis]), all(childSide * static_cast<float>(plane)));
        ALEPH_FOR_EACH_PART(part) {
          at[axis][plane][part] = hn::Mul(hn::Sub(place, rays.origin[axis][part]), rays.slowness[axis][part]);
        }
      }
    }
  }

  HWY_INLINE Floats enter(ivec3 child, int part, Floats near) const {
    return max4(at[0][child.x][part], at[1][child.y][part], at[2][child.z][part], near);
  }
  HWY_INLINE Floats leave(ivec3 child, int part, Floats far) const {
    return min4(at[0][child.x + 1][part], at[1][child.y + 1][part], at[2][child.z + 1][part], far);
  }
};

/// Intervals that hold all the rays.
class Beam {
 public:
  HWY_INLINE explicit Beam(const MirroredRays& rays) {
    const auto takesPart = [&](int part) HWY_ATTR { return hn::Ge(rays.far[part], all(0.0f)); };
    Extremes extremes;
    ALEPH_FOR_EACH_AXIS(axis) {
      extremes.add(axis, rays.origin[axis], takesPart);
      extremes.add(3 + axis, rays.slowness[axis], takesPart);
    }
    extremes.add(6, rays.near, takesPart);
    extremes.add(7, rays.far, takesPart);
    extremes.reduce();
    ALEPH_FOR_EACH_AXIS(axis) {
      axes_[axis] = {all(extremes.most(axis)), all(extremes.least(axis)), all(extremes.least(3 + axis)),
                     all(extremes.most(3 + axis))};
    }
    near_ = all(extremes.least(6));
    far_ = all(extremes.most(7));
    for (int part = 0; part < kLayerParts; ++part) {
      const Ints child = hn::Xor(hn::Iota(kInts, part * kLanes), all(static_cast<int32_t>(rays.mirror)));
      slabX_[part] = hn::ConvertTo(kFloats, hn::And(child, all(3)));
      slabY_[part] = hn::ConvertTo(kFloats, hn::And(hn::ShiftRight<2>(child), all(3)));
    }
    for (uint32_t z = 0; z < 4; ++z) slabZ_[z] = all(static_cast<float>(z ^ rays.mirror >> 4));
  }

  /// A bit, in stored order, for each child of a node that some ray may touch. A lane stands for a child here.
  HWY_INLINE uint64_t touched(vec3 corner, float childSide) const {
    Span layers[4];
    HWY_UNROLL(4) for (int z = 0; z < 4; ++z) layers[z] = cross(2, slabZ_[z], corner, childSide);
    uint64_t children = 0;
    HWY_UNROLL(4) for (int part = 0; part < kLayerParts; ++part) {
      const Span x = cross(0, slabX_[part], corner, childSide);
      const Span y = cross(1, slabY_[part], corner, childSide);
      const Span column{hn::Max(hn::Max(x.enter, near_), y.enter), hn::Min(hn::Min(x.leave, far_), y.leave)};
      HWY_UNROLL(4) for (int z = 0; z < 4; ++z) {
        const Mask overlap = hn::Le(hn::Max(column.enter, layers[z].enter), hn::Min(column.leave, layers[z].leave));
        children |= hn::BitsFromMask(kFloats, overlap) << (16 * z + part * kLanes);
      }
    }
    return children;
  }

 private:
  static constexpr int kLayerParts = 16 / kLanes;  // Vectors for the 4 × 4 children of one layer.

  struct Axis {
    Floats foremost, hindmost;  // Origins.
    Floats quickest, slowest;
  };
  struct Span {
    Floats enter, leave;
  };

  /// No ray enters the slab before the quickest would from the foremost origin, or leaves it after the slowest would
  /// from the hindmost. These are the steps of `Planes`, so rounding cannot break the bound.
  HWY_INLINE Span cross(int axis, Floats slab, vec3 corner, float childSide) const {
    const Axis& rays = axes_[axis];
    const Floats start = hn::MulAdd(slab, all(childSide), all(corner[axis]));
    const Floats end = hn::Add(start, all(childSide));
    return {hn::Mul(hn::Sub(start, rays.foremost), rays.quickest), hn::Mul(hn::Sub(end, rays.hindmost), rays.slowest)};
  }

  Axis axes_[3];
  Floats near_, far_;
  Floats slabX_[kLayerParts], slabY_[kLayerParts], slabZ_[4];  // Each child's place, mirrored.
};

/// Moves each bit `child` to `child ^ mirror`.
class MaskMirror {
 public:
  explicit MaskMirror(uint32_t mirror) {
    constexpr uint64_t kLowHalves[] = {0x5555555555555555, 0x3333333333333333, 0x0f0f0f0f0f0f0f0f,
                                       0x00ff00ff00ff00ff, 0x0000ffff0000ffff, 0x00000000ffffffff};
    HWY_UNROLL(6) for (int bit = 0; bit < 6; ++bit) swapped_[bit] = kLowHalves[bit] * (mirror >> bit & 1);
  }

  HWY_INLINE uint64_t operator()(uint64_t mask) const {
    HWY_UNROLL(6) for (int bit = 0; bit < 6; ++bit) {
      const uint64_t differing = (mask ^ mask >> (1 << bit)) & swapped_[bit];
      mask ^= differing | differing << (1 << bit);
    }
    return mask;
  }

 private:
  uint64_t swapped_[6];
};

template <Search kSearch>
class TreeWalk {
 public:
  /// Rays pass the voxels that are glass in `passable`, a palette that may be null.
  HWY_INLINE TreeWalk(const Tree& tree, const Material* passable, MirroredRays& rays)
      : rays_(rays), beam_(rays), mirrored_(rays.mirror), tree_(tree), passable_(passable) {}

  HWY_INLINE void run() {
    const auto childSide = static_cast<float>(1 << tree_.rootShift);
    vec3 corner;
    ALEPH_FOR_EACH_AXIS(axis) corner[axis] = rays_.falls(axis) ? -4 * childSide : 0;
    visit(tree_.root, corner, childSide);
  }

 private:
  /// Returns whether all the rays are done.
  HWY_INLINE bool visit(uint32_t node, vec3 corner, float childSide) {
    const uint64_t candidates = tree_.maskOf(node) & beam_.touched(corner, childSide);
    if (candidates == 0) return false;
    return childSide == kLeafSide ? visitChildren<true>(node, candidates, corner, kLeafSide)
                                  : visitChildren<false>(node, candidates, corner, childSide);
  }

  template <bool kIsTwig>
  HWY_NOINLINE bool visitChildren(uint32_t node, uint64_t candidates, vec3 corner, float childSide) {
    for (int line = 0; line < 3; ++line) hwy::Prefetch(tree_.words + tree_.firstChildOf(node) + 16 * line);
    const Planes planes(rays_, corner, childSide);
    for (uint64_t rest = mirrored_(candidates); rest != 0; rest &= rest - 1) {
      const uint32_t child = std::countr_zero(rest);
      if (!anyEnters(planes, placeOf(child))) continue;
      const vec3 childCorner = corner + vec3(placeOf(child)) * childSide;
      if constexpr (kIsTwig) {
        if (visitLeaf(node, tree_.leafIn(node, child ^ rays_.mirror), childCorner)) return true;
      } else {
        if (visit(tree_.nodeIn(node, child ^ rays_.mirror), childCorner, childSide / 4)) return true;
      }
    }
    return false;
  }

  HWY_INLINE bool anyEnters(const Planes& planes, ivec3 child) {
    Mask entering = noRays();
    ALEPH_FOR_EACH_PART(part) {
      const Mask enters =
          hn::Le(planes.enter(child, part, rays_.near[part]), planes.leave(child, part, rays_.far[part]));
      rays_.steps[part] = choose(enters, hn::Add(rays_.steps[part], all(1)), rays_.steps[part]);
      entering = hn::Or(entering, enters);
    }
    return any(entering);
  }

  /// Tests every candidate against every ray, in any order: that is quicker than a branch for each.
  HWY_INLINE bool visitLeaf(uint32_t twig, uint32_t leaf, vec3 corner) {
    constexpr int kWorthTheBeam = 6;  // Fewer voxels are tested sooner than they are ruled out.
    uint64_t candidates = tree_.maskOf(leaf);
    if (std::popcount(candidates) > kWorthTheBeam) candidates &= beam_.touched(corner, 1);
    if (HWY_UNLIKELY(passable_)) candidates = withoutGlass(twig, leaf, candidates);
    if (candidates == 0) return false;

    const Planes planes(rays_, corner, 1);
    Floats nearest[kParts];
    Ints voxel[kParts];
    ALEPH_FOR_EACH_PART(part) {
      nearest[part] = rays_.far[part];
      voxel[part] = rays_.voxel[part];
    }
    for (; candidates != 0; candidates &= candidates - 1) {
      const uint32_t child = std::countr_zero(candidates);
      const ivec3 place = placeOf(child ^ rays_.mirror);
      ALEPH_FOR_EACH_PART(part) {
        // if (enter <= min(leave, nearest)) { nearest = enter; voxel = this one; }
        const Floats enter = planes.enter(place, part, rays_.near[part]);
        const Mask inside = hn::Le(enter, planes.leave(place, part, rays_.far[part]));
        if constexpr (kSearch == Search::Nearest) {
          const Mask closer = hn::And(inside, hn::Lt(enter, nearest[part]));
          voxel[part] = choose(closer, all(static_cast<int32_t>(twig << 6 | child)), voxel[part]);
          nearest[part] = hn::MaskedMinOr(nearest[part], inside, nearest[part], enter);
        } else {
          voxel[part] = choose(inside, all(0), voxel[part]);
          nearest[part] = choose(inside, all(Packet::kIdle), nearest[part]);
        }
      }
    }
    Mask searching = noRays();
    ALEPH_FOR_EACH_PART(part) {
      rays_.far[part] = nearest[part];
      rays_.voxel[part] = voxel[part];
      // Leaves come front to back, so a ray that has hit anything in this tree is done with it.
      const Mask hasNothing = hn::RebindMask(kFloats, hn::Lt(voxel[part], all(0)));
      searching = hn::Or(searching, hn::And(hasNothing, hn::Ge(nearest[part], all(0.0f))));
    }
    return !any(searching);
  }

  HWY_NOINLINE uint64_t withoutGlass(uint32_t twig, uint32_t leaf, uint64_t candidates) const {
    const uint32_t before = tree_.voxelsBefore(twig, leaf);
    for (uint64_t rest = candidates; rest != 0; rest &= rest - 1) {
      const uint32_t child = std::countr_zero(rest);
      const MaterialIndex material = tree_.materialIn(twig, before + rankOf(tree_.maskOf(leaf), child));
      if (passable_[material].isSeeThrough()) candidates ^= uint64_t{1} << child;
    }
    return candidates;
  }

  MirroredRays& rays_;
  const Beam beam_;
  const MaskMirror mirrored_;
  const Tree tree_;
  const Material* passable_;
};

}  // namespace aleph::voxel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
