#include "worlds/vox/staging.h"

#include "geometry/mesh.h"

namespace aleph::vox {
namespace {

constexpr float kCellSize = 0.002f;

/// From the axis outward, each point of the profile is a radius and a height. It is smooth around, and creased along.
geometry::Mesh turnedFrom(std::span<const vec2> profile, uint32_t segments) {
  geometry::Mesh mesh;
  for (size_t ring = 1; ring < profile.size(); ++ring) {
    const vec2 along = normalize(profile[ring] - profile[ring - 1]);
    for (uint32_t segment = 0; segment <= segments; ++segment) {
      const vec3 outward = Look{360.0f * static_cast<float>(segment % segments) / static_cast<float>(segments)}.ahead();
      const auto first = static_cast<uint32_t>(mesh.vertices.size());
      for (const vec2 point : {profile[ring - 1], profile[ring]}) {
        mesh.vertices.push_back({outward * point.x + vec3(0, point.y, 0), outward * -along.y + vec3(0, along.x, 0)});
        mesh.bounds.add(mesh.vertices.back().position);
      }
      if (segment < segments && profile[ring].x > 0)
        mesh.indices.insert(mesh.indices.end(), {first, first + 3, first + 1});
      if (segment < segments && profile[ring - 1].x > 0)
        mesh.indices.insert(mesh.indices.end(), {first, first + 2, first + 3});
    }
  }
  return mesh;
}

voxel::Instance instanceOf(const geometry::Mesh& mesh, std::array<uint8_t, 3> colour) {
  return {.model = std::make_shared<voxel::Model>(mesh, kCellSize),
          .palette = std::make_shared<voxel::Palette>(voxel::Palette{{}, {.colour = colour}}),
          .voxelSize = kCellSize};
}

}  // namespace

voxel::Instance floorOf(std::array<uint8_t, 3> colour) {
  constexpr std::array kProfile{vec2(0, 0), vec2(1000, 0)};
  voxel::Instance floor = instanceOf(turnedFrom(kProfile, 4), colour);
  floor.role = voxel::Role::Ground;
  return floor;
}

voxel::Instance plinthOf(float radius) {
  const float depth = kPlinthThickness * radius, bevel = depth / 6;
  const std::array profile{vec2(0, 0), vec2(radius - bevel, 0), vec2(radius, -bevel), vec2(radius, -depth),
                           vec2(0, -depth)};
  return instanceOf(turnedFrom(profile, 192), {150, 146, 140});
}

}  // namespace aleph::vox
