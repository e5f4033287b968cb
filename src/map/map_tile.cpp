#include "map/map_tile.h"

#include "map/pen.h"

namespace aleph::map {
namespace {

using scenery::Layout;
using scenery::Survey;

constexpr float kCoarsestWithRoads = 17;  // Metres a pixel.

vec3 coverAt(const Survey& survey, int x, int z) {
  // By `scenery::Crop`.
  constexpr uint32_t kCrops[] = {0, 0xc9d8a2, 0xb9d096, 0xdcdcac, 0xecdca0, 0xe8e0b4, 0xebe494, 0xd4cca4};
  const land::Cover& cover = survey.cover;
  const scenery::LandUse& use = survey.useAt(x, z);
  const float spacing = survey.grid.spacing();
  vec3 colour = mix(colourOf(0xd6ddb2), colourOf(0xddd0a8), smoothstep(150, 900, survey.shape.height.at(x, z)));
  if (use.crop != scenery::Crop::None && use.inset > 0) {
    colour = mix(colour, colourOf(kCrops[static_cast<int>(use.crop)]), smoothstep(30, 6, spacing));
    colour = mix(colour, colourOf(0x7c9460),
                 smoothstep(std::max(1.1f * spacing, 1.2f), 0, use.inset) * smoothstep(14, 1, spacing) * 0.8f);
  }
  colour = mix(colour, colourOf(0xc4d8a4), use.tended);
  colour =
      mix(colour, colourOf(0x90b47c),
          scenery::blend(smoothstep(0.3f, 0.8f, cover.forest.at(x, z)), 0.4f, 0.55f * smoothstep(30, 120, spacing)));
  colour = mix(colour, colourOf(0xc4bcb0), cover.rock.at(x, z));
  return mix(colour, colourOf(0xf4f6f8), cover.snow.at(x, z));
}

/// From 0 to 1, how much of a pixel is water. A river that is narrower than a pixel is drawn as a fine line.
float wetnessAt(const Survey& survey, int x, int z, float slope) {
  constexpr float kBeyondAnyShore = 370;
  const float spacing = survey.grid.spacing();
  const float shore = survey.shape.shore.at(x, z), halfWidth = survey.shape.halfWidth.at(x, z);
  const float sea = saturate(0.5f - survey.shape.height.at(x, z) / (slope * spacing + 1e-3f));
  const float drawnHalfWidth = std::max(halfWidth, 0.65f * spacing);
  const float river =
      saturate(0.5f - (shore + halfWidth - drawnHalfWidth) / spacing) * saturate(0.35f + 14 * halfWidth / spacing);
  return std::max(sea, shore < kBeyondAnyShore ? river : 0);
}

Rgba groundAt(const Survey& survey, int x, int z) {
  constexpr vec2 kFromTheLight{0.7f, 0.7f};  // The north-west, as on any map.
  const land::Field& heights = survey.shape.height;
  const float spacing = survey.grid.spacing(), height = heights.at(x, z);
  const vec2 uphill =
      vec2(heights.at(x + 1, z) - heights.at(x - 1, z), heights.at(x, z + 1) - heights.at(x, z - 1)) / (2 * spacing);
  const float slope = length(uphill), lit = dot(uphill, kFromTheLight) / (0.45f + slope);
  vec3 colour = coverAt(survey, x, z) * (lit > 0 ? vec3(1 + 0.14f * lit) : 1.0f + lit * vec3(0.5f, 0.47f, 0.36f));
  const float interval = spacing < 3 ? 5 : spacing < 12 ? 20 : 100;
  const float fromContour =
      std::abs(scenery::fraction(height / interval + 0.5f) - 0.5f) * interval / (slope * spacing + 1e-4f);
  colour = mix(colour, colourOf(0x8c6c44),
               0.25f * saturate(1 - fromContour) * smoothstep(0.3f, 0.1f, slope * spacing / interval) *
                   smoothstep(60, 30, spacing));
  const vec3 water = mix(colourOf(0x7cacd0), colourOf(0x5c90c0), smoothstep(0, 30, -height));
  return toRgba(vec4(mix(colour, water, wetnessAt(survey, x, z, slope)) / 255.0f, 1));
}

void drawWays(Image& picture, const land::Grid& grid, std::span<const scenery::Works* const> works, bool isCasing) {
  const float spacing = grid.spacing();
  for (const scenery::Works* built : works) {
    const auto pixelOf = [&](vec2 point) { return (point + (built->origin - grid.corner)) / spacing + 0.5f; };
    for (const auto* list : {&built->yards, &built->ways}) {
      for (const scenery::Stretch& way : *list) {
        if (way.paving == scenery::Paving::Footpath && spacing > 1) continue;
        const float halfWidth = std::max(way.halfWidth / spacing, spacing > 6 ? 0.3f : 0.9f);
        drawLine(picture, pixelOf(way.from), pixelOf(way.to), halfWidth + (isCasing ? 0.7f : 0),
                 colourOf(isCasing      ? 0x8c6844
                          : spacing > 6 ? 0xd89858
                                        : 0xf8e4b8));
      }
    }
  }
}

void drawBuildings(Image& picture, const land::Grid& grid, const scenery::Works& works) {
  const float spacing = grid.spacing();
  for (const scenery::Thing& thing : works.things) {
    using enum scenery::Kind;
    const scenery::Kind kind = thing.specimen.kind;
    const bool isDeck = kind == Bridge || kind == StoneBridge || kind == PackhorseBridge || kind == Jetty;
    if (!isBuilding(kind) && !isDeck && kind != Ruin && kind != Shed) continue;
    const vec2 centre = (thing.place - grid.corner) / spacing + 0.5f,
               half = measure(thing.specimen).footprint * scenery::inPlan(thing.scale) / spacing;
    const scenery::Pad outline{centre, scenery::inPlan(thing.rotation[2]), half};
    fill(picture, centre - length(half), centre + length(half),
         colourOf(kind == Church     ? 0x3c3030
                  : isBuilding(kind) ? 0x944c38
                                     : 0x847868),
         [&](vec2 point) { return outline.distanceTo(point) - 0.2f; });
  }
}

/// From far above, only a few parishes are asked for their village, which bounds the work for a tile. One that is asked
/// at some scale is asked at every finer one.
std::vector<scenery::Site> sitesOn(const Layout& layout, const land::Grid& grid) {
  const float askedShare = square(kCoarsestWithRoads / grid.spacing());
  const auto first = scenery::ParishCoord::under(grid.corner),
             last = scenery::ParishCoord::under(grid.pointOf(grid.end().x, grid.end().y));
  std::vector<scenery::Site> sites;
  for (int64_t z = first.z; z <= last.z && layout.isSettled(); ++z) {
    for (int64_t x = first.x; x <= last.x; ++x) {
      if (unitFloat(hashOf(layout.land().seed(), x, z)) >= askedShare) continue;
      if (const auto parish = layout.parishAt({x, z}); parish->site() != nullptr) sites.push_back(*parish->site());
    }
  }
  return sites;
}

}  // namespace

MapTile paintTile(const Layout& layout, const land::Grid& grid, const scenery::Proceed& proceed) {
  // The parishes are planned one by one, so that a frame can go first.
  std::vector<std::shared_ptr<const scenery::Parish>> parishes;
  std::vector<const scenery::Works*> works;
  if (grid.spacing() <= Layout::kCoarsestWithVillages)
    parishes = layout.parishesIn(grid.corner, grid.pointOf(grid.end().x, grid.end().y), 20);
  for (const auto& parish : parishes) {
    if (!proceed()) return {};
    if (parish->village() != nullptr) works.push_back(&parish->village()->works);
    if (grid.spacing() <= kCoarsestWithRoads) works.push_back(&layout.roadsOf(*parish));
  }
  const Survey survey = layout.survey(grid);
  if (!proceed()) return {};
  MapTile tile{Image(grid.count), sitesOn(layout, grid)};
  for (int z = 0; z < grid.count.y; ++z) {
    for (int x = 0; x < grid.count.x; ++x) tile.picture.at(x, z) = groundAt(survey, x, z);
  }
  for (const bool isCasing : {true, false}) drawWays(tile.picture, grid, works, isCasing);
  for (const scenery::Works* built : works) drawBuildings(tile.picture, grid, *built);
  return tile;
}

}  // namespace aleph::map
