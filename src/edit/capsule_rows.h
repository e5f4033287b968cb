#pragma once

#include "edit/shape.h"

namespace aleph::edit {

/// A ball, swept from `-span / 2` to `span / 2`.
struct Capsule {
  dvec3 span;
  double radius;
};

/// Parallel lines: the first starts at `origin`, and each is `across` from the one before.
struct RowLines {
  dvec3 origin;
  dvec3 step;
  dvec3 across;
};

/// The part of each line that is in the capsule. The same on every instruction set.
void findCapsuleRows(const Capsule& capsule, const RowLines& lines, std::span<Interval> rows);

}  // namespace aleph::edit
