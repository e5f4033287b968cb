// One ray's way down a tree, from cell to cell. It is mirrored so that it rises along every axis. voxel_tree.wgsl walks
// alike.
#if defined(ALEPH_VOXEL_LONE_TREE) == defined(HWY_TARGET_TOGGLE)
#ifdef ALEPH_VOXEL_LONE_TREE
#undef ALEPH_VOXEL_LONE_TREE
#else
#define ALEPH_VOXEL_LONE_TREE
#endif

#include "voxel/packet_lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace aleph::voxel::HWY_NAMESPACE {

// A lane for each axis, so that nothing branches on which of them a ray follows. The fourth lane never moves.
inline constexpr hn::FixedTag<float, 4> kAxes;
inline constexpr hn::FixedTag<int32_t, 4> kCells;
using Axes = hn::Vec<decltype(kAxes)>;
using Cell = hn::Vec<decltype(kCells)>;

HWY_INLINE Axes each(float value) { return hn::Set(kAxes, value); }
HWY_INLINE Axes axesOf(vec3 vector, float fourth = 0) {
  return hn::Dup128VecFromValues(kAxes, vector.x, vector.y, vector.z, fourth);
}

/// A cell's three numbers in one word, 16 bits apart.
class PackedCell {
 public:
  HWY_INLINE explicit PackedCell(Cell cell) {
    const hn::FixedTag<uint16_t, 4> halves;
    bits_ = hn::GetLane(hn::BitCast(hn::FixedTag<uint64_t, 1>(), hn::DemoteTo(halves, cell)));
  }

  /// As `childOf`. The product lays two bits of each number side by side.
  HWY_INLINE uint32_t childAt(uint32_t shift) const {
    return (bits_ >> shift & 0x3'0003'0003) * 0x1'0004'0010 >> 32 & 63;
  }
  /// The shift of the smallest node that holds both.
  HWY_INLINE uint32_t shiftSharedWith(PackedCell other) const {
    const uint64_t changed = bits_ ^ other.bits_;
    return (std::countl_zero((static_cast<uint32_t>(changed | changed >> 16 | changed >> 32) & 0xffff) | 1) ^ 31) & ~1;
  }
  HWY_INLINE ivec3 unpacked() const { return {bits_ & 0xffff, bits_ >> 16 & 0xffff, bits_ >> 32 & 0xffff}; }

 private:
  uint64_t bits_;
};

/// Takes metres to a model's finest cells.
struct ModelFrame {
  Axes columns[3];
  Axes low, high;  ///< Of its box.
  vec3 corner;

  HWY_INLINE ModelFrame(const InstanceRecord& record, const Model& model)
      : low(axesOf(model.low())), high(axesOf(model.high())), corner(record.corner) {
    ALEPH_FOR_EACH_AXIS(axis) columns[axis] = axesOf({record.rowX[axis], record.rowY[axis], record.rowZ[axis]});
  }

  HWY_INLINE Axes ofVector(vec3 vector) const {
    return columns[0] * each(vector.x) + columns[1] * each(vector.y) + columns[2] * each(vector.z);
  }
  HWY_INLINE Axes ofPoint(vec3 point) const { return ofVector(point - corner); }

  /// Then `Scene::levelOf` would give 0. As a branch, this lets a walk start before the answer is in.
  HWY_INLINE bool isSurelyFinest(const Detail& detail) const {
    const Axes eye = ofPoint(detail.eye);
    const Axes widths = (eye - hn::Clamp(eye, low, high)) * each(detail.voxelAngle);
    return hn::ReduceSum(kAxes, widths * widths) < 3.9f;
  }
};

/// A ray in a tree's cells.
struct Course {
  Axes origin, speed, slowness;
  Axes firstPlane, lastPlane;  ///< Of the model's box.
  Cell mirror;                 ///< XOR with it takes a cell to the stored one, and back.

  HWY_INLINE Course(const ModelFrame& frame, const Tree& tree, int level, const Ray& ray) {
    const Axes scale = hn::BitCast(kAxes, hn::Set(kCells, (127 - level) << 23));  // 2^-level
    const Axes direction = frame.ofVector(ray.direction) * scale;
    const auto falls = direction < each(0);
    const int side = 4 << tree.rootShift;
    const auto mirrored = [&](Axes place)
                              HWY_ATTR { return hn::IfThenElse(falls, each(static_cast<float>(side)) - place, place); };
    mirror = hn::IfThenElseZero(hn::RebindMask(kCells, falls), hn::Set(kCells, side - 1));
    origin = mirrored(frame.ofPoint(ray.origin) * scale + axesOf({}, 0.5f));
    speed = hn::Abs(direction);
    slowness = each(1) / hn::Max(speed, each(0x1p-66f));
    const Axes one = mirrored(frame.low * scale), other = mirrored(frame.high * scale + axesOf({}, 1));
    firstPlane = hn::Min(one, other);
    lastPlane = hn::Max(one, other);
  }

