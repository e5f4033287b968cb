// Takes a packet to the instances that it may hit, and into each one's tree.
#include "voxel/packet.h"

#include "core/simd_targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "voxel/packet.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "voxel/packet_tree-inl.h"

HWY_BEFORE_NAMESPACE();
namespace aleph::voxel::HWY_NAMESPACE {
namespace {

/// Rays in the cells of one level of a model, cut to the model's box.
struct ModelRays {
  Floats origin[3][kParts];
  Floats direction[3][kParts];
  Floats slowness[3][kParts];
  Floats near[kParts];
  Floats far[kParts];
  vec3 low;
  vec3 high;
};

/// `dot(row, (x, y, z))`
HWY_INLINE Floats dot(vec3 row, const Floats (&vector)[3]) {
  return hn::MulAdd(all(row.x), vector[0], hn::MulAdd(all(row.y), vector[1], hn::Mul(all(row.z), vector[2])));
}

HWY_INLINE Mask falls(Floats direction) { return hn::Lt(direction, all(0.0f)); }

/// Holds all of a packet's rays, whichever ways they go: at a distance t, each is between `least origin + t * least
/// direction` and `greatest origin + t * greatest direction`.
class Funnel {
 public:
  HWY_INLINE explicit Funnel(const Packet& packet) {
    const auto takesPart = [&](int part) HWY_ATTR { return hn::Ge(load(packet.distance, part), all(0.0f)); };
    Extremes extremes;
    HWY_UNROLL(8) for (int index = 0; index < 8; ++index) {
      const PerRay<float>& source = index < 3   ? packet.origin[index]
                                    : index < 6 ? packet.direction[index - 3]
                                                : packet.distance;
      Floats values[kParts];
      ALEPH_FOR_EACH_PART(part) values[part] = load(source, part);
      extremes.add(index, values, takesPart);
    }
    extremes.reduce();
    ALEPH_FOR_EACH_AXIS(axis) {
      lowSide_[axis] = {extremes.least(axis), extremes.least(3 + axis)};
      highSide_[axis] = {extremes.most(axis), -extremes.most(3 + axis)};
    }
    reach_ = extremes.most(6);
  }

  bool isEmpty() const { return reach_ < 0; }

  /// A bit for each child that it touches, and how soon it does. A lane stands for a child here.
  HWY_INLINE uint32_t touched(const WideTree::Node& node, PerRay<float>& entries) const {
    static_assert(WideTree::kChildren == kPacketRays);
    uint64_t children = 0;
    ALEPH_FOR_EACH_PART(part) {
      Floats enter = all(0.0f), leave = all(reach_);
      ALEPH_FOR_EACH_AXIS(axis) {
        lowSide_[axis].limit(hn::Load(kFloats, &node.high[axis][part * kLanes]) - all(lowSide_[axis].origin), enter,
                             leave);
        highSide_[axis].limit(all(highSide_[axis].origin) - hn::Load(kFloats, &node.low[axis][part * kLanes]), enter,
                              leave);
      }
      store(enter, entries, part);
      children |= hn::BitsFromMask(kFloats, hn::Le(enter, leave * all(1 + 4 * kCoincidence))) << part * kLanes;
    }
    return static_cast<uint32_t>(children);
  }

 private:
  struct Side {
    float origin = 0;
    float perMetre = 0;

    Side() = default;
    Side(float start, float inward) : origin(start), perMetre(1 / (std::abs(inward) < 1e-20f ? 1e-20f : inward)) {}

    /// The side stays short of a box's far face while `t * inward <= room`.
    HWY_INLINE void limit(Floats room, Floats& enter, Floats& leave) const {
      const Floats crossing = room * all(perMetre);
      const Mask closes = hn::Gt(all(perMetre), all(0.0f));
      leave = hn::MaskedMinOr(leave, closes, leave, crossing);
      enter = hn::MaskedMaxOr(enter, hn::Not(closes), enter, crossing);
    }
  };

  Side lowSide_[3], highSide_[3];
  float reach_;
};

template <Search kSearch>
class SceneWalk {
 public:
  SceneWalk(const Scene& scene, const Detail& detail, Glass glass, Packet& packet)
      : scene_(scene), detail_(detail), glass_(glass), packet_(packet) {
    packet.found.fill(Packet::kNothing);
    packet.steps.fill(0);
  }

