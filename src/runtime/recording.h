#pragma once

#include <span>

#include "core/json.h"
#include "core/position.h"

// A game's input, step by step, as JSON Lines. docs/formats.md describes them.
namespace aleph::runtime {

/// All that a visitor gives one step. What is left out stays as it was, but for the pointer.
struct Input {
  std::optional<vec2> look;  ///< Yaw and pitch.
  std::optional<WorldPosition> eye;
  std::optional<double> hour;
  vec2 move{0};  ///< Right and forward.
  std::vector<std::string> held;
  std::optional<vec3> pointer, dragStart;  ///< Directions from the eye.
  int clicks = 0;
  std::string button;

  /// With no more digits than a recording keeps.
  Input rounded() const;
  bool operator==(const Input&) const = default;
};

/// What a game began with.
struct Opening {
  std::string title;
  std::string link;  ///< Its seed and options.
  int stepsASecond = 60;
  std::string saved;
};

inline constexpr size_t kMostRecordingBytes = size_t{64} << 20;

class Recorder {
 public:
  explicit Recorder(const Opening& opening);

  /// Does nothing once it `isFull`.
  void add(const Input& input);
  bool isFull() const { return lines_.size() > kMostRecordingBytes - (1 << 16); }
  std::string text() const;

 private:
  std::string lines_;
  Input last_;
  size_t steps_ = 0;  ///< That it has lasted.
};

struct Replay {
  static constexpr size_t kMostSteps = 10'000'000;

  struct Run {
    Input input;
    size_t steps = 1;
  };

  /// Safe on any text: throws InputError, which has `name` and the line in it.
  static Replay read(std::string_view text, std::string_view name);

  double seconds() const { return static_cast<double>(steps - 1) / opening.stepsASecond; }

  Opening opening;
  std::vector<Run> runs;
  size_t steps = 0;  ///< The first is the start.
};

}  // namespace aleph::runtime
