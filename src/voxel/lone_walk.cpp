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

/// A ray along one axis of a tree.
struct Course {
  float origin, speed, slowness;
  float firstPlane, lastPlane;  ///< Of the target's box.
  int mirror;                   ///< XOR with it takes a cell to the stored one, and back.
  int cell = 0;

  HWY_INLINE Course(const Target& target, const Ray& ray, int axis)
      : origin(glm::dot(target.rows[axis], ray.origin - target.corner)),
        speed(glm::dot(target.rows[axis], ray.direction)),
        firstPlane(target.box.low[axis]),
        lastPlane(target.box.high[axis]),
        mirror(-static_cast<int>(speed < 0) & ((4 << target.tree.rootShift) - 1)) {
    const float sign = speed < 0 ? -1 : 1, shift = speed < 0 ? static_cast<float>(mirror + 1) : 0;
    origin = shift + sign * origin;
    speed = std::abs(speed);
    slowness = 1 / std::max(speed, 0x1p-66f);
    const float one = shift + sign * firstPlane, other = shift + sign * lastPlane;
    firstPlane = std::min(one, other);
    lastPlane = std::max(one, other);
  }

  HWY_INLINE float crossing(float plane) const { return (plane - origin) * slowness; }
  HWY_INLINE float at(float distance) const { return origin + speed * distance; }
  HWY_INLINE int stored() const { return cell ^ mirror; }
  HWY_INLINE void start(float distance) {
    cell = static_cast<int>(std::min(std::max(at(distance), firstPlane), lastPlane - 0x1p-9f));
  }
  /// Clamped, not nudged: the walk can neither go back nor skip a cell. Returns the bits that changed.
  HWY_INLINE int advance(float distance, int last, bool leaves) {
    const int before = cell;
    cell = std::max(std::min(static_cast<int>(at(distance)), last), leaves ? last + 1 : cell);
    return cell ^ before;
  }
};

class LoneWalk {
 public:
  LoneWalk(const Scene& scene, const Detail& detail, Search search, Glass glass, Packet& packet)
      : scene_(scene), detail_(detail), search_(search), glass_(glass), packet_(packet), ray_(packet.rayOf(0)) {
    ALEPH_FOR_EACH_AXIS(axis)
    inverse_[axis] = std::copysign(1 / std::max(std::abs(ray_.direction[axis]), 0x1p-66f), ray_.direction[axis]);
  }

  bool run() {
    packet_.found.fill(Packet::kNothing);
    for (int root = 0; root < Hierarchy::kRoots && reach() >= 0; ++root) {
      if (scene_.hierarchy().nodes()[root].has(0)) visitNode(root);
    }
    return passedGlass_;
  }

 private:
  HWY_INLINE float reach() const { return packet_.distance[0]; }

  void visitNode(int32_t index) {
    const Hierarchy::Node& node = scene_.hierarchy().nodes()[index];
    PerRay<float> entries;
    uint32_t met = 0;
    ALEPH_FOR_EACH_PART(part) {  // A lane stands for a child.
      Span span{all(0.0f), all(reach())};
      ALEPH_FOR_EACH_AXIS(axis) {
        const auto crossing = [&](bool isHigh) HWY_ATTR {
          const float* planes = &(isHigh ? node.high : node.low)[axis][part * kLanes];
          return (hn::Load(kFloats, planes) - all(ray_.origin[axis])) * all(inverse_[axis]);
        };
        span = span & Span{crossing(inverse_[axis] < 0), crossing(inverse_[axis] >= 0)};
      }
      store(span.enter, entries, part);
      met |= bitsOf(span.enter <= span.leave * all(1 + 4 * kCoincidence), part);
    }
    while (met != 0) {
      int nearest = std::countr_zero(met);
      for (uint32_t rest = met & (met - 1); rest != 0; rest &= rest - 1) {
        nearest = entries[std::countr_zero(rest)] < entries[nearest] ? std::countr_zero(rest) : nearest;
      }
      if (entries[nearest] * (1 - 4 * kCoincidence) > reach()) return;
      met ^= 1u << nearest;
      node.child[nearest] < 0 ? visitInstance(~node.child[nearest]) : visitNode(node.child[nearest]);
    }
  }

