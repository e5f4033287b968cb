#include "outdoors/weather.h"

#include "core/hash.h"

namespace aleph::outdoors {
namespace {

struct Kind {
  std::string_view name;
  Weather::Amounts amounts;
};

// clang-format off
constexpr Kind kKinds[] = {
  //          clouds gloom  haze  rain   snow  wind   wet  cover
  {"clear",  {0.4f,  0,     1,    0,     0,    0.65f, 0,   0}},
  {"cloudy", {0.85f, 0.62f, 1.8f, 0,     0,    0.9f,  0,   0}},
  {"rain",   {1,     0.95f, 5,    0.55f, 0,    1,     1,   0}},
  {"storm",  {1,     1.35f, 7,    1,     0,    2,     1,   0}},
  {"snow",   {1,     0.85f, 7.5f, 0,     0.8f, 1.1f,  0,   1}},
  {"fog",    {0.9f,  0.85f, 13,   0,     0,    0.15f, 0,   0}},
};
// clang-format on

/// Each span of a few seconds has one stroke. It is negative before that.
float sinceLightning(double clock) {
  constexpr double kSpan = 7;
  const double span = std::floor(clock / kSpan);
  return static_cast<float>(clock - span * kSpan) - 2 - 4 * unitFloat(hashOf(0, static_cast<int64_t>(span)));
}

/// From 0 to 1. It flickers.
float lightningAt(double clock) {
  const float since = sinceLightning(clock);
  return since < 0 ? 0 : std::exp(-since * 7) * (0.65f + 0.35f * std::cos(since * 36));
}

}  // namespace

Weather::Weather(const Options& options, bool prefersStillness)
    : windiness_(static_cast<float>(options.number("wind", prefersStillness ? 0 : 1))) {
  turnTo(options.text("weather"));
  arrive();
}

void Weather::turnTo(std::string_view weather) { kind_ = std::ranges::find(kKinds, weather, &Kind::name) - kKinds; }

void Weather::arrive() { now_ = kKinds[kind_].amounts; }

void Weather::next() { kind_ = (kind_ + 1) % std::size(kKinds); }

std::string_view Weather::name() const { return kKinds[kind_].name; }

void Weather::update(float seconds) {
  constexpr float kSkyLag = 1.1f;     // Seconds.
  constexpr float kGroundLag = 3.5f;  // The ground takes longer to get wet or white, and to dry.
  constexpr float kArrived = 0.004f;
  for (int measure = 0; measure < Measures; ++measure) {
    const float target = kKinds[kind_].amounts[measure];
    const float left = (now_[measure] - target) * std::exp(-seconds / (measure >= Wetness ? kGroundLag : kSkyLag));
    now_[measure] = std::abs(left) < kArrived ? target : target + left;
  }
}

bool Weather::isAnimated() const { return now_[Rain] + now_[Snowfall] > 0 || now_ != kKinds[kind_].amounts; }

bool Weather::flashesBetween(double before, double now) const {
  return now_[Gloom] > 1.2f && sinceLightning(before) < 0 && sinceLightning(now) >= 0;
}

void Weather::applyTo(render::View& view, double clock) const {
  view.sky.cloudCover = now_[Clouds];
  view.sky.gloom = now_[Gloom];
  view.sky.haze = square(now_[HazeRoot]);
  view.exposure *=
      (1 + 3 * lightningAt(clock) * smoothstep(1.1f, 1.3f, now_[Gloom])) *
      (1 + 0.6f * saturate(now_[Gloom]));  // The meter reads the shade, and under cloud that is all there is.
}

void Weather::applyTo(render::Conditions& conditions) const {
  conditions.wetness = now_[Wetness];
  conditions.snow = now_[SnowCover];
  conditions.wind = std::min(std::sqrt(windStrength()), 1.2f);
  conditions.downfall = {now_[Rain], now_[Snowfall], 0.105f * square(std::min(windStrength(), 2.5f))};
}

void Weather::writePlace(Options& options) const {
  options.erase("weather");
  if (kind_ != 0) options.set("weather", name());
}

}  // namespace aleph::outdoors
