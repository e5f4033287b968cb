// The land as programs and exports see it: aleph/land.h.
#include "land/survey.h"

#include <exception>
#include <thread>

#include "core/error.h"
#include "core/jobs.h"

namespace aleph::land {
namespace {

constexpr ivec2 kPatch{128, 64};  // Samples that one job makes.

static_assert(static_cast<int>(Ground::Water) == static_cast<int>(GroundType::Water));

Point pointAt(double x, double z) {
  constexpr auto kFarthest = static_cast<double>(kFarthestMetres);
  if (!(std::abs(x) <= kFarthest && std::abs(z) <= kFarthest)) {
    refuse("the place cannot be {:g},{:g}; stay within {:g} m of the origin", x, z, kFarthest);
  }
  return Point::under(WorldPosition{} + dvec3(x, 0, z));
}

/// Brighter than the ground that Aleph draws: a model viewer has none of its exposure.
vec3 colourOf(const Cover& cover, int x, int z) {
  constexpr vec3 kLushGrass{0.085f, 0.17f, 0.035f};
  constexpr vec3 kDryGrass{0.25f, 0.22f, 0.07f};
  constexpr vec3 kForest{0.025f, 0.065f, 0.025f};
  constexpr vec3 kSand{0.46f, 0.39f, 0.26f};
  constexpr vec3 kRock{0.2f, 0.185f, 0.17f};
  constexpr vec3 kSnow{0.85f, 0.87f, 0.9f};
  vec3 colour = glm::mix(kLushGrass, kDryGrass, cover.dryness.at(x, z));
  colour = glm::mix(colour, kForest, cover.forest.at(x, z));
  colour = glm::mix(colour, kSand, cover.sand.at(x, z));
  colour = glm::mix(colour, kRock, cover.rock.at(x, z));
  return glm::mix(colour, kSnow, cover.snow.at(x, z));
}

/// Fills the patch's part of `band`, whose rows are `width` long and start at column 0.
void surveyPatch(const Land& land, const Grid& patch, std::span<Surveyed> band, int width) {
  const Shape shape = land.shape(patch.grown(ivec2(1), ivec2(1)));
  const Cover cover = land.cover(patch, shape);
  const Field& height = shape.height;
  for (int z = patch.first.y; z < patch.end().y; ++z) {
    for (int x = patch.first.x; x < patch.end().x; ++x) {
      const vec3 upward(height.at(x - 1, z) - height.at(x + 1, z), 2 * patch.spacing(),
                        height.at(x, z - 1) - height.at(x, z + 1));
      band[(z - patch.first.y) * width + x] = {height.at(x, z), shape.water.at(x, z),
                                               static_cast<Ground>(groundTypeAt(shape, cover, x, z)),
                                               glm::normalize(upward), colourOf(cover, x, z)};
    }
  }
}

}  // namespace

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

void survey(const Land& land, const Grid& grid, const std::function<void(int, std::span<const Surveyed>)>& takeRow) {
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
    : state_(std::make_shared<State>(State{land::Land(seed, std::move(height))})) {}

LandSample Land::at(double x, double z) const {
  constexpr int64_t kSlopeUnits = land::kUnitsPerMetre / 4;  // The ground's type depends on its slope over this.
  constexpr float kFinest = land::toMetres(1);
  land::Surveyed here;
  land::surveyPatch(state_->land, {.corner = land::pointAt(x, z), .span = kSlopeUnits, .coarseness = kFinest},
                    {&here, 1}, 1);
  return here.sample();
}

std::vector<LandSample> Land::sample(const Area& area) const {
  const land::Grid grid = land::gridOf(area);
  std::vector<LandSample> samples;
  samples.reserve(static_cast<size_t>(area.resolution) * area.resolution);
  land::survey(state_->land, grid, [&](int, std::span<const land::Surveyed> row) {
    for (const land::Surveyed& surveyed : row) samples.push_back(surveyed.sample());
  });
  return samples;
}

}  // namespace aleph
