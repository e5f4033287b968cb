// One ray's way through the hierarchy to each instance. voxel_scene.wgsl walks alike.
#include "core/simd_targets.h"
#include "voxel/packet.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "voxel/lone_walk.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "voxel/lone_tree-inl.h"
#include "voxel/packet_triangles-inl.h"

HWY_BEFORE_NAMESPACE();
namespace aleph::voxel::HWY_NAMESPACE {
namespace {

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
    const uint32_t twig = walkCells(tree, glazing != Glazing::None ? scene_.paletteOf(record) : nullptr, course, cell,
                                    leave, passedGlass_);
    if (twig == Tree::kNoTwig) return;
    packet_.found[0] = static_cast<int32_t>(slot << Packet::kLevelBits | level);
    packet_.rank[0] = record.rank;
    packet_.twig[0] = static_cast<int32_t>(twig);
    search_ == Search::Any ? void(packet_.distance[0] = Packet::kIdle) : recordHit(course, cell);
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
