#include "edit/strokes.h"

#include "edit/packed_strokes.h"

namespace aleph::edit {
namespace {

auto overlapping(const Bounds& bounds, Actions actions, int leastSide) {
  return [=](const Summary& summary) {
    return (summary.actions & actions) != 0 && summary.longestSide >= leastSide && bounds.overlaps(summary.bounds);
  };
}

}  // namespace

Strokes::Strokes(std::shared_ptr<const PackedStrokes> packed)
    : packed_(std::move(packed)), packedEnd_(packed_->size()) {}

Stroke Strokes::operator[](size_t index) const {
  if (index < packedEnd_) return (*packed_)[index];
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
  parts_.push_back({std::make_shared<StrokeRun>(std::move(strokes)), first, end});
}

void Strokes::truncate(size_t size) {
  packedEnd_ = std::min(packedEnd_, size);
  while (!parts_.empty() && parts_.back().first >= size) parts_.pop_back();
  if (!parts_.empty()) parts_.back().end = std::min(parts_.back().end, size);
}

bool Strokes::search(const auto& mayHold, size_t since, const auto& visit) const {
  const auto searchIn = [&](const auto& run, size_t first, size_t end) {
    return end <= since || run->search(mayHold, [&](size_t inRun, const Stroke& stroke) {
      const size_t index = first + inRun;
      return index < since || index >= end || visit(index, stroke);
    });
  };
  return searchIn(packed_, 0, packedEnd_) &&
         std::ranges::all_of(parts_, [&](const Part& part) { return searchIn(part.run, part.first, part.end); });
}

std::vector<size_t> Strokes::find(const std::function<bool(const Bounds&)>& mayHold, Actions actions) const {
  std::vector<size_t> indices;
  search([&](const Summary& summary) { return (summary.actions & actions) != 0 && mayHold(summary.bounds); }, 0,
         [&](size_t index, const Stroke&) { return indices.push_back(index), true; });
  std::ranges::sort(indices);
  return indices;
}

std::vector<size_t> Strokes::find(const Bounds& bounds, Actions actions) const {
  return find([&](const Bounds& other) { return bounds.overlaps(other); }, actions);
}

std::vector<Stroke> Strokes::within(const Bounds& bounds, Actions actions, size_t since, int leastSide) const {
  using Found = std::pair<size_t, const Stroke*>;
  std::vector<Found> found;
  search(overlapping(bounds, actions, leastSide), since,
         [&](size_t index, const Stroke& stroke) { return found.emplace_back(index, &stroke), true; });
  std::ranges::sort(found, {}, &Found::first);
  std::vector<Stroke> strokes(found.size());
  std::ranges::transform(found, strokes.begin(), [](Found each) { return *each.second; });
  return strokes;
}

bool Strokes::touch(const Bounds& bounds, Actions actions, size_t since, int leastSide) const {
  return !search(overlapping(bounds, actions, leastSide), since, [](size_t, const Stroke&) { return false; });
}

}  // namespace aleph::edit
