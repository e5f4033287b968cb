#include "voxel/contact.h"

namespace aleph::voxel {
namespace {

/// A face of a voxel, and a point on it.
struct Face {
  Tree tree;
  uint32_t twig;
  ivec3 cell;
  int axis;
  ivec3 outward;
  vec3 fromCentre;
};

/// From 0 to 1. Only the three cells at the point's nearest corner count, and the shade fades out over half a voxel.
float shadeFromNeighbours(const Face& face) {
  const auto isSolid = [&](ivec3 step) {
    const ivec3 cell = face.cell + face.outward + step;
    const ivec3 changed = cell ^ face.cell;
    const bool sameTwig = static_cast<uint32_t>(changed.x | changed.y | changed.z) < kTwigSide;
    return static_cast<float>(sameTwig ? face.tree.twigHolds(face.twig, cell) : face.tree.holds(cell));
  };
  constexpr ivec3 kAcross[] = {{0, 1, 0}, {0, 0, 1}, {1, 0, 0}, {0, 1, 0}};
  const vec2 offset(dot(face.fromCentre, vec3(kAcross[face.axis])), dot(face.fromCentre, vec3(kAcross[face.axis + 1])));
  const ivec3 stepU = kAcross[face.axis] * (1 - 2 * static_cast<int>(offset.x < 0));
  const ivec3 stepV = kAcross[face.axis + 1] * (1 - 2 * static_cast<int>(offset.y < 0));
  const vec2 nearness = glm::min(2.0f * abs(offset), 1.0f);
  const float u = isSolid(stepU), v = isSolid(stepV);
  const float corner = std::max({u, v, isSolid(stepU + stepV)});
  return glm::mix(u * nearness.x, glm::mix(v, corner, nearness.x), nearness.y);
}

std::array<uint8_t, 3> grainy(const Material& material, ivec3 cell, int level) {
  uint32_t hash = cell.x * 0x8da6b343u ^ cell.y * 0xd8163841u ^ cell.z * 0xcb1ab31fu;
  hash = (hash ^ hash >> 15) * 0x2c1b3c6du;
  const int change = (static_cast<int>(hash >> 24) - 128) * (material.grain >> level) >> 8;  // Coarser cells are means.
  std::array<uint8_t, 3> colour;
  for (int channel = 0; channel < 3; ++channel) {
    colour[channel] = static_cast<uint8_t>(std::min(material.colour[channel] * (256 + change) >> 8, 255));
  }
  return colour;
}

uint32_t packNormal(vec3 normal) {
  vec2 folded = vec2(normal.x, normal.z) / (std::abs(normal.x) + std::abs(normal.y) + std::abs(normal.z));
  const vec2 sign(std::copysign(1.0f, folded.x + 0.0f), std::copysign(1.0f, folded.y + 0.0f));
  if (normal.y < 0) folded = (1.0f - abs(vec2(folded.y, folded.x))) * sign;
  const ivec2 bytes = (ivec2(folded * 127.0f + 256.5f)) & 0xff;
  return bytes.x | bytes.y << 8;
}

}  // namespace

Contact contactOf(const Scene& scene, const Detail& detail, const Packet& packet, int ray) {
  const InstanceId id = packet.instanceOf(ray);
  const InstanceSet& set = *scene.sets[id.set()];
  const Placement& placement = set.placements()[id.index()];
  const Model& model = set.modelOf(placement);
  const int level = packet.levelOf(ray);
  const ivec3 cell = packet.cellOf(ray);
  const Face face{
      model.tree(level),    static_cast<uint32_t>(packet.twig[ray]), cell,
      packet.face[ray] / 2, normalOfFace(packet.face[ray]),          packet.pointOf(ray) - vec3(cell) - 0.5f};
  const Material& material = set.materials()[placement.firstMaterial + face.tree.materialAt(face.twig, cell)];

  const auto finestCells = static_cast<float>(1 << level);
  const float cellSize = placement.voxelSize * finestCells;
  const float distance = packet.distance[ray];
  vec3 normal = placement.toWorldDirection(face.outward);
  vec3 departure = packet.rayOf(ray).at(distance * (1 - kStepBack)) + normal * (kClearance * cellSize);
  float shade = shadeFromNeighbours(face);
  if (material.smoothness > 0 && model.reliefAddress() != 0) {
    // Steps on a slope would draw contour lines, with their faces, their creases and their shadows.
    const float smallness = saturate(glm::distance(departure, detail.eye) * detail.voxelAngle / cellSize * 2);
    const float smoothness = glm::mix(material.smoothness / 255.0f, 1.0f, smallness);
    const vec3 point = packet.pointOf(ray) * finestCells;
    const vec3 relief = placement.toWorldDirection(model.reliefAt({point.x, point.z}));
    normal = normalize(glm::mix(normal, relief, smoothness));
    departure += relief * (kStepHeight * smoothness * cellSize);
    shade *= 1 - smoothness;
  }
  return {.surface = {.distance = distance,
                      .colour = grainy(material, cell, level),
                      .emission = material.emission,
                      .roughness = material.roughness,
                      .metal = material.metal,
                      .clearness = material.clearness,
                      .substance = material.substance,
                      .normal = packNormal(normal),
                      .openness = static_cast<uint32_t>((1 - shade) * Surface::kFullyOpen + 0.5f),
                      .moving = id.set() == Scene::Moving},
          .normal = normal,
          .departure = departure,
          .cellSize = cellSize};
}

}  // namespace aleph::voxel
