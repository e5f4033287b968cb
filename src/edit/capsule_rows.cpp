#include "edit/capsule_rows.h"

#include "core/simd_targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "edit/capsule_rows.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace aleph::edit::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
constexpr hn::CappedTag<double, 8> kTag;
using Lanes = hn::Vec<decltype(kTag)>;

HWY_INLINE Lanes splat(double value) { return hn::Set(kTag, value); }

struct Intervals {
  Lanes enter, leave;
};

/// Where each row is within `radius` of zero, from its point of closest approach (Haines et al. 2019). That point is
/// linear in the row's number.
HWY_INLINE Intervals withinBall(const RowLines& lines, double radius, Lanes row) {
  const double slowness = 1 / (dot(lines.step, lines.step) + 1e-18);
  const double middle = -dot(lines.origin, lines.step) * slowness, drift = -dot(lines.across, lines.step) * slowness;
  const dvec3 closest = lines.origin + lines.step * middle, shift = lines.across + lines.step * drift;
  Lanes room = splat(radius * radius);
  for (int axis = 0; axis < 3; ++axis) {
    const Lanes away = splat(closest[axis]) + splat(shift[axis]) * row;
    room = room - away * away;
  }
  const Lanes centre = splat(middle) + splat(drift) * row;
  const Lanes reach = hn::IfThenElse(room > splat(0), hn::Sqrt(hn::Abs(room) * splat(slowness)), splat(-INFINITY));
  return {centre - reach, centre + reach};
}

}  // namespace

// A row enters and leaves where it meets the endless cylinder, unless that is past an end. There it meets the end's
// ball.
void capsuleRows(const Capsule& capsule, const RowLines& lines, std::span<Interval> rows) {
  const dvec3 span = capsule.span, perSpan = span / (dot(span, span) + 1e-18);
  const double start = dot(lines.origin, perSpan), pace = dot(lines.step, perSpan), drift = dot(lines.across, perSpan);
  const RowLines aside{lines.origin - span * start, lines.step - span * pace, lines.across - span * drift};
  const RowLines fromFirst{lines.origin + span / 2.0, lines.step, lines.across};
  const RowLines fromLast{lines.origin - span / 2.0, lines.step, lines.across};
  for (size_t done = 0; done < rows.size(); done += hn::Lanes(kTag)) {
    const Lanes row = hn::Iota(kTag, static_cast<double>(done));
    const Intervals shaft = withinBall(aside, capsule.radius, row);
    const Intervals first = withinBall(fromFirst, capsule.radius, row),
                    last = withinBall(fromLast, capsule.radius, row);
    const auto choose = [&](Lanes Intervals::* end) HWY_ATTR {
      const Lanes share = splat(start) + splat(drift) * row + splat(pace) * (shaft.*end);
      return hn::IfThenElse(share > splat(0.5), last.*end, hn::IfThenElse(share < splat(-0.5), first.*end, shaft.*end));
    };
    std::array<double, hn::MaxLanes(kTag)> enters, leaves;
    hn::StoreU(choose(&Intervals::enter), kTag, enters.data());
    hn::StoreU(choose(&Intervals::leave), kTag, leaves.data());
    for (size_t lane = 0; lane < std::min(hn::Lanes(kTag), rows.size() - done); ++lane)
      rows[done + lane] = {enters[lane], leaves[lane]};
  }
}

}  // namespace aleph::edit::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace aleph::edit {

HWY_EXPORT(capsuleRows);

void findCapsuleRows(const Capsule& capsule, const RowLines& lines, std::span<Interval> rows) {
  HWY_DYNAMIC_DISPATCH(capsuleRows)(capsule, lines, rows);
}

}  // namespace aleph::edit
#endif
