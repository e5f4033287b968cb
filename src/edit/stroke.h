#pragma once

#include <array>
#include <string_view>

#include "core/position.h"
#include "geometry/shapes.h"

// An edit is a stroke: a shape, an action and a stuff, in exact coordinates. It has no resolution.
namespace aleph::edit {

using Millimetres = glm::i64vec3;

Millimetres toMillimetres(const WorldPosition& position);
WorldPosition positionOf(Millimetres point);

/// An upright box, with its faces.
struct Bounds {
  Millimetres low{};
  Millimetres high{};

  /// `box` is in metres from `origin`.
  static Bounds of(const geometry::Box& box, const WorldPosition& origin);
  static Bounds around(const WorldPosition& centre, vec3 half) { return of({-half, half}, centre); }
  /// At every height.
  Bounds column() const { return {{low.x, INT32_MIN, low.z}, {high.x, INT32_MAX, high.z}}; }
  Bounds joined(const Bounds& other) const { return {glm::min(low, other.low), glm::max(high, other.high)}; }
  bool overlaps(const Bounds& other) const {
    return low.x <= other.high.x && high.x >= other.low.x && low.z <= other.high.z && high.z >= other.low.z &&
           low.y <= other.high.y && high.y >= other.low.y;
  }
};

// Saved worlds hold the numbers of these three, so new ones go at the end.
enum class Action : uint8_t { Dig, Add, Paint, Remove, Stamp, Lamp };
enum class Tip : uint8_t { Ball, Box };
enum class Pattern : uint8_t { Earth, Turf, Stone, Brick, Planks, Thatch, Glass, Metal, Glow, Plain };

inline constexpr std::array<std::string_view, 6> kActionNames{"dig", "add", "paint", "remove", "stamp", "lamp"};
inline constexpr std::array<std::string_view, 9> kPatternNames{"earth",  "turf",  "stone", "brick", "planks",
                                                               "thatch", "glass", "metal", "glow"};

/// A set of actions.
using Actions = unsigned;
constexpr Actions only(Action action) { return 1U << static_cast<int>(action); }
inline constexpr Actions kShaping = only(Action::Dig) | only(Action::Add);
inline constexpr Actions kBrushing = kShaping | only(Action::Paint);
inline constexpr Actions kPlacing = only(Action::Remove) | only(Action::Stamp) | only(Action::Lamp);

/// What is added or painted. Users know it as a stuff.
struct Fill {
  Pattern pattern = Pattern::Earth;
  std::array<uint8_t, 3> colour{};  ///< sRGB, for `Pattern::Plain`.

  /// A pattern's name, or RRGGBB. Throws InputError for anything else.
  static Fill named(std::string_view name);
  std::string name() const;

  bool operator==(const Fill&) const = default;
};

/// Which model a stamp sets down, and how.
struct Stamp {
  static constexpr int kLeastPercent = 10;
  static constexpr int kMostPercent = 400;

  bool isImported = false;
  uint8_t variant = 0;
  uint16_t model = 0;    ///< A `scenery::Kind`, or an index into the saved world's files.
  uint16_t degrees = 0;  ///< Clockwise, as seen from above.
  uint16_t percent = 100;

  /// The same on every platform. Without its scale.
  mat3 rotation() const;
  float scale() const { return static_cast<float>(percent) / 100; }

  bool operator==(const Stamp&) const = default;
};

struct Stroke {
  // In millimetres.
  static constexpr int kLeastHalf = 5;
  static constexpr int kMostHalf = 16'000;
  static constexpr int kMostSpan = 256'000;
  static constexpr int kMostHeight = 10'000'000;

  Millimetres at{};  ///< The tip's middle, or the pivot of what is set down or removed.
  ivec3 span{};      ///< The tip is swept this far.
  ivec3 half{};      ///< Of the tip's sides. A ball's are all its radius.
  Action action = Action::Dig;
  Tip tip = Tip::Ball;
  bool continues = false;  ///< It is undone together with the stroke before it.
  Fill fill;
  Stamp stamp;

  bool isAmong(Actions actions) const { return (only(action) & actions) != 0; }
  Bounds bounds() const {
    return {at + Millimetres(glm::min(span, 0) - half), at + Millimetres(glm::max(span, 0) + half)};
  }
  /// Throws InputError past a limit.
  void check() const;

  bool operator==(const Stroke&) const = default;
};

}  // namespace aleph::edit
