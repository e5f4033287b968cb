// The separating axis test for moving convex shapes (Ericson, "Real-Time Collision Detection", 5.5.8), in a model's
// cells, where the box is a parallelepiped.
#include "voxel/sweep.h"

#include <hwy/highway.h>

#include <glm/matrix.hpp>

namespace aleph::voxel {
namespace {

/// The shares of the travel between which no axis so far keeps two shapes apart.
struct Encounter {
  float enter = -geometry::kInfinity;
  float leave = geometry::kInfinity;
  vec3 normal{};

  /// They overlap on this axis while `low < speed * share < high`.
  void clip(vec3 axis, float speed, float low, float high) {
    if (speed == 0) {
      if (low > 0 || high <= 0) leave = -geometry::kInfinity;
      return;
    }
    const float from = (speed > 0 ? low : high) / speed;
    leave = std::min(leave, (speed > 0 ? high : low) / speed);
    if (from <= enter) return;
    enter = from;
    normal = speed > 0 ? -axis : axis;
  }

  bool isBefore(float share) const { return enter <= leave && leave > 0 && enter < share; }
};

/// The mask of a node's children in a box, with its faces.
uint64_t childrenBetween(ivec3 first, ivec3 last) {
  const auto run = [&](int axis, int width) {
    return ~uint64_t{0} >> (64 - (last[axis] + 1) * width) & ~uint64_t{0} << first[axis] * width;
  };
  return run(0, 1) * 0x1111111111111111 & run(1, 4) * 0x0001000100010001 & run(2, 16);
}

/// Four axes, each turned the way that the box goes. They keep most cubes from it at less cost than an `Encounter`.
struct AxisGroup {
  using Four = std::array<float, 4>;

  Four x{}, y{}, z{}, speed{1e-30f, 1e-30f, 1e-30f, 1e-30f}, boxReach{1, 1, 1, 1}, cubeReach{};
};

class ImpactFinder {
 public:
  ImpactFinder(const Model& model, const mat3& edges, const Sweep& sweep, float mostShare,
               const std::function<bool(MaterialIndex)>& stops)
      : toModel_(glm::inverse(edges)),
        centre_(toModel_ * sweep.centre - vec3(model.origin())),
        travel_(toModel_ * sweep.travel),
        halfEdges_(toModel_[0] * sweep.half.x, toModel_[1] * sweep.half.y, toModel_[2] * sweep.half.z),
        isRay_(sweep.half == vec3(0)),
        mostShare_(mostShare),
        stops_(stops) {
    const vec3 reach = abs(halfEdges_[0]) + abs(halfEdges_[1]) + abs(halfEdges_[2]) + 0.01f, way = travel_ * mostShare;
    firstCell_ = glm::floor(glm::clamp(centre_ + glm::min(way, 0.0f) - reach, -1.0f, 1e6f));
    lastCell_ = glm::floor(glm::clamp(centre_ + glm::max(way, 0.0f) + reach, -1.0f, 1e6f));
  }

  void search(const Tree& tree) { visitChildren(tree, tree.root, Tree::kNoTwig, ivec3(0), tree.rootShift); }

  void search(const Triangles& mesh, uint32_t address) {
    const auto node = mesh.read<geometry::BoxTree::Node>(address);
    if (!meet(node.bounds.centre(), node.bounds.size() / 2.0f + kEdgeOverlap).isBefore(mostShare_)) return;
    for (uint32_t index = 0; index < node.count && stops_(1); ++index) {
      take(meet(mesh.cornersOf(node.first + index * kTriangleWords)), 1);
    }
    if (node.count > 0) return;
    search(mesh, node.first);
    search(mesh, node.first + kBoxNodeWords);
  }

  const std::optional<Impact>& impact() const { return impact_; }

 private:
  struct Axis {
    vec3 direction;
    float speed;
    float boxReach;
  };

  vec3 faceNormal(int axis) const { return normalize(cross(toModel_[(axis + 1) % 3], toModel_[(axis + 2) % 3])); }

  Axis axisAlong(vec3 direction) const {
    return {direction, dot(direction, travel_), dot(abs(direction * halfEdges_), vec3(1))};
  }

  void addAxis(vec3 direction) {
    constexpr float kParallel = 1e-4f;  // The sine of the angle between two edges.
    const float least = square(kParallel) * dot(direction, direction);
    const auto isAlong = [&](const Axis& known) {
      const vec3 across = cross(known.direction, direction);
      return dot(across, across) <= least * dot(known.direction, known.direction);
    };
    if (length(direction) <= kParallel || std::ranges::any_of(std::span(axes_).first(axisCount_), isAlong)) return;
    const Axis& axis = axes_[axisCount_] = axisAlong(direction);
    const int lane = axisCount_ % 4;
    AxisGroup& group = groups_[axisCount_++ / 4];
    const vec3 onward = axis.speed < 0 ? -direction : direction;
    std::tie(group.x[lane], group.y[lane], group.z[lane]) = std::tie(onward.x, onward.y, onward.z);
    group.speed[lane] += std::abs(axis.speed);
    group.boxReach[lane] = axis.boxReach;
    group.cubeReach[lane] = dot(abs(direction), vec3(1));
  }

  void addAxes() {
    const mat3 units(1);
    for (int axis = 0; axis < 3; ++axis) addAxis(units[axis]);
    // Where both stand upright, no pair of edges adds an axis.
    const bool isUpright = toModel_[1].x == 0 && toModel_[1].z == 0 && toModel_[0].y == 0 && toModel_[2].y == 0;
    for (int axis = 0; axis < 3 && !isRay_; ++axis) {
      addAxis(faceNormal(axis));
      for (int other = 0; other < 3 && !isUpright; ++other) addAxis(cross(units[other], normalize(toModel_[axis])));
    }
  }

