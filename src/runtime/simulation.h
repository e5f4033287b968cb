#pragma once

#include "edit/saved_world.h"
#include "runtime/entities.h"
#include "runtime/errand.h"
#include "runtime/land_scenery.h"
#include "runtime/solids.h"
#include "sound/soundscape.h"

namespace aleph::runtime {

inline constexpr std::array<std::string_view, 6> kWeathers{"clear", "cloudy", "rain", "storm", "snow", "fog"};

/// What a step is told.
struct Circumstances {
  double seconds = 0;
  float delta = 0;
  double hour = 12;
  float darkness = 0;
  game::Camera camera;
  game::Pointer pointer;
  Vector steering;
  uint32_t held = 0, pressed = 0;  ///< A bit for each action.
  std::string button;              ///< That was pressed.
};

/// What is shown until the next step.
struct Screen {
  struct Line {
    std::string text;
    std::optional<float> share;
  };

  std::vector<Line> lines;
  std::vector<std::string> buttons;
  std::vector<game::Spark> sparks;
};

/// What steps have asked for, until a world has seen to it.
struct Requests {
  std::vector<std::pair<sound::Cue, WorldPosition>> cues;
  std::vector<std::string> notices;
  std::vector<Solids::Key> refills;
  bool tookPointer = false;
  bool saves = false;
  bool turnsDoors = false;
};

/// What steps have made of the camera.
struct Rig {
  game::Entity followed;
  Vector offset;
  float distance = 0;
  bool isPlaced = false;  ///< In the last step.
};

/// The engine's side of a game's steps. It knows of no view, so it outlives one, and is as quick without.
class Simulation final : public game::Step {
 public:
  using Pointing =
      std::function<std::optional<game::Sight>(const WorldPosition&, vec3 direction, float reach, const game::Filter&)>;

  /// The world must outlive it.
  Simulation(const aleph::scenery::Layout& layout, aleph::scenery::Season season, edit::SavedWorld& world,
             CellSource cells = {}, std::vector<std::string> actions = {});
  Simulation(const Simulation&) = delete;
  Simulation& operator=(const Simulation&) = delete;

  // For whoever drives it.

  Circumstances now;
  Screen screen;
  Requests requests;
  Rig rig;
  std::string weather;                          ///< Empty until a step sets it.
  std::map<land::Point, game::Rotation> doors;  ///< By their hinges.
  std::string keepsake;                         ///< What is saved.
  Pointing pointing;                            ///< Without it, pointing is a ray.

  /// Clears the screen, and calls the sequels of the errands that are due or, unless it `waits`, done.
  void beginStep(bool waits);
  /// For strokes that have come or gone some other way.
  void restroke(const edit::Strokes& changes);
  /// From the point that the camera turns about, so far back along `forward` as is free.
  float roomBehind(const WorldPosition& focus, vec3 forward) const;

  Entities& entities() { return entities_; }
  const std::shared_ptr<Designs>& designs() const { return designs_; }
  const std::shared_ptr<Solids>& solids() const { return solids_; }
  const std::shared_ptr<scene::GroundTiles>& tiles() const { return tiles_; }
  std::span<const std::shared_ptr<Errand>> errands() const { return errands_; }

  // The step.

  double seconds() const override { return now.seconds; }
  float delta() const override { return now.delta; }
  bool isHeld(std::string_view action) const override { return (now.held & bitOf(action)) != 0; }
  bool isPressed(std::string_view action) const override { return (now.pressed & bitOf(action)) != 0; }
  Vector steering() const override { return now.steering; }
  const game::Pointer& pointer() const override { return now.pointer; }
  void takePointer() override;

  const game::Camera& camera() const override { return now.camera; }
  void placeCamera(const game::Position& eye, Vector forward) override;
  void follow(game::Entity entity, Vector offset, float distance) override;

  game::Entity add(const game::Form& form, const game::Placement& placement, game::Body body) override {
    return entities_.add(form, placement, body, now.seconds);
  }
  void change(game::Entity entity, const game::Form& form) override { entities_.change(entity, form, now.seconds); }
  void move(game::Entity entity, const game::Placement& placement) override { entities_.move(entity, placement); }
  void attach(game::Entity entity, game::Entity parent) override { entities_.attach(entity, parent); }
  void recolour(game::Entity entity, const std::function<Material(Material)>& change) override {
    entities_.recolour(entity, change);
  }
  void remove(game::Entity entity) override;
  bool has(game::Entity entity) const override { return entities_.has(entity); }
  game::Placement placementOf(game::Entity entity) const override { return entities_[entity].placement; }
  void play(const game::Sound& sound, const game::Position& position) override;
  void spark(const game::Spark& spark) override;

  std::optional<game::Touch> ray(const game::Ray& ray, float reach, const game::Filter& filter) const override;
  std::optional<game::Touch> sweep(const game::Box& box, Vector travel, const game::Filter& filter) const override;
  void walk(game::Walker& walker, Vector velocity, bool jumps) override;
  std::optional<game::Sight> pointAt(const game::Ray& ray, float reach, const game::Filter& filter) const override;
  Vector wayRoundStrokes(const game::Position& centre, float radius) const override;
  std::shared_ptr<const game::Scenery> scenery() const override { return scenery_; }

  void stroke(const game::Stroke& stroke) override;
  size_t strokeCount() const override { return world_.strokes().size(); }
  void turn(const game::Thing& door, game::Rotation rotation) override;
  double hour() const override { return now.hour; }
  void setHour(double hour) override;
  float darkness() const override { return now.darkness; }
  void setWeather(std::string_view name) override;
  void refill(const game::Position& position) override;
  void inBackground(std::function<Errand::Sequel()> work) override;

  void text(std::string_view line) override { screen.lines.push_back({shown(line)}); }
  void meter(std::string_view label, float share) override {
    screen.lines.push_back({shown(label), share > 0 ? saturate(share) : 0});
  }
  bool button(std::string_view label) override {
    return screen.buttons.emplace_back(shown(label)) == now.button && !label.empty();
  }
  void notice(std::string_view text) override;
  const std::string& saved() const override { return keepsake; }
  void save(std::string bytes) override;

 private:
  uint32_t bitOf(std::string_view action) const;
  std::string shown(std::string_view text) const;
  std::optional<play::Touch> sweepThings(const play::Upright& box, dvec3 travel, play::Filter filter) const;
  std::optional<play::Touch> meet(const play::Upright& box, vec3 travel, const game::Filter& filter) const;
  /// Of what `meet` has just given.
  game::Touch described(const play::Touch& touch, const WorldPosition& start, vec3 direction) const;

  edit::SavedWorld& world_;
  int64_t cellUnits_;
  std::vector<std::string> actions_;
  std::shared_ptr<Designs> designs_;
  std::shared_ptr<Solids> solids_;
  std::shared_ptr<scene::GroundTiles> tiles_;
  mutable Entities entities_;       // Queries bring its index up to date,
  mutable game::Entity entityMet_;  // and note what they met.
  mutable const game::Thing* thingMet_ = nullptr;
  play::Queries queries_;
  std::shared_ptr<const LandScenery> scenery_;
  std::vector<std::shared_ptr<Errand>> errands_;
};

}  // namespace aleph::runtime
