#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "edit/stroke.h"

namespace aleph::edit {

class PackedStrokes;
class StrokeRun;

/// Strokes in the order of their making, which can be found by place. A copy is cheap, and no change to another copy
/// reaches it, so a worker may keep one. After those of a file come a few unchanging runs, each with a hierarchy of its
/// own (Bentley and Saxe, 1980), so a new stroke costs the same however many there are.
class Strokes {
 public:
  Strokes() = default;
  explicit Strokes(std::vector<Stroke> strokes) { append(std::move(strokes)); }
  explicit Strokes(std::shared_ptr<const PackedStrokes> packed);

  size_t size() const { return parts_.empty() ? packedEnd_ : parts_.back().end; }
  bool empty() const { return size() == 0; }
  Stroke operator[](size_t index) const;

  void append(std::vector<Stroke> strokes);
  void truncate(size_t size);

  /// The indices, in order, of those strokes whose bounds `mayHold` takes. It is also asked of the bounds of groups.
  std::vector<size_t> find(const std::function<bool(const Bounds&)>& mayHold, Actions actions) const;
  std::vector<size_t> find(const Bounds& bounds, Actions actions) const;
  /// In order, from the index `since` on, and without brush strokes of under `leastSide` millimetres every way.
  std::vector<Stroke> within(const Bounds& bounds, Actions actions, size_t since = 0, int leastSide = 0) const;
  bool touch(const Bounds& bounds, Actions actions, size_t since = 0, int leastSide = 0) const;

 private:
  struct Part {
    std::shared_ptr<const StrokeRun> run;
    size_t first = 0;
    size_t end = 0;  ///< The run may hold more, which were undone.
  };

  /// Stops once `visit(index, stroke)` returns false, and then returns false.
  bool search(const auto& mayHold, size_t since, const auto& visit) const;

  std::shared_ptr<const PackedStrokes> packed_;
  size_t packedEnd_ = 0;
  std::vector<Part> parts_;
};

}  // namespace aleph::edit