  void throughList(std::span<const TileEntry> list) {
    for (const TileEntry entry : list) {
      Mask reaching = noRays();
      ALEPH_FOR_EACH_PART(part) reaching = hn::Or(reaching, hn::Le(all(entry.depth), load(packet_.distance, part)));
      if (!any(reaching)) return;
      visitInstance(entry.instance);
    }
  }

  void throughHierarchies() {
    ALEPH_FOR_EACH_AXIS(axis) {
      ALEPH_FOR_EACH_PART(part) {
        const Floats direction = load(packet_.direction[axis], part);
        inverse_[axis][part] = choose(falls(direction), hn::Neg(slowness(direction)), slowness(direction));
      }
    }
    const Funnel funnel(packet_);
    if (funnel.isEmpty()) return;
    for (size_t set = 0; set < scene_.sets.size(); ++set) {
      if (!scene_.sets[set]->wideHierarchy().nodes.empty() && visitNode(funnel, set, 0)) return;
    }
  }

 private:
  /// Returns whether all the rays are done.
  bool visitNode(const Funnel& funnel, size_t set, int32_t index) {
    const WideTree::Node& node = scene_.sets[set]->wideHierarchy().nodes[index];
    PerRay<float> entries;
    uint32_t met = 0;
    for (uint32_t rest = funnel.touched(node, entries); rest != 0; rest &= rest - 1) {
      met |= uint32_t{anyMeets(node.boxOf(std::countr_zero(rest)))} << std::countr_zero(rest);
    }
    while (met != 0) {
      int nearest = std::countr_zero(met);
      for (uint32_t rest = met & (met - 1); rest != 0; rest &= rest - 1) {
        nearest = entries[std::countr_zero(rest)] < entries[nearest] ? std::countr_zero(rest) : nearest;
      }
      met ^= 1u << nearest;
      const int32_t child = node.child[nearest];
      if (kSearch == Search::Nearest && child >= 0 && !anyMeets(node.boxOf(nearest))) continue;
      if (child < 0 ? visitInstance(InstanceId::of(set, ~child)) : visitNode(funnel, set, child)) return true;
    }
    return false;
  }

  HWY_INLINE bool anyMeets(const Box& box) const {
    Mask meeting = noRays();
    ALEPH_FOR_EACH_PART(part) {
      Floats enter = all(0.0f);
      Floats leave = load(packet_.distance, part);
      ALEPH_FOR_EACH_AXIS(axis) {
        const Floats origin = load(packet_.origin[axis], part);
        const Floats toLow = hn::Mul(hn::Sub(all(box.low[axis]), origin), inverse_[axis][part]);
        const Floats toHigh = hn::Mul(hn::Sub(all(box.high[axis]), origin), inverse_[axis][part]);
        enter = hn::Max(enter, hn::Min(toLow, toHigh));
        leave = hn::Min(leave, hn::Max(toLow, toHigh));
      }
      meeting = hn::Or(meeting, hn::Le(enter, hn::Mul(leave, all(1 + 2 * kCoincidence))));
    }
    return any(meeting);
  }

  /// How far a hit in this instance may be. Of two instances whose faces coincide, the later one wins.
  HWY_INLINE Floats reachFor(InstanceId id, int part) const {
    if constexpr (kSearch == Search::Any) return load(packet_.distance, part);
    const auto wins = hn::Lt(load(packet_.found, part), all(static_cast<int32_t>(id.bits << Packet::kLevelBits)));
    const Floats share = choose(hn::RebindMask(kFloats, wins), all(1 + kCoincidence), all(1 - kCoincidence));
    return hn::Mul(load(packet_.distance, part), share);
  }

