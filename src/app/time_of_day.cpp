#include "app/time_of_day.h"

#include <fmt/format.h>

#include "scene/outlook.h"

namespace aleph::app {
namespace {

constexpr double kDay = 15.75;  // Shadows are long enough to show the land's shape, and the light is still white.
constexpr double kNight = kDay - 12;
constexpr float kFadeSeconds = 1.2f;
constexpr double kUsualMinutesADay = 8;

double onDial(double hours) { return hours - 24 * std::floor(hours / 24); }

}  // namespace

TimeOfDay::TimeOfDay(const Options& options)
    : hours_(options.number("time", options.text("time") == "night" ? kNight : kDay)),
      minutesADay_(options.number("day-length")),
      minutesWhenRunning_(runs() ? minutesADay_ : kUsualMinutesADay) {}

double TimeOfDay::hour() const { return opposite_ ? onDial(aim_ + 12) : aim_; }

void TimeOfDay::setHour(double hour) { aim_ = onDial(opposite_ ? hour + 12 : hour); }

void TimeOfDay::runOrStop() { minutesADay_ = runs() ? 0 : minutesWhenRunning_; }

void TimeOfDay::update(float seconds, float clockSeconds) {
  constexpr double kLag = 0.2;        // Seconds.
  constexpr double kArrived = 0.002;  // Hours.
  fade_ = saturate(fade_ + (opposite_ ? seconds : -seconds) / kFadeSeconds);
  const double left = std::remainder(hours_ - aim_, 24) * std::exp(-seconds / kLag);
  if (runs() && clockSeconds > 0) aim_ = onDial(aim_ + clockSeconds * 24 / (60 * minutesADay_));
  hours_ = std::abs(left) < kArrived ? aim_ : onDial(aim_ + left);
}

float TimeOfDay::darkness() const {
  return std::lerp(scene::darknessAt(hours()), scene::darknessAt(std::fmod(hours() + 12, 24.0f)), fade_);
}

void TimeOfDay::applyTo(render::Sky& sky) const {
  sky.hours = hours();
  sky.fadeToOpposite = fade_;
}

void TimeOfDay::writePlace(Options& options) const {
  options.erase("time");
  options.erase("day-length");
  if (hour() != kDay) options.set("time", hour() == kNight ? "night" : fmt::format("{:g}", hour()));
  if (runs()) options.set("day-length", fmt::format("{:g}", minutesADay_));
}

Json TimeOfDay::describe() const {
  const int minutes = static_cast<int>(std::lround(hour() * 60)) % (24 * 60);
  return Json()
      .set("value", minutes / 60.0)
      .set("label", fmt::format("{:02}:{:02}", minutes / 60, minutes % 60))
      .set("runs", runs());
}

}  // namespace aleph::app
