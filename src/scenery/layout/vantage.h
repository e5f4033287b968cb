#pragma once

#include "core/query.h"
#include "scenery/layout/layout.h"

namespace aleph::scenery {

/// An orbit about a village's centre.
struct Vantage {
  WorldPosition centre;
  Look look;
  float distance = 0;
  std::optional<float> hour;  ///< Where a mountain shades it at the usual one.

  /// The options of a link.
  Query query() const;
};

/// The view that shows a village at its best: its landmark on a third, water in front, mountains behind, the
/// afternoon's sun from the side, and nothing in the way. Takes a few milliseconds.
Vantage vantageOf(const Layout& layout, const Village& village);

}  // namespace aleph::scenery
