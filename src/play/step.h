#pragma once

#include "play/pointer.h"
#include "play/queries.h"
#include "play/wind.h"
#include "scene/mote.h"
#include "scene/things.h"
#include "sound/soundscape.h"

// For what moves only in the picture, such as plants in the wind. What acts is written against aleph/step.h.
namespace aleph::play {

struct Viewer {
  WorldPosition eye;
  WorldPosition focus;   ///< The eye, or the orbit's centre.
  float pixelAngle = 0;  ///< Radians, at the middle of the picture.
  /// The unit direction from the eye through a point of the picture.
  std::function<vec3(vec2)> directionThrough;
};

/// What a step gives out, beside their changes to the scene.
struct Output {
  std::vector<scene::Mote> motes;  ///< For this frame.
  std::vector<sound::Cue> cues;
  decltype(sound::Soundscape::emitters) emitters;
  std::vector<std::string> notices;
  std::optional<std::string> journey;  ///< A link to go to.
};

/// All that can be read and changed in one frame.
struct Step {
  voxel::Scene& scene;  ///< Entities and lights, by handle.
  const Queries& queries;
  Output& output;
  Viewer camera;
  double seconds = 0;  ///< The world's clock. It goes back to 0 when a picture is to be repeatable.
  float delta = 0;
  float darkness = 0;  ///< From 0 by day to 1, when lamps are lit.
  Wind wind;
  std::span<const scene::Fixture> fixtures;
};

}  // namespace aleph::play
