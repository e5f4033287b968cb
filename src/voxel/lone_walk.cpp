// One ray's way through the hierarchy and down each tree, from cell to cell. It is mirrored so that it rises along
// every axis. voxel_scene.wgsl and voxel_tree.wgsl walk alike.
#include "core/simd_targets.h"
#include "voxel/packet.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "voxel/lone_walk.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "voxel/packet_triangles-inl.h"

HWY_BEFORE_NAMESPACE();
namespace aleph::voxel::HWY_NAMESPACE {
namespace {

// A lane for each axis, so that nothing branches on which of them a ray follows. The fourth lane never moves.
constexpr hn::FixedTag<float, 4> kAxes;
constexpr hn::FixedTag<int32_t, 4> kCells;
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
constexpr auto kChildrenAhead = [] {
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

/// The children of a node whose boxes a ray passes through. A lane, and a bit, stands for a child.
struct Crossed {
  PerRay<float> entries;
  uint32_t children;

  HWY_INLINE uint32_t before(float distance) const {
    uint32_t nearer = 0;
    ALEPH_FOR_EACH_PART(part) nearer |= bitsOf(load(entries, part) <= all(distance), part);
    return children & nearer;
  }

  /// Distances that are not negative sort as their bits do, and the lowest of those can carry the lane.
  HWY_INLINE int nearestOf(uint32_t some) const {
    constexpr int32_t kLaneBits = Hierarchy::kChildren - 1;
    Ints least = all(INT32_MAX);
    ALEPH_FOR_EACH_PART(part) {
      const Ints keys = (hn::BitCast(kInts, load(entries, part)) & all(~kLaneBits)) | hn::Iota(kInts, part * kLanes);
      least = choose(maskOfBits(some, part), hn::Min(least, keys), least);
    }
    return hn::ReduceMin(kInts, least) & kLaneBits;
  }
};

class LoneWalk {
 public:
  LoneWalk(const Scene& scene, const Detail& detail, Search search, Glass glass, Packet& packet)
      : scene_(scene), detail_(detail), search_(search), glass_(glass), packet_(packet), ray_(packet.rayOf(0)) {
    constexpr std::array kSides{&Hierarchy::Node::low, &Hierarchy::Node::high};
    ALEPH_FOR_EACH_AXIS(axis) {
      inverse_[axis] = std::copysign(1 / std::max(std::abs(ray_.direction[axis]), 0x1p-66f), ray_.direction[axis]);
      const uint32_t falls = std::bit_cast<uint32_t>(ray_.direction[axis]) >> 31;
      nearSide_[axis] = kSides[falls], farSide_[axis] = kSides[1 - falls];
    }
  }

  bool run() {
    packet_.found.fill(Packet::kNothing);
    // All at once, so that their tests overlap in time.
    std::array<Crossed, Hierarchy::kRoots> roots;
    for (int root = 0; root < Hierarchy::kRoots; ++root) {
      roots[root].children = 0;
      if (nodes_[root].has(0)) cross(nodes_[root], roots[root]);
    }
    for (int root = 0; root < Hierarchy::kRoots; ++root) {
      if (roots[root].children != 0) visitChildren(nodes_[root], roots[root], roots[root].before(reach()));
    }
    return passedGlass_;
  }

 private:
  using Side = decltype(&Hierarchy::Node::low);

  HWY_INLINE float reach() const { return packet_.distance[0]; }

  HWY_INLINE void cross(const Hierarchy::Node& node, Crossed& crossed) const {
    uint32_t children = 0;
    ALEPH_FOR_EACH_PART(part) {
      Span spans[3];
      ALEPH_FOR_EACH_AXIS(axis) {
        const auto crossing = [&](Side side) HWY_ATTR {
          return (hn::Load(kFloats, &(node.*side)[axis][part * kLanes]) - all(ray_.origin[axis])) * all(inverse_[axis]);
        };
        spans[axis] = {crossing(nearSide_[axis]), crossing(farSide_[axis])};
      }
      const Span span = (spans[0] & spans[1]) & (spans[2] & Span{all(0.0f), all(reach())});
      const Floats enter = span.enter * all(1 - 4 * kCoincidence);
      store(enter, crossed.entries, part);
      children |= bitsOf(enter <= span.leave, part);
    }
    crossed.children = children;
  }

  HWY_NOINLINE void visitNode(const Hierarchy::Node& node) {
    Crossed crossed;
    cross(node, crossed);
    visitChildren(node, crossed, crossed.children);
  }

  HWY_INLINE void visitChildren(const Hierarchy::Node& node, const Crossed& crossed, uint32_t waiting) {
    while (waiting != 0) {
      const bool isOrdered = search_ == Search::Nearest && !std::has_single_bit(waiting);
      const int lane = isOrdered ? crossed.nearestOf(waiting) : std::countr_zero(waiting);
      const int32_t child = node.child[lane];
      child < 0 ? visitInstance(~child) : visitNode(nodes_[child]);
      waiting = (waiting ^ 1u << lane) & crossed.before(reach());
    }
  }

  HWY_NOINLINE void visitMesh(uint32_t slot) {
    TriangleWalk(targetOf(scene_, detail_, glass_, slot), search_, packet_, 0).run();
  }

  HWY_NOINLINE void visitInstance(uint32_t slot) {
    const InstanceRecord& record = scene_.records()[slot];
    const Glazing glazing = glass_ == Glass::Passes ? record.glazing : Glazing::None;
    if (glazing == Glazing::All && (search_ == Search::Nearest || passedGlass_)) return;
    const Model& model = scene_.modelOf(record);
    if (model.isMesh()) return visitMesh(slot);
    const ModelFrame frame(record, model);
    const int level = frame.isSurelyFinest(detail_) ? 0 : scene_.levelOf(record, detail_);
    const Tree tree = model.tree(level);
    const Course course(frame, tree, level, ray_);
    const bool wins = !packet_.hit(0) || packet_.rank[0] < record.rank;
    const Axes enter = hn::MaxOfLanes(kAxes, hn::Max(course.crossing(course.firstPlane), each(kJustAhead)));
    const Axes farthest = each(reach() * (1 + kCoincidence * static_cast<float>(2 * wins - 1)));
    const float leave = hn::ReduceMin(kAxes, hn::Min(course.crossing(course.lastPlane), farthest));
    if (!(hn::GetLane(enter) <= leave)) return;
    Cell cell = hn::ConvertInRangeTo(
        kCells, hn::Min(hn::Max(course.at(enter), course.firstPlane), course.lastPlane - each(0x1p-9f)));
    const uint32_t twig =
        walk(tree, glazing != Glazing::None ? scene_.paletteOf(record) : nullptr, course, cell, leave);
    if (twig == Tree::kNoTwig) return;
    packet_.found[0] = static_cast<int32_t>(slot << Packet::kLevelBits | level);
    packet_.rank[0] = record.rank;
    packet_.twig[0] = static_cast<int32_t>(twig);
    search_ == Search::Any ? void(packet_.distance[0] = Packet::kIdle) : recordHit(course, cell);
  }

  /// Stops at the first voxel that is not glass in `passable`, and returns its twig.
  HWY_INLINE uint32_t walk(const Tree tree, const Material* passable, const Course& course, Cell& cell, float leave) {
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
          passedGlass_ = true;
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

  HWY_INLINE void recordHit(const Course& course, Cell cell) {
    // The face is on the plane that the ray crossed last, of the cell's and the box's.
    const Axes entries = course.crossing(hn::Max(hn::ConvertTo(kAxes, cell), course.firstPlane));
    const Axes last = hn::MaxOfLanes(kAxes, entries), distance = hn::Max(last, each(kJustAhead));
    const auto falls = hn::RebindMask(kAxes, course.mirror != hn::Zero(kCells));
    const size_t axis = hn::FindKnownFirstTrue(kAxes, entries == last);
    packet_.face[0] = static_cast<int32_t>(2 * axis + (hn::BitsFromMask(kAxes, falls) >> axis & 1));
    packet_.distance[0] = hn::GetLane(distance);
    const Axes side = hn::ConvertTo(kAxes, course.mirror) + each(1), point = course.at(distance);
    std::array<int32_t, 4> cells;
    std::array<float, 4> points;
    hn::StoreU(cell ^ course.mirror, kCells, cells.data());
    hn::StoreU(hn::IfThenElse(falls, side - point, point), kAxes, points.data());
    ALEPH_FOR_EACH_AXIS(lane) packet_.cell[lane][0] = cells[lane], packet_.point[lane][0] = points[lane];
  }

  const Scene& scene_;
  const Hierarchy::Node* nodes_ = scene_.hierarchy().nodes().values().data();
  const Detail& detail_;
  Search search_;
  Glass glass_;
  Packet& packet_;
  Ray ray_;
  vec3 inverse_{};
  std::array<Side, 3> nearSide_{}, farSide_{};
  bool passedGlass_ = false;
};

}  // namespace

bool walkAlone(const Scene& scene, const Detail& detail, Search search, Glass glass, Packet& packet) {
  return LoneWalk(scene, detail, search, glass, packet).run();
}

}  // namespace aleph::voxel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace aleph::voxel {

HWY_EXPORT(walkAlone);

bool findAlone(const Scene& scene, const Detail& detail, Search search, Glass glass, Packet& packet) {
  return HWY_DYNAMIC_DISPATCH(walkAlone)(scene, detail, search, glass, packet);
}

}  // namespace aleph::voxel
#endif
