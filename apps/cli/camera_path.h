#pragma once

#include "app/world.h"

namespace aleph::cli {

struct Waypoint {
  double seconds = 0;
  Options link;
  int line = 0;
};

/// A line holds a time, as seconds or M:SS, and then a link. Blank lines and those that begin with # are skipped. Times
/// count from the first. Throws InputError, with the line's number.
std::vector<Waypoint> readWaypoints(std::string_view text, const std::string& name);

/// A smooth flight, which starts and ends at rest. Each turn and each change of the hour takes the shorter way round.
class CameraPath {
 public:
  /// There is a vantage for each time. The times rise.
  CameraPath(std::vector<double> times, const std::vector<app::Vantage>& vantages);

  app::Vantage at(double seconds) const;

 private:
  enum Channel { X, Y, Z, Distance, Yaw, Pitch, Hour, FieldOfView, ChannelCount };

  double slopeAt(size_t key, Channel channel) const;

  WorldPosition origin_;
  std::vector<double> times_;
  std::vector<std::array<double, ChannelCount>> keys_;
};

}  // namespace aleph::cli
