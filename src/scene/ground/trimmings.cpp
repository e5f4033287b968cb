#include "scene/ground/trimmings.h"

#include "scenery/drawing/maths.h"

namespace aleph::scene {
namespace {

constexpr vec2 kCobble{0.22f, 0.15f};
constexpr float kJoint = 0.84f;  // Of the way from a cobble's middle.

bool isOf(const Plot& plot, scenery::Ramp soil) { return plot.soil.first == soil.first; }

}  // namespace

Trimmings::Trimmings(ChunkCanvas& canvas, ChunkCoord coord, float voxelSize) : canvas_(canvas), voxelSize_(voxelSize) {
  constexpr int64_t kPeriod = 1024 * land::kUnitsPerMetre;
  corner_ = land::Point{floorMod(coord.corner().x, kPeriod), floorMod(coord.corner().z, kPeriod)} - land::Point{};
}

Trimmings::Cobble Trimmings::cobbleAt(ivec2 column) const {
  vec2 place = pointOf(column) / kCobble;
  place.y += 0.5f * scenery::mottle(place / 5.0f);
  const int row = scenery::floorToInt(place.y);
  place.x += 9 * scenery::chanceAt(row, 0);
  const vec2 within = abs(2.0f * vec2(scenery::fraction(place.x), scenery::fraction(place.y)) - 1.0f);
  return {scenery::chanceAt(scenery::floorToInt(place.x), row), std::sqrt(length(within * within))};
}

// Each node of a lattice has one leaf, which lies any way round. The leaf with the highest chance is on top.
std::optional<float> Trimmings::leafAt(ivec2 column) const {
  constexpr float kSpacing = 0.13f;
  constexpr vec2 kHalfLeaf{0.62f, 0.3f};  // In spacings.
  const vec2 place = pointOf(column) / kSpacing;
  std::optional<float> top;
  for (const ivec2 step : {ivec2(0, 0), ivec2(1, 0), ivec2(0, 1), ivec2(1, 1)}) {
    const ivec2 node = ivec2(scenery::floorToInt(place.x), scenery::floorToInt(place.y)) + step;
    const float chance = scenery::chanceAt(node.x, node.y);
    const auto digit = [&](float base) { return scenery::fraction(chance * base) - 0.5f; };
    const vec2 along = normalize(vec2(digit(16), digit(128)) + 1e-3f),
               offset = place - vec2(node) - 0.75f * vec2(digit(1024), digit(8192));
    if (length(vec2(dot(offset, along), dot(offset, scenery::sideways(along))) / kHalfLeaf) < 1)
      top = std::max(top.value_or(0), chance);
  }
  return top;
}

voxel::MaterialIndex Trimmings::soilAt(ivec2 column, const Plot& plot, uint64_t dice) const {
  if (isOf(plot, soil::kCobble) && voxelSize_ < kCobble.y) {
    const Cobble stone = cobbleAt(column);
    const bool isJoint = stone.fromMiddle > kJoint && voxelSize_ < kFinestWithoutBlades;
    return isJoint ? soil::kEarth.darkest() : soil::kCobble.at(plot.shade + stone.chance - 0.5f);
  }
  if (isOf(plot, soil::kLitter) && voxelSize_ < kFinestWithoutBlades) {
    const std::optional<float> leaf = leafAt(column);
    return soil::kLitter.at(plot.shade + (leaf ? 0.8f * *leaf - 0.25f : 0.4f * unitFloat(dice << 48) - 0.5f));
  }
  return plot.soil.at(plot.shade + (unitFloat(dice << 48) - 0.5f) / static_cast<float>(plot.soil.count));
}

void Trimmings::addTo(ivec3 root, const Plot& plot, uint64_t dice) {
  constexpr float kFinestWithoutFlowers = 0.2f;
  constexpr float kFinestWithoutPebbles = 0.09f;
  const float chance = unitFloat(dice);
  if (isOf(plot, soil::kCobble) && voxelSize_ < 0.03f) {
    const ivec2 column(root.x, root.z);
    if (cobbleAt(column).fromMiddle < kJoint - 0.1f) canvas_.set(root, soilAt(column, plot, dice));
  } else if (voxelSize_ < kFinestWithoutBlades && chance < plot.blades * (0.6f + 20 * voxelSize_)) {
    addBlade(root, plot, Random(dice));
  } else if (voxelSize_ >= kFinestWithoutBlades && voxelSize_ < kFinestWithoutFlowers && plot.flower != 0 &&
             chance < 0.05f) {
    canvas_.set(root - ivec3(0, 1, 0), plot.flower);
  } else if (voxelSize_ < kFinestWithoutPebbles && 1 - chance < 28 * square(voxelSize_) * plot.pebbles) {
    addPebble(root, Random(dice));
  }
}

void Trimmings::addBlade(ivec3 root, const Plot& plot, Random random) {
  constexpr float kFlowering = 0.07f;
  const float length = plot.growth * random.between(0.35f, 1);
  const int height = static_cast<int>(length / voxelSize_ + random.unit());
  const vec3 way = scenery::heading(random.between(0, scenery::kTurn));
  const vec3 lean = way * (0.5f * random.unit() * voxelSize_ / std::max(length, voxelSize_));
  const float shade = plot.shade + random.between(-0.12f, 0.08f);
  for (int step = 0; step < height; ++step) {
    const auto rise = static_cast<float>(step);
    const bool isBloom = step == height - 1 && plot.flower != 0 && random.unit() < kFlowering * (1 + 12 * length);
    canvas_.set(root + ivec3(lean * (rise * rise)) + ivec3(0, step, 0),
                isBloom ? plot.flower : plot.blade.at(shade + 1.2f * rise * voxelSize_));
  }
}

void Trimmings::addPebble(ivec3 middle, Random random) {
  constexpr scenery::Range kRadius{0.012f, 0.05f};  // Metres.
  const float radius = kRadius.at(square(random.unit())) / voxelSize_;
  const int reach = static_cast<int>(radius);
  for (int z = -reach; z <= reach; ++z) {
    for (int x = -reach; x <= reach; ++x) {
      const float dome = std::sqrt(std::max(square(radius) - static_cast<float>(x * x + z * z), 0.0f));
      canvas_.fill(middle.x + x, middle.z + z, middle.y - 1,
                   middle.y + (dome > 0 ? scenery::roundToInt(dome * 0.6f) : -1), soil::kPebble.first);
    }
  }
}

}  // namespace aleph::scene
