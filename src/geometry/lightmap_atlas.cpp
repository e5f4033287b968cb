#include "geometry/lightmap_atlas.h"

#include <numeric>

namespace aleph::geometry {
namespace {

constexpr float kTexelsPerRadian = 1.3f;
constexpr float kEdgeInsetTexels = 0.2f;  // A point right on an edge would lie inside the face that meets it there.
constexpr float kInsetTowardCentre = 0.002f;

}  // namespace

ivec2 tileSizeOf(const Chart& chart, float texelsPerMetre) {
  const vec2 intervals = glm::max(chart.metres * texelsPerMetre, chart.bendRadians * kTexelsPerRadian);
  return glm::max(ivec2(glm::round(intervals)), 1) + 1;
}

LightmapAtlas packCharts(std::span<const Chart> charts, float texelsPerMetre) {
  LightmapAtlas atlas;
  int area = 0;
  for (const Chart& chart : charts) {
    const ivec2 size = tileSizeOf(chart, texelsPerMetre);
    atlas.tiles.push_back({.size = size});
    atlas.size.x = std::max(atlas.size.x, size.x);
    area += size.x * size.y;
  }
  atlas.size.x = std::max(atlas.size.x, static_cast<int>(1.25 * std::sqrt(area)));

  std::vector<size_t> order(charts.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](size_t index) { return atlas.tiles[index].size.y; });
  ivec2 next{};
  for (const size_t index : order) {
    Tile& tile = atlas.tiles[index];
    if (next.x + tile.size.x > atlas.size.x) next = {0, atlas.size.y};
    tile.corner = next;
    next.x += tile.size.x;
    atlas.size.y = std::max(atlas.size.y, next.y + tile.size.y);
  }
  return atlas;
}

void placeInAtlas(Mesh& mesh, const LightmapAtlas& atlas, size_t firstTile) {
  const std::vector<Vertex> unplaced = mesh.vertices;
  for (size_t chart = 0; chart < mesh.charts.size(); ++chart) {
    for (const uint32_t index :
         std::span(mesh.indices).subspan(mesh.charts[chart].firstIndex, mesh.charts[chart].indexCount)) {
      mesh.vertices[index].lightUv = atlas.lightUv(atlas.tiles[firstTile + chart], unplaced[index].lightUv);
    }
  }
}

std::vector<SurfacePoint> texelPoints(const Mesh& mesh, const Chart& chart, ivec2 tileSize) {
  const vec2 last(tileSize - 1);
  std::vector<SurfacePoint> points(static_cast<size_t>(tileSize.x * tileSize.y));
  std::vector<float> gaps(points.size(), kInfinity);
  const auto claim = [&](size_t triangle, int marginTexels) {
    const Vertex& a = mesh.corner(triangle, 0);
    const Vertex& b = mesh.corner(triangle, 1);
    const Vertex& c = mesh.corner(triangle, 2);
    const Triangle flat{{a.lightUv * last, 0}, {b.lightUv * last, 0}, {c.lightUv * last, 0}};
    const ivec2 low = glm::max(ivec2(glm::min(flat.a, glm::min(flat.b, flat.c))) - marginTexels, 0);
    const ivec2 high = glm::min(ivec2(glm::max(flat.a, glm::max(flat.b, flat.c))) + marginTexels, tileSize - 1);
    for (int y = low.y; y <= high.y; ++y) {
      for (int x = low.x; x <= high.x; ++x) {
        const size_t texel = y * tileSize.x + x;
        const vec3 wanted(glm::clamp(vec2(x, y), vec2(kEdgeInsetTexels), last - kEdgeInsetTexels), 0);
        const Barycentric nearest = nearestOn(flat, wanted);
        const float gap = glm::distance(interpolate(flat.a, flat.b, flat.c, nearest), wanted);
        if (gap >= gaps[texel]) continue;
        gaps[texel] = gap;
        const Barycentric inside = glm::mix(nearest, vec2(1.0f / 3), kInsetTowardCentre);
        points[texel] = {interpolate(a.position, b.position, c.position, inside),
                         glm::normalize(interpolate(a.normal, b.normal, c.normal, inside))};
      }
    }
  };
  const size_t first = chart.firstIndex / 3;
  claim(first, std::max(tileSize.x, tileSize.y));  // Leaves no texel without a point, however far from the chart.
  for (size_t triangle = first + 1; triangle < first + chart.indexCount / 3; ++triangle) claim(triangle, 2);
  return points;
}

}  // namespace aleph::geometry