  /// Takes the rays into the model's finest cells. Returns whether any meets its box.
  HWY_INLINE bool enterModel(InstanceId id, const Placement& placement, ModelRays& rays) const {
    const vec3 rows[] = {placement.rowX, placement.rowY, placement.rowZ};
    Mask meeting = noRays();
    ALEPH_FOR_EACH_PART(part) {
      Floats fromCorner[3], direction[3];
      ALEPH_FOR_EACH_AXIS(axis) {
        fromCorner[axis] = hn::Sub(load(packet_.origin[axis], part), all(placement.corner[axis]));
        direction[axis] = load(packet_.direction[axis], part);
      }
      Floats near = all(kJustAhead);
      Floats far = reachFor(id, part);
      ALEPH_FOR_EACH_AXIS(axis) {
        const Floats origin = rays.origin[axis][part] = dot(rows[axis], fromCorner);
        const Floats along = rays.direction[axis][part] = dot(rows[axis], direction);
        const Floats slow = rays.slowness[axis][part] = slowness(along);
        const Floats inverse = choose(falls(along), hn::Neg(slow), slow);
        const Floats toLow = hn::Mul(hn::Sub(all(rays.low[axis]), origin), inverse);
        const Floats toHigh = hn::Mul(hn::Sub(all(rays.high[axis]), origin), inverse);
        near = hn::Max(near, hn::Min(toLow, toHigh));
        far = hn::Min(far, hn::Max(toLow, toHigh));
      }
      rays.near[part] = near;
      rays.far[part] = far;
      meeting = hn::Or(meeting, hn::Le(near, far));
    }
    return any(meeting);
  }

  /// Returns whether all the rays are done.
  HWY_INLINE bool visitInstance(InstanceId id) {
    const InstanceSet& set = *scene_.sets[id.set()];
    const Placement& placement = set.placements()[id.index()];
    const Model& model = set.modelOf(placement);
    ModelRays rays;
    rays.low = model.low();
    rays.high = model.high();
    if (!enterModel(id, placement, rays)) return false;

    const int level = set.levelOf(placement, detail_);
    const bool passGlass = glass_ == Glass::Passes && placement.hasGlass != 0;
    const auto found = static_cast<int32_t>(id.bits << Packet::kLevelBits | level);
    traceByOctant(model.tree(level), level, passGlass ? &set.materials()[placement.firstMaterial] : nullptr, found,
                  rays);
    if constexpr (kSearch == Search::Nearest) return false;
    Mask searching = noRays();
    ALEPH_FOR_EACH_PART(part) searching = hn::Or(searching, hn::Ge(load(packet_.distance, part), all(0.0f)));
    return !any(searching);
  }

  /// Nearly always there is one octant. Rays that part ways are traced one octant after another.
  HWY_INLINE void traceByOctant(const Tree& tree, int level, const Material* passable, int32_t found,
                                const ModelRays& rays) {
    uint64_t waiting = 0;
    uint64_t falling[3] = {};
    ALEPH_FOR_EACH_PART(part) {
      waiting |= hn::BitsFromMask(kFloats, hn::Le(rays.near[part], rays.far[part])) << part * kLanes;
      ALEPH_FOR_EACH_AXIS(axis) {
        falling[axis] |= hn::BitsFromMask(kFloats, falls(rays.direction[axis][part])) << part * kLanes;
      }
    }
    const auto cellSide = static_cast<float>(1 << level);
    while (waiting != 0) {
      MirroredRays mirrored;
      const int first = std::countr_zero(waiting);
      uint64_t together = waiting;
      ALEPH_FOR_EACH_AXIS(axis) {
        const uint64_t fall = falling[axis] >> first & 1;
        together &= falling[axis] ^ (fall - 1);
        mirrored.mirror |= static_cast<uint32_t>(3 * fall) << 2 * axis;
      }
      waiting ^= together;
      mirror(rays, together, cellSide, mirrored);
      TreeWalk<kSearch>(tree, passable, mirrored).run();
      ALEPH_FOR_EACH_PART(part) record(rays, mirrored, cellSide, found, part);
    }
  }

  /// Also scales to the level's cells. That is by a power of two, so no distance changes.
  static HWY_INLINE void mirror(const ModelRays& rays, uint64_t chosen, float cellSide, MirroredRays& mirrored) {
    ALEPH_FOR_EACH_PART(part) {
      ALEPH_FOR_EACH_AXIS(axis) {
        const float scale = static_cast<float>(1 - 2 * static_cast<int>(mirrored.falls(axis))) / cellSide;
        mirrored.origin[axis][part] = hn::Mul(rays.origin[axis][part], all(scale));
        mirrored.slowness[axis][part] = hn::Mul(rays.slowness[axis][part], all(cellSide));
      }
      mirrored.near[part] = rays.near[part];
      mirrored.far[part] = choose(maskOfBits(chosen, part), rays.far[part], all(Packet::kIdle));
      mirrored.voxel[part] = all(Packet::kNothing);
      mirrored.steps[part] = all(0);
    }
  }