  HWY_INLINE Axes crossing(Axes planes) const { return (planes - origin) * slowness; }
  HWY_INLINE Axes at(Axes distance) const { return origin + speed * distance; }
};

/// The children that a ray could still meet in a node: by the axes along which it falls, and the child that it is in.
inline constexpr auto kChildrenAhead = [] {
  std::array<std::array<uint64_t, 64>, 8> ahead{};
  for (int falls = 0; falls < 8; ++falls) {
    for (int from = 0; from < 64; ++from) {
      uint64_t children = 1;
      for (int axis = 0; axis < 3; ++axis) {
        const int place = from >> 2 * axis & 3;
        const bool isFalling = (falls >> axis & 1) != 0;
        uint64_t row = 0;
        for (int along = isFalling ? 0 : place; along <= (isFalling ? place : 3); ++along)
          row |= uint64_t{1} << (along << 2 * axis);
        children *= row;
      }
      ahead[falls][from] = children;
    }
  }
  return ahead;
}();

/// Only the first of the lanes that are set.
HWY_INLINE auto firstOf(hn::Mask<decltype(kAxes)> lanes) {
  const Cell set = hn::VecFromMask(kCells, hn::RebindMask(kCells, lanes));
  return hn::MaskFromVec(hn::AndNot(hn::ShiftLeftLanes<1>(kCells, set) | hn::ShiftLeftLanes<2>(kCells, set), set));
}

/// Stops at the first voxel that is not glass in `passable`, and returns its twig. `cell` goes along.
HWY_INLINE uint32_t walkCells(const Tree tree, const Material* passable, const Course& course, Cell& cell, float leave,
                              bool& passedGlass) {
  constexpr uint32_t kGroupCorner = 0x2a;
  constexpr uint64_t kGroupBits = 0x00330033;
  const auto& ahead = kChildrenAhead[hn::BitsFromMask(kCells, course.mirror != hn::Zero(kCells))];
  PackedCell stored(cell ^ course.mirror);
  std::array<uint32_t, 7> ancestors;  // By half their shift.
  std::array<uint64_t, 7> masks;
  uint32_t shift = tree.rootShift;
  uint32_t node = ancestors[shift / 2] = tree.root;
  for (uint64_t mask = masks[shift / 2] = tree.maskOf(node);; node = ancestors[shift / 2], mask = masks[shift / 2]) {
    uint32_t child = stored.childAt(shift);
    while (has(mask, child)) {
      if (shift == 0) {
        if (!passable || !passable[tree.materialAt(ancestors[1], stored.unpacked())].isSeeThrough())
          return ancestors[1];
        passedGlass = true;
        break;
      }
      node = tree.firstChildOf(node) + (shift == 2 ? kLeafWords : kNodeWords) * rankOf(mask, child);
      child = stored.childAt(shift -= 2);
      ancestors[shift / 2] = node;
      mask = masks[shift / 2] = tree.maskOf(node);
    }
    // One step leaves the whole node if nothing in it lies ahead, or else the child's group of 2 × 2 × 2 if that is
    // empty.
    const int doublings = std::max(2 * static_cast<int>((mask & ahead[child]) == 0),
                                   static_cast<int>((mask >> (child & kGroupCorner) & kGroupBits) == 0));
    const Cell last = cell | hn::Set(kCells, (1 << (shift + doublings)) - 1), next = last + hn::Set(kCells, 1);
    const Axes exits = course.crossing(hn::ConvertTo(kAxes, next)), distance = hn::MinOfLanes(kAxes, exits);
    if (hn::GetLane(distance) >= leave) return Tree::kNoTwig;
    // One axis at a time, or a ray could slip between two voxels that share an edge. The others are clamped, not
    // nudged, so the walk can neither go back nor skip a cell.
    cell = hn::IfThenElse(firstOf(exits == distance), next,
                          hn::Max(hn::Min(hn::ConvertInRangeTo(kCells, course.at(distance)), last), cell));
    const PackedCell before = stored;
    stored = PackedCell(cell ^ course.mirror);
    shift = stored.shiftSharedWith(before);
    if (shift > static_cast<uint32_t>(tree.rootShift)) return Tree::kNoTwig;
  }
}

}  // namespace aleph::voxel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
