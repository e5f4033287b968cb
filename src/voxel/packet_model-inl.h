// A packet's rays in one model's cells: the way in, and the way of their hits back out.
#if defined(ALEPH_VOXEL_PACKET_MODEL) == defined(HWY_TARGET_TOGGLE)
#ifdef ALEPH_VOXEL_PACKET_MODEL
#undef ALEPH_VOXEL_PACKET_MODEL
#else
#define ALEPH_VOXEL_PACKET_MODEL
#endif

#include "voxel/packet_bounds-inl.h"

HWY_BEFORE_NAMESPACE();
namespace aleph::voxel::HWY_NAMESPACE {

/// One level of an instance.
struct Target {
  Tree tree;
  mat3 rows;      ///< Of the matrix that takes metres to its cells.
  vec3 corner;    ///< Where its point zero is.
  Box box;        ///< In its cells, which are cut off there.
  int32_t found;  ///< As `Packet::found`.
  int32_t rank;
  const Material* passable;  ///< Rays pass the voxels that are glass in this palette. It may be null.
  bool countsSteps;
};

HWY_INLINE Target targetOf(const Scene& scene, const Detail& detail, Glass glass, uint32_t slot) {
  const InstanceRecord& record = scene.records()[slot];
  const Model& model = scene.modelOf(record);
  const int level = scene.levelOf(record, detail);
  const float scale = 1 / static_cast<float>(1 << level);  // A power of two, so no distance changes.
  return {.tree = model.tree(level),
          .rows = mat3(record.rowX, record.rowY, record.rowZ) * scale,
          .corner = record.corner,
          .box = {vec3(model.low()) * scale, vec3(model.high()) * scale},
          .found = static_cast<int32_t>(slot << Packet::kLevelBits | level),
          .rank = record.rank,
          .passable = glass == Glass::Passes && record.glazing != Glazing::None ? scene.paletteOf(record) : nullptr,
          .countsSteps = detail.countsSteps};
}

/// How far a hit in a target may be. Of two whose faces coincide, the one of higher rank wins.
HWY_INLINE Floats reachIn(const Target& target, const Packet& packet, int part) {
  const auto isFirst = load(packet.found, part) == all(Packet::kNothing);
  const Mask wins = hn::RebindMask(kFloats, hn::Or(isFirst, load(packet.rank, part) < all(target.rank)));
  return load(packet.distance, part) * choose(wins, all(1 + kCoincidence), all(1 - kCoincidence));
}

/// `dot(row, vector)`
HWY_INLINE Floats dot(vec3 row, const Floats (&vector)[3]) {
  return hn::MulAdd(all(row.x), vector[0], hn::MulAdd(all(row.y), vector[1], all(row.z) * vector[2]));
}

/// XOR with a mirror takes a child's number from the stored order to the order in which rays meet them, and back.
inline bool isMirrored(uint32_t mirror, int axis) { return (mirror >> 2 * axis & 1) != 0; }

/// A leaf's voxels that follow each other along X. A ray meets a twig's runs in the order of their numbers.
struct Run {
  static constexpr int32_t kNone = 1 << 14;

  /// From the mirrored numbers of its leaf and of its first and last voxels.
  static int32_t numberOf(uint32_t leaf, uint32_t first, uint32_t last) {
    return static_cast<int32_t>(leaf << 8 | first << 2 | (last & 3));
  }

  static HWY_INLINE Mask exists(Ints number) { return hn::RebindMask(kFloats, number < all(kNone)); }

  /// From the twig's corner to the first voxel.
  static HWY_INLINE Floats startOf(Ints number, int axis) {
    const Ints place = hn::ShiftRightSame(number, 2 * axis);
    return hn::ConvertTo(kFloats, (hn::ShiftRight<6>(place) & all(12)) | (hn::ShiftRight<2>(place) & all(3)));
  }

  /// From the first voxel to the last.
  static HWY_INLINE Floats extentOf(Ints number) {
    return hn::ConvertTo(kFloats, (number & all(3)) - (hn::ShiftRight<2>(number) & all(3)));
  }
};

/// Where rays meet their runs, still mirrored.
struct Strike {
  Mask met;
  Floats distance;
  Ints face;
  Floats cell[3], point[3];
};

/// Each axis along which a ray falls is negated, so that it rises along all three.
struct MirroredRays {
  Crossing crossing[kParts][3];
  Span extent[kParts];  ///< It leaves at `Packet::kIdle` for a ray that takes no part, or no longer.
  Floats origin[3][kParts];
  Floats speed[3][kParts];
  Floats reach[kParts];
  uint32_t falling[3];  ///< A bit for each ray.
  uint32_t waiting;     ///< The rays that meet the box and have not been traced.

