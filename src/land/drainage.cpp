#include "land/drainage.h"

#include <array>

#include "land/kernels.h"
#include "land/octaves.h"

namespace aleph::land {
namespace {

constexpr int64_t kNodeSpacing = 512 * kUnitsPerMetre;
constexpr int kRegionNodes = 64;
constexpr int kLeastFlow = 6;  // Nodes upstream, itself included.
constexpr int kMostFlow = 48;
// A node that is further upstream than this has kMostFlow others on its way, so the count is full without it.
constexpr int kMargin = kMostFlow + 4;
constexpr int kSide = kRegionNodes + 2 * kMargin;
constexpr size_t kMostRegions = 64;

constexpr float kBedDepth = 1.2f;  // Metres from the base field down to the water.
constexpr float kPoolMetres = 45;
constexpr float kLargestLake = 190;

constexpr std::array<int, 8> kNeighbours{-kSide - 1, -kSide, -kSide + 1, -1, 1, kSide - 1, kSide, kSide + 1};
static_assert(kSide * kSide % kMostLanes == 0);

float halfWidthOf(int flow) {
  constexpr float kLeast = 1.2f;
  constexpr float kMost = 6.5f;
  return kLeast + (kMost - kLeast) * square(static_cast<float>(flow - kLeastFlow) / (kMostFlow - kLeastFlow));
}

/// A region's nodes with their margin.
class Nodes {
 public:
  Nodes(uint64_t seed, int64_t firstX, int64_t firstZ) : corner_{firstX * kNodeSpacing, firstZ * kNodeSpacing} {
    const uint64_t nodeSeed = hashOf(seed, Layer::Nodes);
    for (int node = 0; node < kSide * kSide; ++node) {
      const uint64_t hash = hashOf(nodeSeed, firstX + node % kSide, firstZ + node / kSide);
      x_[node] = static_cast<int32_t>(node % kSide * kNodeSpacing + hash % (kNodeSpacing / 2));
      z_[node] = static_cast<int32_t>(node / kSide * kNodeSpacing + (hash >> 32) % (kNodeSpacing / 2));
    }
    heights_ = baseHeights(seed, corner_, x_, z_);
    findDrains();
    countFlow();
  }

  bool carriesWater(int node) const { return flow_[node] >= kLeastFlow && heights_[node] > 0; }

  Reach reachOf(int node) const {
    const int next = drains_[node];
    Reach reach{pointOf(node), pointOf(next), levelOf(node), levelOf(next)};
    if (next == node) {
      reach.fromHalfWidth = reach.toHalfWidth = lakeRadius(node);
      return reach;
    }
    reach.fromHalfWidth = halfWidthOf(flow_[node]);
    // It widens toward its mouth, but a brook does not become the river that it joins.
    reach.toHalfWidth = std::min(halfWidthOf(flow_[next]), reach.fromHalfWidth * 1.8f);
    const float level = kPoolMetres + (drains_[next] == next ? lakeRadius(next) : 0);
    reach.falling = std::max(1 - level / glm::length(reach.to - reach.from), 0.05f);
    return reach;
  }

 private:
  Point pointOf(int node) const { return {corner_.x + x_[node], corner_.z + z_[node]}; }
  float levelOf(int node) const { return std::max(heights_[node] - kBedDepth, 0.0f); }

  void findDrains() {
    for (int node = 0; node < kSide * kSide; ++node) {
      int lowest = node;
      const bool onEdge =
          std::min(node % kSide, node / kSide) == 0 || std::max(node % kSide, node / kSide) == kSide - 1;
      if (!onEdge) {
        for (const int step : kNeighbours) lowest = heights_[node + step] < heights_[lowest] ? node + step : lowest;
      }
      drains_[node] = lowest;
    }
  }