  HWY_INLINE void record(const ModelRays& rays, const MirroredRays& mirrored, float cellSide, int32_t found, int part) {
    store(hn::Add(load(packet_.steps, part), mirrored.steps[part]), packet_.steps, part);
    const Mask hit = hn::RebindMask(kFloats, hn::Ge(mirrored.voxel[part], all(0)));
    storeIf(hit, all(found), packet_.found, part);
    storeIf(hit, mirrored.far[part], packet_.distance, part);
    if (kSearch == Search::Any || !any(hit)) return;

    storeIf(hit, hn::ShiftRight<6>(mirrored.voxel[part]), packet_.twig, part);
    Floats latest = all(-geometry::kInfinity);
    Ints face = all(0);
    ALEPH_FOR_EACH_AXIS(axis) {
      const Floats origin = rays.origin[axis][part];
      const Floats point = hn::MulAdd(rays.direction[axis][part], mirrored.far[part], origin);
      const Floats inCells = hn::Mul(point, all(1 / cellSide));
      // The walk kept only the cell's place in its leaf. The cell is the nearest one to the point with that place.
      const Floats inLeaf = hn::ConvertTo(kFloats, hn::And(hn::ShiftRightSame(mirrored.voxel[part], 2 * axis), all(3)));
      const Floats leaf = hn::Floor(hn::Mul(hn::Add(hn::Sub(inCells, inLeaf), all(1.5f)), all(0.25f)));
      const Floats cell = hn::MulAdd(leaf, all(4.0f), inLeaf);
      storeIf(hit, inCells, packet_.point[axis], part);
      storeIf(hit, hn::ConvertTo(kInts, cell), packet_.cell[axis], part);

      // The face is on the plane that the ray crossed last, of the cell's and the box's.
      const Floats toPlane =
          mirrored.falls(axis)
              ? hn::Sub(origin, hn::Min(hn::MulAdd(cell, all(cellSide), all(cellSide)), all(rays.high[axis])))
              : hn::Sub(hn::Max(hn::Mul(cell, all(cellSide)), all(rays.low[axis])), origin);
      const Floats crossing = hn::Mul(toPlane, rays.slowness[axis][part]);
      face = choose(hn::Gt(crossing, latest), all(2 * axis + (mirrored.falls(axis) ? 1 : 0)), face);
      latest = hn::Max(latest, crossing);
    }
    storeIf(hit, face, packet_.face, part);
  }

  const Scene& scene_;
  const Detail& detail_;
  Glass glass_;
  Packet& packet_;
  Floats inverse_[3][kParts];  // Of the directions in the world.
};

}  // namespace

void nearestInList(const Scene& scene, const Detail& detail, Glass glass, std::span<const TileEntry> tile,
                   Packet& packet) {
  SceneWalk<Search::Nearest>(scene, detail, glass, packet).throughList(tile);
}

void nearestInScene(const Scene& scene, const Detail& detail, Glass glass, Packet& packet) {
  SceneWalk<Search::Nearest>(scene, detail, glass, packet).throughHierarchies();
}

void anyInScene(const Scene& scene, const Detail& detail, Packet& packet) {
  SceneWalk<Search::Any>(scene, detail, Glass::Passes, packet).throughHierarchies();
}

}  // namespace aleph::voxel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace aleph::voxel {

HWY_EXPORT(nearestInList);
HWY_EXPORT(nearestInScene);
HWY_EXPORT(anyInScene);

void findNearest(const Scene& scene, const Detail& detail, Glass glass, Packet& packet) {
  HWY_DYNAMIC_DISPATCH(nearestInScene)(scene, detail, glass, packet);
}

void findNearest(const Scene& scene, const Detail& detail, Glass glass, std::span<const TileEntry> tile,
                 Packet& packet) {
  HWY_DYNAMIC_DISPATCH(nearestInList)(scene, detail, glass, tile, packet);
}

void findAny(const Scene& scene, const Detail& detail, Packet& packet) {
  HWY_DYNAMIC_DISPATCH(anyInScene)(scene, detail, packet);
}

}  // namespace aleph::voxel
#endif
