#pragma once

#include "app/panel.h"
#include "core/options.h"
#include "render/view.h"

namespace aleph::app {

/// The options fov, exposure, sun, ortho, focus and aperture, and the photo mode's means of changing them.
class Viewfinder {
 public:
  /// What a world lets one set.
  struct Scope {
    bool hasSun = false;
    bool isTraced = false;  ///< Its photograph finds its own focus, and only that is drawn through the lens.
  };

  Viewfinder() = default;
  /// Throws InputError for a sun below the horizon.
  Viewfinder(const Options& options, Scope scope);

  std::optional<float> fieldOfView() const { return fieldOfView_; }
  /// Whether `measure` is due, for the view that it was applied to.
  bool wantsRange(const render::View& view) const;
  /// Takes the metres to what is in the middle of the view.
  void measure(float range) { range_ = range; }
  /// All but the field of view, which a world must know of beforehand.
  void applyTo(render::View& view) const;

  /// `view` is the one that it was applied to.
  void addSettings(const render::View& view, Panel& panel) const;
  /// Writes what one of those settings asks for. Returns whether the action was one.
  static bool change(std::string_view action, const Json& command, const render::View& view, Options& options);
  static void focusAt(float metres, Options& options);

 private:
  Scope scope_;
  std::optional<float> fieldOfView_;
  float stops_ = 0;
  std::optional<vec3> toSun_;
  render::Lens lens_;
  float range_ = 0;
};

/// Where the option `sun` puts it.
std::optional<vec3> toSunIn(const Options& options);

}  // namespace aleph::app