  HWY_NOINLINE void visitInstance(uint32_t slot) {
    const Target target = targetOf(scene_, detail_, glass_, slot);
    if (target.tree.rootShift == 0) return TriangleWalk(target, search_, packet_, 0).run();
    Course x(target, ray_, 0), y(target, ray_, 1), z(target, ray_, 2);
    const bool wins = !packet_.hit(0) || packet_.rank[0] < target.rank;
    const float enter =
        std::max({x.crossing(x.firstPlane), y.crossing(y.firstPlane), z.crossing(z.firstPlane), kJustAhead});
    const float leave = std::min({x.crossing(x.lastPlane), y.crossing(y.lastPlane), z.crossing(z.lastPlane),
                                  reach() * (wins ? 1 + kCoincidence : 1 - kCoincidence)});
    if (!(enter <= leave)) return;
    x.start(enter), y.start(enter), z.start(enter);
    if (const uint32_t twig = walk(target, x, y, z, leave); twig != Tree::kNoTwig) record(target, twig, {x, y, z});
  }

  /// Stops at the first voxel, and returns its twig.
  HWY_INLINE uint32_t walk(const Target& target, Course& x, Course& y, Course& z, float leave) {
    constexpr uint32_t kGroupCorner = 0x2a;
    constexpr uint64_t kGroupBits = 0x00330033;
    const Tree tree = target.tree;
    std::array<uint32_t, 7> ancestors;  // By half their shift.
    int shift = tree.rootShift;
    for (uint32_t node = tree.root;;) {
      const ivec3 cell(x.stored(), y.stored(), z.stored());
      uint64_t mask = tree.maskOf(node);
      uint32_t child = childOf(cell, shift);
      while (has(mask, child)) {
        if (shift == 0) {
          if (!target.passable || !target.passable[tree.materialAt(ancestors[1], cell)].isSeeThrough())
            return ancestors[1];
          passedGlass_ = true;
          break;
        }
        ancestors[shift / 2] = node;
        node = tree.firstChildOf(node) + (shift == 2 ? kLeafWords : kNodeWords) * rankOf(mask, child);
        mask = tree.maskOf(node);
        child = childOf(cell, shift -= 2);
      }
      ancestors[shift / 2] = node;
      // Where all of the child's group of 2 × 2 × 2 are empty, one step leaves them all.
      const int lowBits = (((mask >> (child & kGroupCorner) & kGroupBits) == 0 ? 2 : 1) << shift) - 1;
      const ivec3 last = ivec3(x.cell, y.cell, z.cell) | lowBits;
      const vec3 exits(x.crossing(last.x + 1), y.crossing(last.y + 1), z.crossing(last.z + 1));
      const float distance = std::min(exits.x, std::min(exits.y, exits.z));
      if (distance >= leave) return Tree::kNoTwig;
      // One axis at a time, or a ray could slip between two voxels that share an edge.
      const int axis = exits.x <= distance ? 0 : (exits.y <= distance ? 1 : 2);
      const int changed = x.advance(distance, last.x, axis == 0) | y.advance(distance, last.y, axis == 1) |
                          z.advance(distance, last.z, axis == 2);
      shift = (std::bit_width(static_cast<unsigned>(changed)) - 1) & ~1;
      if (shift > tree.rootShift) return Tree::kNoTwig;
      node = ancestors[shift / 2];
    }
  }

  HWY_INLINE void record(const Target& target, uint32_t twig, const std::array<Course, 3>& courses) {
    packet_.found[0] = target.found;
    packet_.distance[0] = Packet::kIdle;
    if (search_ == Search::Any) return;
    float distance = -geometry::kInfinity;
    for (int axis = 0; const Course& course : courses) {
      // The face is on the plane that the ray crossed last, of the cell's and the box's.
      const float entry = course.crossing(std::max(static_cast<float>(course.cell), course.firstPlane));
      if (entry > distance) packet_.face[0] = 2 * axis + (course.mirror != 0 ? 1 : 0);
      distance = std::max(distance, entry);
      ++axis;
    }
    packet_.distance[0] = distance = std::max(distance, kJustAhead);
    packet_.rank[0] = target.rank;
    packet_.twig[0] = static_cast<int32_t>(twig);
    for (int axis = 0; const Course& course : courses) {
      packet_.cell[axis][0] = course.stored();
      packet_.point[axis++][0] = course.mirror != 0 ? course.mirror + 1 - course.at(distance) : course.at(distance);
    }
  }

  const Scene& scene_;
  const Detail& detail_;
  Search search_;
  Glass glass_;
  Packet& packet_;
  Ray ray_;
  vec3 inverse_{};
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
