#pragma once

#include "core/hash.h"
#include "land/noise.h"

namespace aleph::land {

/// Each has noise of its own.
enum class Layer { Wildness, Floor, Ranges, Crags, Gullies, Hills, Bumps, MeanderX, MeanderZ, Woods, Pasture, Nodes };

struct Octave {
  Lattice lattice;
  float weight;
};

/// A run of ever finer octaves. Each weighs `gain` times as much as the one before, from 1.
struct Fractal {
  Layer layer;
  float metres;
  int count = 1;
  float gain = 0.5f;

  /// Octaves fade out as their cells shrink from 4 to 2 times `detail`, and finer ones are left out.
  std::vector<Octave> from(uint64_t seed, Point anchor, float detail = 1e-3f) const {
    constexpr float kShrink = 0.46f;
    std::vector<Octave> octaves;
    float size = metres;
    float weight = 1;
    for (int octave = 0; octave < count && size > 2 * detail; ++octave) {
      octaves.push_back(
          {Lattice(hashOf(seed, layer, octave), size, anchor), weight * saturate(size / (2 * detail) - 1)});
      size *= kShrink;
      weight *= gain;
    }
    return octaves;
  }
};

}  // namespace aleph::land
