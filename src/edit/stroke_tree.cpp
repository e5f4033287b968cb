#include "edit/stroke_tree.h"

#include <bit>

namespace aleph::edit {

struct StrokeTree::Centre {
  vec3 point;
  uint32_t item;
};

StrokeTree::StrokeTree(size_t count, const std::function<Summary(size_t)>& summaryOf) {
  if (count == 0) return;
  nodes_.resize(2 * std::bit_ceil((count + kLeafSize - 1) / kLeafSize));
  const Millimetres origin = summaryOf(0).bounds.low;
  std::vector<Centre> centres(count);
  for (uint32_t item = 0; item < count; ++item) {
    const Bounds bounds = summaryOf(item).bounds;
    centres[item] = {vec3(bounds.low - origin) + vec3(bounds.high - origin), item};
  }
  build(1, centres, summaryOf);
  order_.reserve(count);
  for (const Centre& centre : centres) order_.push_back(centre.item);
}

void StrokeTree::build(size_t node, std::span<Centre> centres, const std::function<Summary(size_t)>& summaryOf) {
  if (centres.size() <= kLeafSize) {
    nodes_[node] = summaryOf(centres[0].item);
    for (const Centre& centre : centres.subspan(1)) nodes_[node] = nodes_[node].joined(summaryOf(centre.item));
    return;
  }
  constexpr size_t kSamples = 16;
  geometry::Box spread;
  for (size_t sample = 0; sample < kSamples; ++sample) spread.add(centres[sample * centres.size() / kSamples].point);
  const size_t half = centres.size() / 2;
  std::ranges::nth_element(centres, centres.begin() + static_cast<ptrdiff_t>(half), {},
                           [axis = spread.longestAxis()](const Centre& centre) { return centre.point[axis]; });
  build(2 * node, centres.first(half), summaryOf);
  build(2 * node + 1, centres.subspan(half), summaryOf);
  nodes_[node] = nodes_[2 * node].joined(nodes_[2 * node + 1]);
}

}  // namespace aleph::edit
