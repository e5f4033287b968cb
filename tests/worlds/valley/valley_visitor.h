#pragma once

#include <gmock/gmock.h>

#include "scenery/layout/layout.h"
#include "support/driver.h"
#include "support/shared_cache.h"

namespace aleph::test::valley {

using testing::HasSubstr;
using Phase = app::PointerEvent::Phase;

inline constexpr ivec2 kSize{160, 90};

/// The phone's profile is the quickest to load.
class Visitor : public Driver {
 public:
  explicit Visitor(const std::string& options = "", ivec2 size = kSize)
      : Driver("world=valley&profile=phone&" + options, size, withSharedCache()) {
    app().input().setSize(size);
    settle();
  }

  Options place() { return app().place().options; }
  vec3 eye() { return {place().numbers("at")[0], place().numbers("at")[1], place().numbers("at")[2]}; }
  void press(const char* code) { hold(code, kTimeStep * 1.5); }

  void point(Phase phase, vec2 at) {
    app().input().pointer({phase, at});
    update();
  }
};

inline const scenery::Layout& layout() {
  static const scenery::Layout kLayout(land::Land("aleph"), 1);
  return kLayout;
}

inline scenery::Thing firstHouse() {
  return *std::ranges::find_if(layout().riverVillageNearest({})->buildings,
                               [](const scenery::Thing& any) { return isHouse(any.specimen.kind); });
}

inline std::string walkerAt(land::Point place, vec2 toward) {
  return fmt::format("camera=walk&at={},{}&look={},0", land::toMetres(place.x), land::toMetres(place.z),
                     degrees(std::atan2(toward.x, -toward.y)));
}

}  // namespace aleph::test::valley