  /// Returns whether any ray meets the box within its reach.
  HWY_INLINE bool enter(const Target& target, const Packet& packet) {
    waiting = falling[0] = falling[1] = falling[2] = 0;
    ALEPH_FOR_EACH_PART(part) {
      Floats fromCorner[3], direction[3];
      ALEPH_FOR_EACH_AXIS(axis) {
        fromCorner[axis] = load(packet.origin[axis], part) - all(target.corner[axis]);
        direction[axis] = load(packet.direction[axis], part);
      }
      Span span{all(kJustAhead), reachIn(target, packet, part)};
      ALEPH_FOR_EACH_AXIS(axis) {
        const Floats from = dot(target.rows[axis], fromCorner), along = dot(target.rows[axis], direction);
        const Mask mirrored = falls(along);
        falling[axis] |= bitsOf(mirrored, part);
        origin[axis][part] = choose(mirrored, hn::Neg(from), from);
        speed[axis][part] = hn::Abs(along);
        const Crossing own = crossing[part][axis] = Crossing::from(origin[axis][part], slownessOf(along));
        const float low = target.box.low[axis], high = target.box.high[axis];
        span =
            span & Span{own.at(choose(mirrored, all(-high), all(low))), own.at(choose(mirrored, all(-low), all(high)))};
      }
      extent[part].enter = span.enter;
      reach[part] = span.leave;
      waiting |= bitsOf(span.exists(), part);
    }
    return waiting != 0;
  }

  /// Of the first waiting ray.
  uint32_t firstMirror() const {
    uint32_t mirror = 0;
    ALEPH_FOR_EACH_AXIS(axis) mirror |= 3 * (falling[axis] >> std::countr_zero(waiting) & 1) << 2 * axis;
    return mirror;
  }

  /// Lets the waiting rays of one octant take part. Returns whether there are any.
  HWY_INLINE bool takeOctant(uint32_t mirror) {
    uint32_t chosen = waiting;
    ALEPH_FOR_EACH_AXIS(axis) chosen &= isMirrored(mirror, axis) ? falling[axis] : ~falling[axis];
    waiting ^= chosen;
    ALEPH_FOR_EACH_PART(part) extent[part].leave = choose(maskOfBits(chosen, part), reach[part], all(Packet::kIdle));
    return chosen != 0;
  }

  HWY_INLINE Mask searches(int part) const { return hn::Ge(extent[part].leave, all(0.0f)); }

  HWY_INLINE Floats measure(int index, int part) const {
    if (index < Beam::Slowness) return origin[index][part];
    if (index < Beam::Near) return crossing[part][index - Beam::Slowness].slowness;
    return index == Beam::Near ? extent[part].enter : extent[part].leave;
  }

  HWY_INLINE Strike strike(const Target& target, uint32_t mirror, vec3 twigCorner, Ints run, int part) const {
    Strike strike{.met = Run::exists(run), .distance = all(-geometry::kInfinity), .face = all(0)};
    ALEPH_FOR_EACH_AXIS(axis) {
      strike.cell[axis] = Run::startOf(run, axis) + all(twigCorner[axis]);
      // The face is on the plane that the ray crossed last, of the run's and the box's.
      const float boxStart = isMirrored(mirror, axis) ? -target.box.high[axis] : target.box.low[axis];
      const Floats entry = crossing[part][axis].at(hn::Max(strike.cell[axis], all(boxStart)));
      strike.face = choose(entry > strike.distance, all(2 * axis + (isMirrored(mirror, axis) ? 1 : 0)), strike.face);
      strike.distance = hn::Max(strike.distance, entry);
    }
    strike.distance = hn::Max(strike.distance, all(kJustAhead));
    ALEPH_FOR_EACH_AXIS(axis) strike.point[axis] = hn::MulAdd(speed[axis][part], strike.distance, origin[axis][part]);
    // The cell is the one of the run that is nearest to the point.
    strike.cell[0] = hn::Clamp(hn::Floor(strike.point[0]), strike.cell[0], strike.cell[0] + Run::extentOf(run));
    return strike;
  }

  /// Writes down the strikes that are in reach. No ray that has struck anything searches further in this tree.
  HWY_INLINE void record(const Target& target, uint32_t mirror, uint32_t twig, const Strike& strike, Search search,
                         Packet& packet, int part) {
    const Mask hit = hn::And(strike.met, strike.distance <= extent[part].leave);
    extent[part].leave = choose(strike.met, all(Packet::kIdle), extent[part].leave);
    storeIf(hit, all(target.found), packet.found, part);
    storeIf(hit, search == Search::Any ? all(Packet::kIdle) : strike.distance, packet.distance, part);
    if (search == Search::Any) return;

    storeIf(hit, all(target.rank), packet.rank, part);
    storeIf(hit, all(static_cast<int32_t>(twig)), packet.twig, part);
    storeIf(hit, strike.face, packet.face, part);
    ALEPH_FOR_EACH_AXIS(axis) {
      const bool negated = isMirrored(mirror, axis);
      storeIf(hit, strike.point[axis] * all(negated ? -1.0f : 1.0f), packet.point[axis], part);
      // cell = negated ? -1 - cell : cell
      storeIf(hit, hn::ConvertTo(kInts, strike.cell[axis]) ^ all(negated ? -1 : 0), packet.cell[axis], part);
    }
  }
};

}  // namespace aleph::voxel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
