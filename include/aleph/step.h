#pragma once

#include <compare>
#include <functional>
#include <memory>
#include <variant>

#include "aleph/scenery.h"
#include "aleph/world.h"

// All that a game can read and change. Bad values and stale handles throw InputError, and change nothing.
namespace aleph::game {

/// Names something that was added, until it is removed, and nothing ever after. The default names nothing.
struct Entity {
  uint64_t id = 0;

  explicit operator bool() const { return id != 0; }
  auto operator<=>(const Entity&) const = default;
};

/// It loops, from when it was given. Queries meet its first frame.
struct Animation {
  std::vector<Model> frames;
  float framesASecond = 10;
};

struct ColouredMesh {
  Mesh mesh;
  Colour colour;
};

/// It swells at once, and dies away. Times are seconds.
struct Note {
  float pitch = 440;  ///< Hertz.
  float start = 0;
  float decay = 0.1f;  ///< To a third.
  float glide = 1;     ///< Its pitch's ratio by the end.
  bool isNoise = false;
};

/// Up to 64 notes, or one of the engine's own by name: "bell", "thunder", "page", "door-opens", "door-shuts", and
/// "grass-step" with its like for gravel, board, stone, snow and water.
struct Sound {
  std::vector<Note> notes;
  std::string name;
  float loudness = 1;
  float period = 0;  ///< As an entity it sounds when it is given, and again every so many seconds unless this is 0.
};

/// What an entity is. One with nothing serves as a parent, or for the camera to follow.
using Form = std::variant<std::monostate, Model, Animation, ColouredMesh, Generated, Light, Sound>;

enum class Body {
  Solid,
  Soft,  ///< Walkers pass it, and so do queries unless they ask for what is soft.
};

/// A dot of light in the air, for one step. It casts none, and is never smaller than a pixel.
struct Spark {
  Position position;
  float radius = 0.02f;
  Colour colour;
};

struct Camera {
  Position eye;
  Position focus;  ///< What it follows or circles, or else the eye.
  Vector forward{0, 0, -1};
};

/// The mouse, a finger, or the middle of the picture in mouse look and on a gamepad.
struct Pointer {
  std::optional<Ray> ray;
  int clicks = 0;                ///< 1 in the step after a click, and 2 after the second of a double click.
  std::optional<Ray> dragStart;  ///< Through where it was pressed, while it is held.
};

/// What a query meets.
struct Filter {
  bool ground = true;
  bool things = true;         ///< The scenery, the cells' contents and the entities.
  bool soft = false;          ///< Also leaves, low plants, doors and `Body::Soft`.
  Entity except;              ///< With its children.
  size_t strokes = SIZE_MAX;  ///< The ground is as it was after so many.
};

struct Touch {
  float distance = 0;  ///< That the ray or the box has gone,
  Position point;      ///< and where its origin or its centre then is.
  Vector normal;       ///< Zero if it began in the ground, or a box began in anything.
  /// "turf", "soil", "sand", "gravel", "rock", "snow", "water", "leaves", "bark", "wood", "rubble", "brick",
  /// "plaster", "roofing", "glass", "metal", or "plain" for a model of your own.
  std::string_view stuff;
  bool isGround = false;  ///< Or something that a stroke has added to it.
  Entity entity;
  std::optional<Thing> thing;
};

/// What the pointer is on.
struct Sight : Touch {
  std::string fill;  ///< For a stroke that is to look like it.
};

/// Its edges run along the world's axes.
struct Box {
  Position centre;
  Vector half;
};

/// Someone on foot, who climbs what is below a third of the height, goes round what is narrow and floats in deep water.
struct Walker {
  Position feet;
  Entity self;  ///< It is moved along, and faces the way that it goes.
  float radius = 0.22f;
  float height = 1.8f;
  float rise = 0;  ///< Metres a second.
  bool isGrounded = false;
  bool passesOnTheLeft = false;  ///< As it last did.
};

/// docs/building.md has their limits.
struct Stroke {
  enum class Action { Dig, Add, Paint, Remove, Stamp, Lamp };

  Action action = Action::Dig;
  Position at;  ///< The brush's middle, a stamp's foot, a lamp's flame, or the position of the thing to remove.
  float radius = 0.25f;
  Vector sweep;  ///< From `at` to the other end of a line.
  bool isBox = false;
  std::string fill = "earth";  ///< Or turf, stone, brick, planks, thatch, glass, metal, glow, or RRGGBB.
  std::string model;           ///< A generator's name, or "#0" and on for the files of a saved world.
  int variant = 0;
  float turn = 0;  ///< Degrees, clockwise from above.
  float scale = 1;
  bool continues = false;  ///< It is undone together with the one before.
};

/// The engine implements it. It is for the main thread, and for the call that it is given to.
class Step {
 public:
  static constexpr float kMostReach = 1000;  ///< Of a query, in metres.
  static constexpr size_t kMostSavedBytes = size_t{16} << 20;

  virtual ~Step() = default;

