#pragma once

#include <span>
#include <string>
#include <string_view>

#include "scenery/layout/layout.h"

// Where the benchmarks look at the valley from, and how their cameras move.
namespace aleph::bench {

struct Pose {
  WorldPosition eye;
  Look look;
};

struct View {
  std::string_view name;
  Pose pose;
  std::string_view options;

  std::string link() const;
};

/// What a camera does from one frame to the next.
struct Step {
  dvec3 shift{0};   ///< Metres.
  double turn = 0;  ///< Degrees to the right.
};

/// It lasts `kMotionFrames` and ends at a view's pose, so that the frame to be judged shows the view's subject.
struct Motion {
  std::string_view name;
  double metresASecond = 0;  ///< Level, and straight ahead.
  double degreesASecond = 0;

  /// Every build takes the same steps, whatever its pace: those of `kStepsASecond`.
  Step stepAlong(Look look) const;
};

inline constexpr int kStepsASecond = 30;
inline constexpr int kMotionFrames = 24;
inline constexpr Motion kMotions[] = {{"creeping", 1}, {"running", 5}, {"turning", 0, 90}};
inline constexpr Motion kFlight{"flying", 20};

/// The land that the valley opens with by default.
scenery::Layout defaultLayout();

/// "village", "lane", "forest", "horizon", "night" and "indoors". Each is placed by the village that the valley opens
/// at, and moves aside if its subject is not in view or something stands in its way. Throws if no place nearby will do.
std::vector<View> findViews(const scenery::Layout& layout);

/// Over the roofs, toward the woods.
View flightStart(const scenery::Layout& layout);

}  // namespace aleph::bench
