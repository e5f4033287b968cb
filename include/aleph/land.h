#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string_view>
#include <vector>

#include "aleph/error.h"

// Lengths are metres. X is east, Y is up and Z is south.
namespace aleph {

/// The height of the ground at X, Z. It is called from several threads at once, and always gives the same answer.
using HeightFunction = std::function<double(double x, double z)>;

/// The numbers are those in an exported map of the ground.
enum class Ground : uint8_t { Grass, Forest, Sand, Gravel, Rock, Snow, Water };

struct LandSample {
  float height = 0;
  float depth = 0;  ///< Of the water over it: 0 where it is dry.
  Ground ground = Ground::Grass;

  bool operator==(const LandSample&) const = default;
};

/// A square of samples. Its outermost ones lie on its edges, so areas that are `extent` apart share a row of them.
struct Area {
  static constexpr double kMostExtent = 100'000;
  static constexpr int kMostResolution = 16'385;

  double x = 0;  ///< Its middle, within 10^15 of the origin.
  double z = 0;
  double extent = 4096;   ///< Its side: at least 1, and a centimetre for each step between samples.
  int resolution = 1025;  ///< The samples along a side: at least 2.
};

/// Land without an edge. The same on every platform, cheap to copy, and safe to share between threads.
class Land {
 public:
  /// Aleph's own mountains, rivers and lakes. The seed is any text.
  explicit Land(std::string_view seed);
  Land() : Land("aleph") {}
  /// Land of your own shape, with water wherever it is below 0. The seed picks where the woods are.
  explicit Land(HeightFunction height, std::string_view seed = "aleph");

  /// With all its detail. Throws InputError beyond 10^15 from the origin.
  LandSample at(double x, double z) const;
  /// Row by row from the north, each from the west. It uses every core, costs far less for each sample than `at`, and
  /// leaves out what would fall between the samples. Throws InputError for an area that is out of bounds.
  std::vector<LandSample> sample(const Area& area) const;

  struct State;  ///< The engine's own.
  explicit Land(State state);
  const State& state() const { return *state_; }

 private:
  std::shared_ptr<const State> state_;
};

}  // namespace aleph
