#pragma once

#include "core/json.h"
#include "core/options.h"
#include "play/pointer.h"
#include "play/queries.h"
#include "play/wind.h"
#include "scene/mote.h"
#include "scene/things.h"
#include "sound/soundscape.h"

// What a game is written against: the valley's own animals, lamp and imported model use nothing else of the engine.
namespace aleph::play {

struct Viewer {
  WorldPosition eye;
  WorldPosition focus;   ///< The eye, or the orbit's centre.
  float pixelAngle = 0;  ///< Radians, at the middle of the picture.
  /// The unit direction from the eye through a point of the picture.
  std::function<vec3(vec2)> directionThrough;
};

/// What behaviours give out, beside their changes to the scene.
struct Output {
  std::vector<scene::Mote> motes;  ///< For this frame.
  std::vector<sound::Cue> cues;
  std::vector<std::string> notices;
  std::optional<std::string> journey;  ///< A link to go to.
};

/// All that a behaviour can read and change in one step.
struct Step {
  voxel::Scene& scene;  ///< Entities and lights, by handle.
  const Queries& queries;
  Output& output;
  Viewer camera;
  double seconds = 0;  ///< The world's clock. It goes back to 0 when a picture is to be repeatable.
  float delta = 0;
  float darkness = 0;  ///< From 0 by day to 1, when lamps are lit.
  Wind wind;
  std::span<const scene::Fixture> fixtures;  ///< Only for a behaviour that is updated after the land.
  std::optional<Drag> drag;
  bool tookDrag = false;  ///< A behaviour sets it, and the camera then does not turn.
};

class Behaviour {
 public:
  virtual ~Behaviour() = default;

  virtual void update(Step& step) = 0;
  /// Returns whether it took the click.
  virtual bool click(Step& /*step*/, const Click& /*click*/) { return false; }

  /// Whether all that it is waiting for has arrived.
  virtual bool isWhole() const { return true; }
  /// Whether it moves something in sight by itself, which keeps a still view awake.
  virtual bool isAnimated() const { return false; }
  /// Sets the options that would bring it back as it is.
  virtual void save(Options& /*options*/) const {}
  virtual void addStats(Json& /*stats*/) const {}
};

}  // namespace aleph::play
