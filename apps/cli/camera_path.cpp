#include "cli/camera_path.h"

#include "cli/command.h"
#include "core/error.h"
#include "core/text.h"

namespace aleph::cli {
namespace {

constexpr double kLongestFilm = 4 * 3600;  // Seconds.

double secondsIn(std::string_view text) {
  double seconds = 0;
  for (const std::string_view part : split(text.substr(0, text.find_last_not_of(":,s") + 1), ':')) {
    const double number = parseNumber(part).value_or(-1);
    seconds = 60 * seconds + number;
    if (!(number >= 0 && seconds <= kLongestFilm))
      refuse("{} is no time; begin with seconds, up to {}, and then give a link", excerpt(text), kLongestFilm);
  }
  return seconds;
}

Waypoint waypointIn(std::string_view line, int number, std::span<const Waypoint> earlier) {
  const std::string_view time = line.substr(0, line.find_first_of(" \t")), link = trim(line.substr(time.size()));
  Waypoint waypoint{.seconds = secondsIn(time), .line = number};
  if (!isLink(link)) refuse("{} is no link; one looks like \"at=12,3,40&look=90,0\"", excerpt(link));
  std::ranges::for_each(waypoint.link.applyLink(link), warn);
  if (earlier.empty()) return waypoint;
  if (waypoint.seconds <= earlier.back().seconds) refuse("its time must be later than the one before");
  for (const char* name : {"world", "seed"}) {
    if (waypoint.link.has(name) && waypoint.link.text(name) != earlier.front().link.text(name))
      refuse("its {} is not that of the first link", name);
  }
  return waypoint;
}

}  // namespace

std::vector<Waypoint> readWaypoints(std::string_view text, const std::string& name) {
  const std::string plain = withPlainLines(replaceAll(text, "\u00a0", " "));
  std::vector<Waypoint> waypoints;
  for (int number = 0; const std::string_view untrimmed : split(plain, '\n')) {
    ++number;
    try {
      if (const std::string_view line = trim(untrimmed); !line.empty() && !line.starts_with('#'))
        waypoints.push_back(waypointIn(line, number, waypoints));
    } catch (const InputError& error) {
      refuse("{}, line {}: {}", excerpt(name), number, error.what());
    }
  }
  if (waypoints.size() < 2) refuse("{} needs at least two lines, each with seconds and a link", excerpt(name));
  for (const double start = waypoints.front().seconds; Waypoint& waypoint : waypoints) waypoint.seconds -= start;
  return waypoints;
}

CameraPath::CameraPath(std::vector<double> times, const std::vector<app::Vantage>& vantages)
    : origin_(vantages.front().centre), times_(std::move(times)) {
  for (const auto& [centre, distance, look, hour, fieldOfView] : vantages) {
    const dvec3 offset = centre - origin_;
    std::array<double, ChannelCount> key{offset.x, offset.y,   offset.z, distance,
                                         look.yaw, look.pitch, hour,     fieldOfView};
    for (const auto& [channel, round] : {std::pair(Yaw, 360.0), std::pair(Hour, 24.0)}) {
      if (!keys_.empty())
        key[channel] = keys_.back()[channel] + std::remainder(key[channel] - keys_.back()[channel], round);
    }
    keys_.push_back(key);
  }
}

/// The harmonic mean of the two secants (Fritsch and Butland, 1984), with which a curve never overshoots its keys.
double CameraPath::slopeAt(size_t key, Channel channel) const {
  if (key == 0 || key + 1 == keys_.size()) return 0;
  const auto secant = [&](size_t from) {
    return (keys_[from + 1][channel] - keys_[from][channel]) / (times_[from + 1] - times_[from]);
  };
  const double before = secant(key - 1), after = secant(key);
  return before * after > 0 ? 2 * before * after / (before + after) : 0;
}

app::Vantage CameraPath::at(double seconds) const {
  const size_t key = std::upper_bound(times_.begin() + 1, times_.end() - 1, seconds) - times_.begin() - 1;
  const double span = times_[key + 1] - times_[key], share = std::clamp((seconds - times_[key]) / span, 0.0, 1.0),
               rest = 1 - share;
  const auto of = [&](Channel channel) {
    return std::lerp(keys_[key][channel], keys_[key + 1][channel], share * share * (3 - 2 * share)) +
           span * share * rest * (rest * slopeAt(key, channel) - share * slopeAt(key + 1, channel));
  };
  return {origin_ + dvec3(of(X), of(Y), of(Z)), of(Distance), Look{}.turned(vec2(of(Yaw), of(Pitch))), of(Hour),
          static_cast<float>(of(FieldOfView))};
}

}  // namespace aleph::cli
