#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "aleph/voxels.h"

// The valley's trees, houses, rocks, plants and rats.
namespace aleph {

enum class Season { Spring, Summer, Autumn, Winter };

struct Recipe {
  static constexpr int kLeastVoxelsPerMetre = 4;
  static constexpr int kMostVoxelsPerMetre = 100;

  std::string seed = "aleph";  ///< Any text. Each gives another oak.
  int voxelsPerMetre = 20;     ///< The same oak at any. A rat always has 100.
  Season season = Season::Summer;
  int variant = 0;   ///< From 0 to 9, and to 25 for a letter. The first three differ most.
  bool lit = false;  ///< Whether a lamp and a house's windows glow.
};

/// "oak", "cottage", "mossy-rock", "rat" and so on.
std::vector<std::string_view> generators();

/// A model that stands on (0, 0, 0) and faces +Z, the same on every platform. A large one takes seconds. Throws
/// InputError for an unknown generator or a recipe out of bounds.
Model generate(std::string_view generator, const Recipe& recipe = {});

}  // namespace aleph