  /// Each node hands its flow on once all that drain into it have.
  void countFlow() {
    std::vector<int8_t> awaited(drains_.size());
    for (int node = 0; node < kSide * kSide; ++node) awaited[drains_[node]] += 1;  // A sink waits for ever.
    for (int source = 0; source < kSide * kSide; ++source) {
      for (int node = source; awaited[node] == 0; node = drains_[node]) {
        awaited[node] = -1;
        flow_[drains_[node]] = std::min(flow_[drains_[node]] + flow_[node], kMostFlow);
        awaited[drains_[node]] -= 1;
      }
    }
  }

  /// A lake grows with its inflow, but keeps clear of water that runs by at another level.
  float lakeRadius(int sink) const {
    constexpr float kSmallest = 14;
    float radius = kLargestLake * std::sqrt(static_cast<float>(flow_[sink]) / kMostFlow);
    for (const int step : kNeighbours) {
      const int node = sink + step;
      const vec2 start = pointOf(node) - pointOf(sink);
      const vec2 run = drains_[node] == sink ? vec2(0) : pointOf(drains_[node]) - pointOf(node);
      const float share = saturate(-glm::dot(start, run) / (glm::dot(run, run) + 1));
      if (carriesWater(node)) radius = std::min(radius, glm::length(start + run * share) - 2 * kPoolMetres);
    }
    return std::max(radius, kSmallest);
  }

  Point corner_;
  std::vector<int32_t> x_ = std::vector<int32_t>(kSide * kSide);
  std::vector<int32_t> z_ = x_;
  std::vector<int> drains_ = x_;
  std::vector<int> flow_ = std::vector<int>(kSide * kSide, 1);
  std::vector<float> heights_;
};

}  // namespace

struct Drainage::Region {
  int64_t x = 0;
  int64_t z = 0;
  std::once_flag built;
  std::vector<Reach> reaches;
  std::array<uint16_t, kRegionNodes * kRegionNodes + 1> reachesBefore{};  ///< For each node.

  void build(uint64_t seed) {
    const Nodes nodes(seed, x * kRegionNodes - kMargin, z * kRegionNodes - kMargin);
    for (int index = 0; index < kRegionNodes * kRegionNodes; ++index) {
      const int node = (index / kRegionNodes + kMargin) * kSide + index % kRegionNodes + kMargin;
      if (nodes.carriesWater(node)) reaches.push_back(nodes.reachOf(node));
      reachesBefore[index + 1] = static_cast<uint16_t>(reaches.size());
    }
  }
};

std::shared_ptr<const Drainage::Region> Drainage::regionAt(int64_t x, int64_t z) {
  std::unique_lock lock(mutex_);
  auto known = std::ranges::find_if(latestFirst_, [&](const auto& region) { return region->x == x && region->z == z; });
  if (known == latestFirst_.end()) known = latestFirst_.insert(known, std::make_shared<Region>(x, z));
  latestFirst_.splice(latestFirst_.begin(), latestFirst_, known);
  if (latestFirst_.size() > kMostRegions) latestFirst_.pop_back();
  const std::shared_ptr<Region> region = latestFirst_.front();
  lock.unlock();
  std::call_once(region->built, [&] { region->build(seed_); });
  return region;
}

std::vector<Reach> Drainage::reachesIn(Point least, Point most) {
  // A reach ends in the cell next to its node's.
  const auto nodeOf = [](int64_t units) { return floorDiv(units, kNodeSpacing); };
  std::vector<Reach> found;
  for (int64_t z = nodeOf(least.z) - 1; z <= nodeOf(most.z) + 1; ++z) {
    for (int64_t x = nodeOf(least.x) - 1, end = nodeOf(most.x) + 2; x < end;) {
      const auto region = regionAt(floorDiv(x, kRegionNodes), floorDiv(z, kRegionNodes));
      const int64_t run = std::min(end - x, kRegionNodes - floorMod(x, kRegionNodes));
      const auto first = static_cast<size_t>(floorMod(z, kRegionNodes) * kRegionNodes + floorMod(x, kRegionNodes));
      found.insert(found.end(), region->reaches.begin() + region->reachesBefore[first],
                   region->reaches.begin() + region->reachesBefore[first + static_cast<size_t>(run)]);
      x += run;
    }
  }
  return found;
}

}  // namespace aleph::land
