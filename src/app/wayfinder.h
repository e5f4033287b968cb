#pragma once

#include "app/world.h"
#include "core/pending.h"
#include "map/live_map.h"

namespace aleph::app {

/// Adds the controls of a world that has bearings.
void addWayfinding(WorldControls& controls);

/// A village's best view. The visitor's own hour stays.
Destination viewOf(const scenery::Layout& layout, const scenery::Village& village, Destination present);

/// Finding the way on the land: the name of the place, the map, and where a jump or a click on the map leads.
class Wayfinder {
 public:
  Wayfinder(Streamer& streamer, JobPool& jobs, Bearings bearings)
      : streamer_(streamer), jobs_(jobs), bearings_(std::move(bearings)) {}

  /// Call it each frame.
  void follow(Bearings bearings);
  /// Adds "compass".
  void describe(Json& state) const;
  Destination anotherVillage(const Destination& present) const;

  void showMap(bool isShown);
  /// Null unless it is shown.
  const map::LiveMap* map() const { return map_.get(); }
  /// Returns whether its picture has changed.
  bool steerMap(const Controls& controls, float seconds, ivec2 pictureSize, float inkScale);
  /// `point` is a share of the picture, from its top left.
  Destination destinationAt(vec2 point, const Destination& present) const;

 private:
  land::Point here() const { return land::Point::under(bearings_.place); }
  std::string locality() const;

  Streamer& streamer_;
  JobPool& jobs_;
  Bearings bearings_;
  std::optional<scenery::ParishCoord> parish_;
  std::optional<Pending<std::vector<scenery::Site>>> pending_;
  std::optional<std::vector<scenery::Site>> sites_;  ///< Of the parishes around.
  std::unique_ptr<map::LiveMap> map_;
};

}  // namespace aleph::app
