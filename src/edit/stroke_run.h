#pragma once

#include "edit/stroke_tree.h"

namespace aleph::edit {

/// Strokes that never change, and their hierarchy.
class StrokeRun {
 public:
  StrokeRun() = default;
  explicit StrokeRun(std::vector<Stroke> strokes)
      : strokes_(std::move(strokes)),
        tree_(strokes_.size(), [this](size_t index) { return Summary::of(strokes_[index]); }) {}

  std::span<const Stroke> strokes() const { return strokes_; }

  /// Calls `visit(index, stroke)` for each that `mayHold` takes. It stops as `StrokeTree::search` does.
  bool search(const auto& mayHold, const auto& visit) const {
    return tree_.search(
        mayHold, [&](size_t index) { return !mayHold(Summary::of(strokes_[index])) || visit(index, strokes_[index]); });
  }

 private:
  std::vector<Stroke> strokes_;
  StrokeTree tree_;
};

}  // namespace aleph::edit
