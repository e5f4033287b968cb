#include "voxel/single_ray.h"

namespace aleph::voxel {

std::optional<SeenVoxel> traceRay(const Scene& scene, const Ray& ray, float reach, Glass glass) {
  thread_local Packet packet;  // Clearing one would take a tenth of the time.
  packet.set(0, ray, std::min(reach, kFarthest));
  findAlone(scene, {}, Search::Nearest, glass, packet);
  if (!packet.hit(0)) return std::nullopt;
  const InstanceRecord& record = scene.records()[packet.slotOf(0)];
  const Model& model = scene.modelOf(record);
  if (model.isMesh()) {
    const vec3 normal = record.toWorldNormal(model.triangles().cornersOf(packet.twig[0]).normal());
    return SeenVoxel{packet.distance[0], normal, packet.slotOf(0), {}, 1};
  }
  return SeenVoxel{.distance = packet.distance[0],
                   .normal = record.toWorldNormal(normalOfFace(packet.face[0])),
                   .slot = packet.slotOf(0),
                   .cell = model.origin() + packet.cellOf(0),
                   .material = model.tree(0).materialAt(packet.twig[0], packet.cellOf(0))};
}

}  // namespace aleph::voxel
