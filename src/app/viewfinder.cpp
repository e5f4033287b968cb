#include "app/viewfinder.h"

#include "core/error.h"
#include "render/daylight.h"

namespace aleph::app {
namespace {

/// A slider's even steps.
struct Dial {
  std::string_view action, label, format;
  double least, most, step;

  size_t count() const { return static_cast<size_t>(std::lround((most - least) / step)) + 1; }
  double valueIn(const Json& command) const { return least + step * Panel::indexIn(command, count()); }
  Json at(double value) const {
    const auto index = static_cast<int>(std::lround((std::clamp(value, least, most) - least) / step));
    return Panel::slider(action, label, index, count(), fmt::format(fmt::runtime(format), value));
  }
};

constexpr Dial kFieldOfView{"fov", "Lens", "{:.0f}°", 5, 120, 1};
constexpr Dial kExposure{"exposure", "Exposure", "{:+.2f}", -3, 3, 0.25};
constexpr Dial kAperture{"aperture", "Blur", "{:.1f}%", 0, 10, 0.5};
constexpr Dial kAzimuth{"sunAzimuth", "Sun", "{:.0f}°", -180, 180, 5};
constexpr Dial kHeight{"sunHeight", "Height", "{:.0f}°", 2, 90, 2};

Look sunOf(const render::View& view) {
  const vec3 toLight = view.sky.toLight.value_or(render::toLightAt(view.sky.hours));
  return {degrees(std::atan2(toLight.x, -toLight.z)), degrees(std::asin(std::min(toLight.y, 1.0f)))};
}

}  // namespace

std::optional<vec3> toSunIn(const Options& options) {
  constexpr float kLowest = 0.5f;  // Degrees.
  const std::vector<double> angles = options.numbers("sun");
  if (angles.empty()) return {};
  if (angles[1] < 0 || angles[1] > 90)
    refuse("the sun's height cannot be {:g}; use 0 to 90, or set the time for a night", angles[1]);
  return Look{static_cast<float>(angles[0]), std::max(static_cast<float>(angles[1]), kLowest)}.forward();
}

Viewfinder::Viewfinder(const Options& options, Scope scope)
    : scope_(scope), stops_(static_cast<float>(options.number("exposure"))) {
  if (options.has("fov")) fieldOfView_ = static_cast<float>(options.number("fov"));
  if (scope.hasSun) toSun_ = toSunIn(options);
  lens_ = {static_cast<float>(options.number("focus")), static_cast<float>(options.number("aperture") / 100),
           options.isOn("ortho")};
}

void Viewfinder::applyTo(render::View& view) const {
  view.exposure *= std::exp2(stops_);
  if (toSun_) view.sky.toLight = toSun_;
  render::Lens& lens = view.lens;
  lens.isOrthographic = lens.isOrthographic || lens_.isOrthographic;
  lens.aperture = lens_.aperture;
  // An orbit's distance sets the scale of a view without perspective, but its centre is seldom on a surface.
  if (lens_.focus > 0 || !lens.isOrthographic) lens.focus = lens_.focus;
  if (scope_.isTraced) return;
  if (lens.focus == 0) lens.focus = range_;
  view.parallelAt = lens.isOrthographic ? lens.focus : 0;
}

bool Viewfinder::wantsRange(const render::View& view) const {
  if (scope_.isTraced || lens_.focus > 0) return false;
  return lens_.isOrthographic ? view.lens.focus == range_ : lens_.aperture > 0;
}

void Viewfinder::addSettings(const render::View& view, Panel& panel) const {
  panel.sliders.push_back(kFieldOfView.at(view.fieldOfView));
  panel.sliders.push_back(kExposure.at(stops_));
  panel.sliders.push_back(kAperture.at(lens_.aperture * 100));
  panel.options.push_back(Panel::button("ortho", "Ortho",
                                        scope_.isTraced ? "No perspective, once the view rests" : "No perspective",
                                        lens_.isOrthographic));
  if (scope_.hasSun)
    panel.sliders.insert(panel.sliders.end(), {kAzimuth.at(sunOf(view).yaw), kHeight.at(sunOf(view).pitch)});
}

bool Viewfinder::change(std::string_view action, const Json& command, const render::View& view, Options& options) {
  for (const Dial& dial : {kFieldOfView, kExposure, kAperture}) {
    if (action != dial.action) continue;
    dial.valueIn(command) == 0 ? options.erase(action) : options.set(action, fmt::to_string(dial.valueIn(command)));
    return true;
  }
  if (action == kAzimuth.action || action == kHeight.action) {
    options.set("sun",
                fmt::format("{:.0f},{:.0f}", action == kAzimuth.action ? kAzimuth.valueIn(command) : sunOf(view).yaw,
                            action == kHeight.action ? kHeight.valueIn(command) : sunOf(view).pitch));
    return true;
  }
  if (action != "ortho") return false;
  options.isOn("ortho") ? options.erase("ortho") : options.set("ortho", "1");
  options.erase("focus");
  return true;
}

void Viewfinder::focusAt(float metres, Options& options) {
  options.set("focus", fmt::format("{:.2f}", std::clamp(metres, 0.01f, 1e5f)));
}

}  // namespace aleph::app
