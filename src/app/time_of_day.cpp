#include "app/time_of_day.h"

#include <fmt/format.h>

namespace aleph::app {
namespace {

constexpr double kDay = 15.75;  // Shadows are long enough to show the land's shape, and the light is still white.
constexpr double kNight = kDay - 12;
constexpr float kFadeSeconds = 1.2f;

}  // namespace

TimeOfDay::TimeOfDay(const Options& options)
    : hours_(options.number("time", options.text("time") == "night" ? kNight : kDay)) {}

void TimeOfDay::update(float seconds) { fade_ = saturate(fade_ + (opposite_ ? seconds : -seconds) / kFadeSeconds); }

float TimeOfDay::darkness() const {
  const auto at = [](float hour) { return smoothstep(5, 6.2f, std::abs(hour - 12)); };
  return std::lerp(at(hours()), at(std::fmod(hours() + 12, 24.0f)), fade_);
}

void TimeOfDay::applyTo(render::Sky& sky) const {
  sky.hours = hours();
  sky.fadeToOpposite = fade_;
}

void TimeOfDay::writePlace(Options& options) const {
  const double shown = opposite_ ? std::fmod(hours_ + 12, 24) : hours_;
  options.erase("time");
  if (shown != kDay) options.set("time", shown == kNight ? "night" : fmt::format("{:g}", shown));
}

}  // namespace aleph::app
