#pragma once

#include <memory>

#include "app/controls.h"
#include "app/destination.h"
#include "app/keyboard.h"
#include "app/outbox.h"
#include "app/panel.h"
#include "app/save.h"
#include "core/disk_cache.h"
#include "core/files.h"
#include "core/json.h"
#include "core/load_tracker.h"
#include "core/options.h"
#include "core/streaming.h"
#include "core/text.h"
#include "render/conditions.h"
#include "render/renderer.h"
#include "scene/loader.h"
#include "scenery/layout/layout.h"
#include "sound/soundscape.h"

namespace aleph::app {

/// What a world is lent. All of it outlives the world.
struct WorldContext {
  JobPool& jobs;
  Streamer& streamer;
  LoadTracker& load;
  Outbox& outbox;
  const Keyboard& keyboard;
  DiskCache& cache;
  render::Renderer* renderer;  ///< Null where the CPU draws the frame, or nothing does.
  scene::Loader::Upload upload;
  Quality quality;
  bool phone;
  bool prefersStillness;
  Save* save;         ///< For a kind that `isEditable`.
  Storage* userData;  ///< Null unless someone is watching.
  /// For what must go on when the world is opened anew, as at another quality. It lives as long as the app.
  std::shared_ptr<void>& kept;

  scene::Loader loader() const { return {streamer, cache, load, upload}; }
};

struct Tick {
  double seconds = 0;    ///< The clock of all that moves. It stands at 0 until the world is shown.
  float delta = 0;       ///< Seconds since the last tick,
  float clockDelta = 0;  ///< and how far the clock has gone in them.
  ivec2 pictureSize{1};
  bool perf = false;                 ///< Whether the costs are on show.
  bool isPosing = false;             ///< For a photographer. A game takes no steps meanwhile.
  std::optional<float> fieldOfView;  ///< In place of the world's own.
  float parallelAt = 0;              ///< As in the view that will be drawn.
};

enum class Readiness {
  Holes,     ///< Something in view has not arrived.
  StandIns,  ///< Fit to show, but finer detail is on its way.
  Whole,
};

/// Where a visitor stands on Aleph's own land.
struct Bearings {
  scenery::Layout layout;  ///< With its villages, even in a world that does not show them.
  WorldPosition place;     ///< The eye, or the orbit's centre.
  float yaw = 0;
};

/// A point of a film's path.
struct Vantage {
  WorldPosition centre;
  double distance = 0;  ///< Of the eye, behind it.
  Look look;
  double hour = 0;
  float fieldOfView = 0;
};

class World {
 public:
  virtual ~World() = default;

  /// Moves everything, and tells its streams what it wants.
  virtual void update(const Controls& controls, const Tick& tick) = 0;
  /// Moves the camera along the world's axes before the next update.
  virtual void shift(dvec3 metres) = 0;
  /// What a link of this world shows. Throws InputError for a place that a camera cannot be flown to.
  virtual Vantage vantageOf(const Options& link) const = 0;
  /// The next update shows it.
  virtual void hold(const Vantage& vantage) = 0;
  virtual Readiness readiness() const = 0;
  virtual render::View view() const = 0;
  /// The metres from the eye to what is seen that way, unless it is the sky. `direction` has length 1.
  virtual std::optional<float> rangeAlong(vec3 /*direction*/) const { return {}; }
  /// A world has either a scene, which the app traces, or passes of its own. Only `update` and `click` may change the
  /// scene: all else can be called while another thread draws it.
  virtual voxel::Scene* scene() { return nullptr; }
  virtual render::Conditions conditions() const { return {}; }
  virtual void draw(render::Frame& /*frame*/) {}
  /// What is heard, and what has sounded since the last call.
  virtual sound::Soundscape takeSound() { return {}; }
  /// Whether something in sight moves by itself. Drifting clouds and ripples do not count: they stop with the clock.
  virtual bool isAnimated() const { return false; }

  /// Changes the place that the world was opened with to the present one.
  virtual void writePlace(Destination& place) const = 0;
  /// Goes to another place of this world, if it can without being opened anew. Throws InputError, and then stays.
  virtual bool moveTo(const Destination& /*place*/) { return false; }
  /// Counts what Back should retrace: each jump, and each panel that opens or closes.
  virtual int steps() const { return 0; }
  /// What a bookmark would keep, for a world that knows better than the `present` place under its own title.
  virtual std::optional<Subject> subject(const Destination& /*present*/) const { return {}; }
  /// A world that has them gets a map, a compass and jumps to villages. Its kind calls `addWayfinding`.
  virtual std::optional<Bearings> bearings() const { return {}; }
  /// Adds to the shells' state: "place" for the HUD, and what its own panels need.
  virtual void describe(Json& state) const = 0;
  /// Adds its own settings to the photo mode's. Their actions come to `command`.
  virtual void addPhotoSettings(Panel& /*panel*/) const {}
  virtual void addStats(Json& /*stats*/) const {}
  /// Scene memory that the device does not count: what the CPU traces.
  virtual uint64_t bytesOutsideGpu() const { return 0; }

  /// Gets each command that is not the app's own, and ignores those that it does not know. InputError becomes a notice.
  virtual void command(std::string_view /*action*/, const Json& /*command*/) {}
  /// The place that an action leads to from `present`, if it takes the world to be opened anew.
  virtual std::optional<Destination> placeAfter(std::string_view /*action*/, const Destination& /*present*/) const {
    return {};
  }
  /// Offered each dropped file that is not another world's. Returns whether it took it.
  virtual bool takeFile(const OpenedFile& /*file*/) { return false; }
  /// Offered pasted text that is no link. Returns whether it reads such text, and throws InputError if not this.
  virtual bool takeText(std::string_view /*text*/) { return false; }
  /// Returns whether it hit something. A click on nothing starts mouse look.
  virtual bool click(const Click& /*click*/) { return false; }
  /// The link that such a click has led to.
  virtual std::optional<std::string> takeJourney() { return {}; }

  /// Whether a visitor's tools are out. The first button and one finger then draw, and a .vox file is a stamp.
  virtual bool isBuilding() const { return false; }
  virtual Steering steering() const { return Steering::FirstPerson; }
};

struct WorldKind {
  std::string_view name;
  std::string title;
  /// Throws InputError for a place that it cannot open.
  std::function<std::unique_ptr<World>(const WorldContext& context, const Destination& place)> open;
  std::string_view fileEndings;  ///< Of the files that it opens, between spaces: ".vox .nbt".
  bool needsFile = false;
  bool needsPicture = true;     ///< Whether there is nothing to do in it without a GPU.
  std::string_view shortTitle;  ///< For its button, where the title is too long for one.
  bool isTraced = false;        ///< Whether it has a scene, and so can be drawn without WebGPU.
  bool isEditable = false;      ///< Whether it shows a saved world.
  bool isGame = false;          ///< Whether it can be given a replay.
  std::vector<Option> options;
  decltype(WorldOptions::review) reviewOptions;
  WorldControls controls;

  bool opens(const std::string& fileName) const {
    return !fileEndings.empty() && std::ranges::count(split(fileEndings, ' '), endingOf(fileName)) > 0;
  }
};

/// The one that opens a place. The first is the default. Null if there is none.
inline const WorldKind* findKind(std::span<const WorldKind> worlds, const Destination& place) {
  const std::string name = place.options.text("world");
  const auto kind = std::ranges::find_if(worlds, [&](const WorldKind& any) {
    return place.file ? any.opens(place.file->name) : name.empty() || name == any.name;
  });
  return kind == worlds.end() ? nullptr : &*kind;
}

}  // namespace aleph::app
