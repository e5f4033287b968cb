// The land as programs and exports see it: aleph/land.h.
#include "land/survey.h"

#include <exception>
#include <numeric>
#include <thread>

#include "core/error.h"
#include "core/jobs.h"

namespace aleph::land {
namespace {

constexpr ivec2 kPatch{128, 64};  // Samples that one job makes.

static_assert(static_cast<int>(Ground::Water) == static_cast<int>(GroundType::Water));

/// Each layer lies over those before it.
SplatWeights weightsAt(const Terrain& terrain, int x, int z) {
  const Cover& cover = terrain.cover;
  SplatWeights weights{1,
                       cover.forest.at(x, z),
                       cover.sand.at(x, z),
                       cover.rock.at(x, z),
                       cover.snow.at(x, z),
                       terrain.trodden.at(x, z)};
  float uncovered = 1;
  for (size_t layer = weights.size(); layer-- > 0;) {
    weights[layer] *= uncovered;
    uncovered -= weights[layer];
  }
  return weights;
}

/// Brighter than the ground that Aleph draws: a model viewer has none of its exposure.
vec3 colourOf(const Terrain& terrain, int x, int z, const SplatWeights& weights) {
  constexpr vec3 kLushGrass{0.085f, 0.17f, 0.035f}, kDryGrass{0.25f, 0.22f, 0.07f}, kCorn{0.42f, 0.33f, 0.11f};
  const vec3 grass =
      glm::mix(glm::mix(kLushGrass, kDryGrass, terrain.cover.dryness.at(x, z)), kCorn, terrain.sown.at(x, z));
  const std::array<vec3, 6> colours{{grass,
                                     {0.025f, 0.065f, 0.025f},
                                     {0.46f, 0.39f, 0.26f},
                                     {0.2f, 0.185f, 0.17f},
                                     {0.85f, 0.87f, 0.9f},
                                     {0.3f, 0.21f, 0.12f}}};
  return std::inner_product(weights.begin(), weights.end(), colours.begin(), vec3(0));
}

/// Of two samples with a river's middle between them, the nearer is at most half as far from it as from its other
/// neighbour.
bool isByStream(const Shape& shape, int x, int z, float spacing) {
  constexpr float kBeyondAnyShore = 370;
  const auto fromMiddle = [&](int atX, int atZ) { return shape.shore.at(atX, atZ) + shape.halfWidth.at(x, z); };
  const float own = fromMiddle(x, z);
  const float step =
      std::max({fromMiddle(x - 1, z), fromMiddle(x + 1, z), fromMiddle(x, z - 1), fromMiddle(x, z + 1)}) - own;
  return own <= 0.62f * step && own < 1.5f * spacing && shape.shore.at(x, z) < kBeyondAnyShore;
}

Terrain terrainOf(const aleph::Land::State& state, const Grid& patch) {
  if (state.built) return state.built(patch);
  Shape shape = state.land.shape(patch.grown(ivec2(1), ivec2(1)));
  Cover cover = state.land.cover(patch, shape);
  return {std::move(shape), std::move(cover), Field(patch), Field(patch)};
}

/// Fills the patch's part of `band`, whose rows are `width` long and start at column 0.
void surveyPatch(const aleph::Land& land, const Grid& patch, std::span<Surveyed> band, int width) {
  const Terrain terrain = terrainOf(land.state(), patch);
  const Shape& shape = terrain.shape;
  const Field& height = shape.height;
  for (int z = patch.first.y; z < patch.end().y; ++z) {
    for (int x = patch.first.x; x < patch.end().x; ++x) {
      const vec3 upward(height.at(x - 1, z) - height.at(x + 1, z), 2 * patch.spacing(),
                        height.at(x, z - 1) - height.at(x, z + 1));
      const auto ground = static_cast<Ground>(groundTypeAt(shape, terrain.cover, x, z));
      const bool isPath = terrain.trodden.at(x, z) > 0.5f && ground != Ground::Water;
      const SplatWeights weights = weightsAt(terrain, x, z);
      band[(z - patch.first.y) * width + x] = {height.at(x, z),
                                               shape.water.at(x, z),
                                               isPath ? Ground::Gravel : ground,
                                               glm::normalize(upward),
                                               colourOf(terrain, x, z, weights),
                                               weights,
                                               isByStream(shape, x, z, patch.spacing())};
    }
  }
}

}  // namespace

Point pointAt(double x, double z) {
  constexpr auto kFarthest = static_cast<double>(kFarthestMetres);
  if (!(std::abs(x) <= kFarthest && std::abs(z) <= kFarthest)) {
    refuse("the place cannot be {:g},{:g}; stay within {:g} m of the origin", x, z, kFarthest);
  }
  return Point::under(WorldPosition{} + dvec3(x, 0, z));
}

Grid gridOf(const Area& area, int mostResolution) {
  constexpr double kLeastSpacing = 0.01;
  if (area.resolution < 2 || area.resolution > mostResolution) {
    refuse("resolution cannot be {}; use 2 to {}, or several areas", area.resolution, mostResolution);
  }
  const double leastExtent = std::max(1.0, kLeastSpacing * (area.resolution - 1));
  if (!(area.extent >= leastExtent && area.extent <= Area::kMostExtent)) {
    refuse("extent cannot be {:g} at resolution {}; use {:g} to {:g} m", area.extent, area.resolution, leastExtent,
           Area::kMostExtent);
  }
  const int64_t span = toUnits(area.extent);
  const Point middle = pointAt(area.x, area.z);
  return {{middle.x - span / 2, middle.z - span / 2}, span, area.resolution - 1, ivec2(0), ivec2(area.resolution)};
}

void survey(const aleph::Land& land, const Grid& grid,
            const std::function<void(int, std::span<const Surveyed>)>& takeRow) {
  JobPool jobs(static_cast<int>(std::thread::hardware_concurrency()));
  const int width = grid.count.x;
  std::vector<Surveyed> band(static_cast<size_t>(width) * kPatch.y);
  std::vector<std::exception_ptr> failures((width + kPatch.x - 1) / kPatch.x);  // A height function may throw.
  for (int top = 0; top < grid.count.y; top += kPatch.y) {
    jobs.parallelFor(static_cast<int>(failures.size()), [&](int column) {
      Grid patch = grid;
      patch.first = {column * kPatch.x, top};
      patch.count = glm::min(kPatch, grid.count - patch.first);
      try {
        surveyPatch(land, patch, band, width);
      } catch (...) {
        failures[column] = std::current_exception();
      }
    });
    for (const std::exception_ptr& failure : failures) {
      if (failure) std::rethrow_exception(failure);
    }
    for (int z = top; z < std::min(top + kPatch.y, grid.count.y); ++z) {
      takeRow(z, std::span(band).subspan(static_cast<size_t>(z - top) * width, width));
    }
  }
}

}  // namespace aleph::land

namespace aleph {

Land::Land(std::string_view seed) : Land(nullptr, seed) {}

Land::Land(HeightFunction height, std::string_view seed)
    : state_(std::make_shared<State>(State{land::Land(seed, std::move(height)), std::string(seed)})) {}

Land::Land(State state) : state_(std::make_shared<State>(std::move(state))) {}

LandSample Land::at(double x, double z) const {
  constexpr int64_t kSlopeUnits = land::kUnitsPerMetre / 4;  // The ground's type depends on its slope over this.
  constexpr float kFinest = land::toMetres(1);
  land::Surveyed here;
  land::surveyPatch(*this, {.corner = land::pointAt(x, z), .span = kSlopeUnits, .coarseness = kFinest}, {&here, 1}, 1);
  return here.sample();
}

std::vector<LandSample> Land::sample(const Area& area) const {
  const land::Grid grid = land::gridOf(area);
  std::vector<LandSample> samples;
  samples.reserve(static_cast<size_t>(area.resolution) * area.resolution);
  land::survey(*this, grid, [&](int, std::span<const land::Surveyed> row) {
    for (const land::Surveyed& surveyed : row) samples.push_back(surveyed.sample());
  });
  return samples;
}

}  // namespace aleph
