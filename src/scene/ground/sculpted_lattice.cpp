#include "scene/ground/sculpted_lattice.h"

namespace aleph::scene {
namespace {

using edit::Rows;

constexpr int kSide = Rows::kSide;
constexpr int kApart = 4, kSamples = kSide / kApart + 2;  // From two cells before a block to two past it.

/// The sample before a cell's centre, and how far that is toward the next.
std::pair<int, float> sampleBefore(int cell) {
  return {(cell + kApart / 2) / kApart, (static_cast<float>((cell + kApart / 2) % kApart) + 0.5f) / kApart};
}

}  // namespace

vec2 SculptedLattice::depthsAt(vec3 cell) const {
  const vec3 offset = lattice_.edges * cell;
  const WorldPosition point = lattice_.origin + dvec3(offset);
  const float height = survey_.heightAt({offset.x, offset.z});
  const auto depth = static_cast<float>(height - point.y.approximately());
  return {depth < -sculpture_.above || depth > sculpture_.below ? depth : sculpture_.at(point, height), depth};
}

bool SculptedLattice::reshape(ivec3 corner, Rows& solid) const {
  const float least = lattice_.edges[1].y / 2;  // A smaller change leaves the land's own cells.
  vec2 samples[kSamples][kSamples][kSamples];   // The depth, and how much that has changed.
  float largest = 0;
  for (int index = 0; index < kSamples * kSamples * kSamples; ++index) {
    const ivec3 sample(index % kSamples, index / kSamples % kSamples, index / (kSamples * kSamples));
    const vec2 depths = depthsAt(corner + sample * kApart - kApart / 2);
    samples[sample.z][sample.y][sample.x] = {depths.x, depths.x - depths.y};
    largest = std::max(largest, std::abs(depths.x - depths.y));
  }
  if (largest < least) return false;
  uint32_t changed = 0;
  Rows::forEach([&](int y, int z) {
    const auto [below, up] = sampleBefore(y);
    const auto [before, along] = sampleBefore(z);
    std::array<vec2, kSamples> row;
    for (int x = 0; x < kSamples; ++x) {
      row[x] = mix(mix(samples[before][below][x], samples[before][below + 1][x], up),
                   mix(samples[before + 1][below][x], samples[before + 1][below + 1][x], up), along);
    }
    uint32_t inside = 0, own = 0;
    for (int x = -1; x <= kSide; ++x) {
      const auto [left, across] = sampleBefore(x);
      const vec2 value = mix(row[left], row[left + 1], across);
      inside |= static_cast<uint32_t>(value.x > 0) << (x + 1);
      own |= static_cast<uint32_t>(std::abs(value.y) >= least) << (x + 1);
    }
    const uint32_t flips = (solid.at(y, z) ^ inside) & own;
    solid.at(y, z) ^= flips;
    changed |= flips;
  });
  return changed != 0;
}

std::vector<ivec3> SculptedLattice::blocksNearSurfaces(ivec2 corner, int margin) const {
  constexpr float kSteepestLand = 3;
  const float cell = lattice_.edges[1].y,
              radius = length(lattice_.edges * vec3(kSide / 2.0f + static_cast<float>(margin)));
  const auto depthsIn = [&](int y) { return depthsAt(vec3(corner.x, y, corner.y) + kSide / 2.0f); };
  const float land = depthsIn(0).y / cell, slack = kSteepestLand * radius;
  const int top = static_cast<int>(land + (sculpture_.above + slack) / cell);
  std::vector<ivec3> corners;
  for (int y = static_cast<int>(land - (sculpture_.below + slack) / cell) & -kSide; y <= top; y += kSide) {
    const vec2 depths = abs(depthsIn(y));
    const float toEnd = std::min(std::abs(depths.y - sculpture_.above), std::abs(depths.y - sculpture_.below));
    const float clear =
        std::min(depths.x / scenery::Sculpture::kSteepest, std::min(depths.y, toEnd) / kSteepestLand) - radius;
    clear > 0 ? void(y += static_cast<int>(clear / cell) & -kSide) : corners.push_back({corner.x, y, corner.y});
  }
  return corners;
}

}  // namespace aleph::scene
