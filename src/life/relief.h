#pragma once

#include <algorithm>

#include "aleph/scenery.h"

namespace aleph::life {

/// The ground around a centre, sampled once so that it is quick to ask. Offsets count from the centre.
class Relief {
 public:
  Relief(const game::Scenery& scenery, const game::Position& centre, float radius, float spacing)
      : spacing_(spacing),
        middle_(static_cast<int>(std::ceil(radius / spacing))),
        samples_(scenery.sample(centre - Vector{1, 0, 1} * (static_cast<float>(middle_) * spacing), spacing, side())) {}

  float heightAt(Vector offset) const {
    const float x = placeOf(offset.x), z = placeOf(offset.z);
    const LandSample* corner = &samples_[static_cast<int>(z) * side() + static_cast<int>(x)];
    const auto alongRow = [&](const LandSample* first) {
      return first[0].height + (first[1].height - first[0].height) * (x - std::floor(x));
    };
    return alongRow(corner) + (alongRow(corner + side()) - alongRow(corner)) * (z - std::floor(z));
  }

  /// Calls `visit(offset, sample)` for each.
  void forEach(const auto& visit) const {
    for (int z = -middle_; z <= middle_; ++z) {
      for (int x = -middle_; x <= middle_; ++x)
        visit(Vector{static_cast<float>(x), 0, static_cast<float>(z)} * spacing_,
              samples_[(z + middle_) * side() + x + middle_]);
    }
  }

 private:
  int side() const { return 2 * middle_ + 1; }
  float placeOf(float metres) const {
    return std::clamp(metres / spacing_ + static_cast<float>(middle_), 0.0f, static_cast<float>(side()) - 1.001f);
  }

  float spacing_;
  int middle_;
  std::vector<LandSample> samples_;
};

}  // namespace aleph::life
