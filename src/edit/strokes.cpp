#include "edit/strokes.h"

#include <bit>
#include <span>

namespace aleph::edit {

/// The hierarchy is a complete binary tree in an array: a node's children share its strokes out by halves.
class Strokes::Run {
 public:
  explicit Run(std::vector<Stroke> strokes)
      : strokes_(std::move(strokes)), nodes_(2 * std::bit_ceil((strokes_.size() + kLeafSize - 1) / kLeafSize)) {
    std::vector<Centre> centres;
    centres.reserve(strokes_.size());
    for (const Stroke& stroke : strokes_)
      centres.push_back({vec3(stroke.at - strokes_[0].at), static_cast<uint32_t>(centres.size())});
    build(1, centres);
    order_.reserve(centres.size());
    for (const Centre& centre : centres) order_.push_back(centre.index);
  }

  std::span<const Stroke> strokes() const { return strokes_; }

  bool search(const auto& mayHold, Actions actions, const auto& visit) const {
    return search(1, order_, mayHold, actions, visit);
  }

 private:
  static constexpr size_t kLeafSize = 16;

  struct Node {
    Bounds bounds;
    Actions actions = 0;
  };
  struct Centre {
    vec3 point;
    uint32_t index;
  };

  void build(size_t node, std::span<Centre> centres) {
    if (centres.size() <= kLeafSize) {
      nodes_[node].bounds = strokes_[centres[0].index].bounds();
      for (const Centre& centre : centres) {
        const Stroke& stroke = strokes_[centre.index];
        nodes_[node] = {nodes_[node].bounds.joined(stroke.bounds()), nodes_[node].actions | only(stroke.action)};
      }
      return;
    }
    constexpr size_t kSamples = 16;
    geometry::Box spread;
    for (size_t sample = 0; sample < kSamples; ++sample) spread.add(centres[sample * centres.size() / kSamples].point);
    const size_t half = centres.size() / 2;
    std::ranges::nth_element(centres, centres.begin() + static_cast<ptrdiff_t>(half), {},
                             [axis = spread.longestAxis()](const Centre& centre) { return centre.point[axis]; });
    build(2 * node, centres.first(half));
    build(2 * node + 1, centres.subspan(half));
    const Node &left = nodes_[2 * node], &right = nodes_[2 * node + 1];
    nodes_[node] = {left.bounds.joined(right.bounds), left.actions | right.actions};
  }

  bool search(size_t node, std::span<const uint32_t> indices, const auto& mayHold, Actions actions,
              const auto& visit) const {
    if ((nodes_[node].actions & actions) == 0 || !mayHold(nodes_[node].bounds)) return true;
    if (indices.size() <= kLeafSize) {
      return std::ranges::all_of(indices, [&](uint32_t index) {
        return !strokes_[index].isAmong(actions) || !mayHold(strokes_[index].bounds()) || visit(index);
      });
    }
    const size_t half = indices.size() / 2;
    return search(2 * node, indices.first(half), mayHold, actions, visit) &&
           search(2 * node + 1, indices.subspan(half), mayHold, actions, visit);
  }

  std::vector<Stroke> strokes_;
  std::vector<Node> nodes_;
  std::vector<uint32_t> order_;
};

const Stroke& Strokes::operator[](size_t index) const {
  const Part& part = *std::ranges::upper_bound(parts_, index, {}, &Part::end);
  return part.run->strokes()[index - part.first];
}

void Strokes::append(std::vector<Stroke> strokes) {
  constexpr size_t kLargestMerge = 2048;  // It takes a third of a millisecond.
  if (strokes.empty()) return;
  for (; !parts_.empty(); parts_.pop_back()) {
    const auto earlier = parts_.back().run->strokes().first(parts_.back().end - parts_.back().first);
    if (earlier.size() > strokes.size() || earlier.size() + strokes.size() > kLargestMerge) break;
    strokes.insert(strokes.begin(), earlier.begin(), earlier.end());
  }
  const size_t first = size(), end = first + strokes.size();
  parts_.push_back({std::make_shared<Run>(std::move(strokes)), first, end});
}

void Strokes::truncate(size_t size) {
  while (!parts_.empty() && parts_.back().first >= size) parts_.pop_back();
  if (!parts_.empty()) parts_.back().end = std::min(parts_.back().end, size);
}

bool Strokes::search(const auto& mayHold, Actions actions, size_t since, const auto& visit) const {
  return std::ranges::all_of(parts_, [&](const Part& part) {
    return part.end <= since || part.run->search(mayHold, actions, [&](size_t inRun) {
      const size_t index = part.first + inRun;
      return index < since || index >= part.end || visit(index);
    });
  });
}

std::vector<size_t> Strokes::find(const std::function<bool(const Bounds&)>& mayHold, Actions actions) const {
  std::vector<size_t> indices;
  search(mayHold, actions, 0, [&](size_t index) { return indices.push_back(index), true; });
  std::ranges::sort(indices);
  return indices;
}

std::vector<size_t> Strokes::find(const Bounds& bounds, Actions actions) const {
  return find([&](const Bounds& other) { return bounds.overlaps(other); }, actions);
}

std::vector<Stroke> Strokes::within(const Bounds& bounds, Actions actions, size_t since) const {
  std::vector<Stroke> found;
  for (const size_t index : find(bounds, actions)) {
    if (index >= since) found.push_back((*this)[index]);
  }
  return found;
}

bool Strokes::touch(const Bounds& bounds, Actions actions, size_t since) const {
  return !search([&](const Bounds& other) { return bounds.overlaps(other); }, actions, since,
                 [](size_t) { return false; });
}

}  // namespace aleph::edit