  /// Since the game began, and since the last step.
  virtual double seconds() const = 0;
  virtual float delta() const = 0;

  // Input. An action is named as in the `Rules`.

  virtual bool isHeld(std::string_view action) const = 0;
  /// In the one step in which it goes down.
  virtual bool isPressed(std::string_view action) const = 0;
  /// Where the keys or a stick ask to go, as the camera faces: level, and at most 1 long.
  virtual Vector steering() const = 0;
  virtual const Pointer& pointer() const = 0;
  /// Its click or drag has been used: nothing else gets it, and it does not turn the view.
  virtual void takePointer() = 0;

  // The camera. Unless it follows something, the visitor moves it.

  virtual const Camera& camera() const = 0;
  /// Called in each step, it holds the camera. While that follows something, only `forward` counts.
  virtual void placeCamera(const Position& eye, Vector forward) = 0;
  /// The visitor turns it about a point `offset` from the entity. It stays so far behind, or nearer where a wall is in
  /// the way. At 0 it is the entity's own eye. No entity lets it go.
  virtual void follow(Entity entity, Vector offset = {}, float distance = 0) = 0;

  // Entities. They are drawn on their way from one step to the next, unless that is over 4 m.

  virtual Entity add(const Form& form, const Placement& placement = {}, Body body = Body::Solid) = 0;
  virtual void change(Entity entity, const Form& form) = 0;
  virtual void move(Entity entity, const Placement& placement) = 0;
  /// Its placement then counts from the parent's, in the parent's axes. With no parent it stays where it is.
  virtual void attach(Entity entity, Entity parent) = 0;
  /// Passes each of its form's own materials through a function, at once. It lasts until it becomes another model.
  virtual void recolour(Entity entity, const std::function<Material(Material)>& change) = 0;
  /// With its children.
  virtual void remove(Entity entity) = 0;
  virtual bool has(Entity entity) const = 0;
  /// In the world, whatever its parent.
  virtual Placement placementOf(Entity entity) const = 0;

  virtual void play(const Sound& sound, const Position& position) = 0;
  virtual void spark(const Spark& spark) = 0;

  // Queries. They meet the ground to 25 cm between samples and the scenery in voxels of 10 cm, wherever the camera is
  // and whatever has been drawn. Far from the camera, the first in a place takes some tens of milliseconds.

  virtual std::optional<Touch> ray(const Ray& ray, float reach, const Filter& filter = {}) const = 0;
  /// The first thing that a box meets on its way. Its half sides are at most 8 m.
  virtual std::optional<Touch> sweep(const Box& box, Vector travel, const Filter& filter = {}) const = 0;
  std::optional<Touch> overlap(const Box& box, const Filter& filter = {}) const { return sweep(box, {}, filter); }
  /// Moves it for this step, with gravity. `velocity` is level, in metres a second.
  virtual void walk(Walker& walker, Vector velocity, bool jumps = false) = 0;
  /// As `ray`. In a game that is updated once a frame it meets things as they are drawn, to the centimetre.
  virtual std::optional<Sight> pointAt(const Ray& ray, float reach, const Filter& filter = {}) const = 0;
  /// The least level step that takes a ball clear of all that was dug or built.
  virtual Vector wayRoundStrokes(const Position& centre, float radius) const = 0;
  virtual std::shared_ptr<const Scenery> scenery() const = 0;

  // The world.

  virtual void stroke(const Stroke& stroke) = 0;
  virtual size_t strokeCount() const = 0;
  /// About its hinge, in its own axes. It changes only the picture.
  virtual void turn(const Thing& door, Rotation rotation) = 0;
  virtual double hour() const = 0;
  virtual void setHour(double hour) = 0;
  /// From 0 by day to 1, when lamps are lit.
  virtual float darkness() const = 0;
  /// "clear", "cloudy", "rain", "storm", "snow" or "fog". It takes a few seconds to turn.
  virtual void setWeather(std::string_view weather) = 0;
  /// Asks `fill` again for the cell that holds a position.
  virtual void refill(const Position& position) = 0;
  /// `work` runs on another thread, so it must own what it reads. What it returns is called before the update half a
  /// second later, which waits for it; in a game that is updated once a frame, as soon as it is done.
  virtual void inBackground(std::function<std::function<void(Step&)>()> work) = 0;

  // The screen. A line, a meter or a button is shown until the next step: up to 32 in all, of 2,000 bytes of UTF-8.

  virtual void text(std::string_view line) = 0;
  /// `share` runs from 0 to 1.
  virtual void meter(std::string_view label, float share) = 0;
  /// Returns whether it has been pressed. Enter, or a gamepad's Start, presses the first.
  virtual bool button(std::string_view label) = 0;
  /// For a few seconds.
  virtual void notice(std::string_view text) = 0;

  /// Any bytes, which are kept under the game's title from one visit to the next. Empty at first.
  virtual const std::string& saved() const = 0;
  /// They are stored whole or not at all, even if this step goes on to throw. The visitor is told of a failure.
  virtual void save(std::string bytes) = 0;
};

}  // namespace aleph::game