  bool mayMeetCube(vec3 centre, float half) {
    namespace hn = hwy::HWY_NAMESPACE;
    if (axisCount_ == 0) addAxes();  // Most boxes come near no voxel.
    const hn::Full128<float> four;
    const vec3 offset = centre - centre_;
    auto enter = hn::Set(four, -geometry::kInfinity), leave = hn::Set(four, geometry::kInfinity);
    for (const AxisGroup& group : std::span(groups_).first((axisCount_ + 3) / 4)) {
      const auto times = [&](const AxisGroup::Four& lanes, float factor) {
        return hn::LoadU(four, lanes.data()) * hn::Set(four, factor);
      };
      const auto apart = times(group.x, offset.x) + times(group.y, offset.y) + times(group.z, offset.z);
      const auto reach = times(group.boxReach, 1) + times(group.cubeReach, half), speed = times(group.speed, 1);
      enter = hn::Max(enter, (apart - reach) / speed);
      leave = hn::Min(leave, (apart + reach) / speed);
    }
    return Encounter{hn::ReduceMax(four, enter), hn::ReduceMin(four, leave)}.isBefore(mostShare_);
  }

  Encounter meet(vec3 centre, vec3 half) {
    if (axisCount_ == 0) addAxes();
    Encounter encounter;
    for (int index = 0; index < axisCount_ && encounter.isBefore(mostShare_); ++index) {
      const auto& [direction, speed, boxReach] = axes_[index];
      const float apart = dot(direction, centre - centre_), reach = boxReach + dot(abs(direction), half);
      encounter.clip(direction, speed, apart - reach, apart + reach);
    }
    return encounter;
  }

  Encounter meet(const geometry::Triangle& triangle) const {
    Encounter encounter;
    const auto clipAlong = [&](vec3 direction) {
      if (direction == vec3(0)) return;
      const vec3 corners = direction * mat3(triangle.a - centre_, triangle.b - centre_, triangle.c - centre_);
      const Axis axis = axisAlong(direction);
      encounter.clip(direction, axis.speed, std::min({corners.x, corners.y, corners.z}) - axis.boxReach,
                     std::max({corners.x, corners.y, corners.z}) + axis.boxReach);
    };
    if (triangle.normal() == vec3(0)) return {.leave = 0};
    clipAlong(triangle.normal());
    for (const vec3 edge : {triangle.b - triangle.a, triangle.c - triangle.b, triangle.a - triangle.c}) {
      if (isRay_) clipAlong(cross(edge, triangle.normal()));
      for (int axis = 0; axis < 3 && !isRay_; ++axis) clipAlong(cross(edge, toModel_[axis]));
    }
    for (int axis = 0; axis < 3 && !isRay_; ++axis) clipAlong(faceNormal(axis));
    return encounter;
  }

  void take(const Encounter& encounter, MaterialIndex material) {
    if (!encounter.isBefore(mostShare_)) return;
    const bool overlapped = encounter.enter < 0;
    impact_ = {std::max(encounter.enter, 0.0f), overlapped ? vec3(0) : normalize(encounter.normal * toModel_),
               material};
    mostShare_ = overlapped ? -geometry::kInfinity : encounter.enter;
  }

  /// `address` is a node or, with `shift` 0, a leaf of `twig`.
  void visitChildren(const Tree& tree, uint32_t address, uint32_t twig, ivec3 corner, int shift) {
    const vec3 half(0.5f * static_cast<float>(1 << shift));
    const ivec3 first = glm::max((firstCell_ - corner) >> shift, 0), last = glm::min((lastCell_ - corner) >> shift, 3);
    const ivec3 span = last - first;
    if ((span.x | span.y | span.z) < 0) return;
    const bool isNarrow = shift > 0 && std::max({span.x, span.y, span.z}) < 2;  // Then the range alone culls well.
    for (uint64_t rest = tree.maskOf(address) & childrenBetween(first, last); rest != 0; rest &= rest - 1) {
      const uint32_t child = std::countr_zero(rest);
      const ivec3 childCorner = corner + (placeOf(child) << shift);
      if (mostShare_ < 0) return;
      if (!isNarrow && !mayMeetCube(vec3(childCorner) + half, half.x)) continue;
      if (shift == 0) {
        const MaterialIndex material = tree.materialAt(twig, childCorner);
        if (stops_(material)) take(meet(vec3(childCorner) + half, half), material);
      } else {
        const uint32_t below = shift == 2 ? tree.leafIn(address, child) : tree.nodeIn(address, child);
        visitChildren(tree, below, address, childCorner, shift - 2);
      }
    }
  }

  mat3 toModel_;
  vec3 centre_;
  vec3 travel_;
  mat3 halfEdges_;
  bool isRay_;
  float mostShare_;
  const std::function<bool(MaterialIndex)>& stops_;
  ivec3 firstCell_, lastCell_;  // Around all of its way.
  std::array<Axis, 15> axes_;
  std::array<AxisGroup, 4> groups_;
  int axisCount_ = 0;
  std::optional<Impact> impact_;
};

}  // namespace

std::optional<Impact> firstImpact(const Model& model, const mat3& edges, const Sweep& sweep, float mostShare,
                                  const std::function<bool(MaterialIndex)>& stops) {
  if (model.levels().empty()) return std::nullopt;
  ImpactFinder finder(model, edges, sweep, mostShare, stops);
  model.isMesh() ? finder.search(model.triangles(), 0) : finder.search(model.tree(0));
  if (const std::optional<Tree> core = model.core()) finder.search(*core);
  return finder.impact();
}

}  // namespace aleph::voxel
