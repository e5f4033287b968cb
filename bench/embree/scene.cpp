#include "embree/scene.h"

#include <glm/matrix.hpp>

namespace aleph::bench {
namespace {

void forEachInstance(const voxel::Scene& scene, const voxel::Detail& detail, const auto& visit) {
  scene.entities().forEachSlot([&](uint32_t slot) {
    const voxel::InstanceRecord& record = scene.records()[slot];
    if (!scene.modelOf(record).isMesh())
      visit(slot, record, LevelKey{scene.models()[record.model], scene.levelOf(record, detail)});
  });
}

voxel::MaterialSet waterOf(const voxel::Scene& scene, const voxel::InstanceRecord& record) {
  voxel::MaterialSet water = scene.modelOf(record).materials();
  for (size_t index = 0; index < water.size(); ++index) {
    water[index] = water[index] && scene.paletteOf(record)[index].isSeeThrough();
  }
  return water;
}

void attach(RTCGeometry geometry, unsigned mask, RTCScene scene) {
  rtcSetGeometryMask(geometry, mask);
  rtcCommitGeometry(geometry);
  rtcAttachGeometry(scene, geometry);
  rtcReleaseGeometry(geometry);
}

template <typename Value>
void fillBuffer(RTCGeometry geometry, RTCBufferType type, RTCFormat format, const std::vector<Value>& values) {
  void* buffer = rtcSetNewGeometryBuffer(geometry, type, 0, format, sizeof(Value), values.size());
  std::ranges::copy(values, static_cast<Value*>(buffer));
}

}  // namespace

void meshLevelsInUse(const voxel::Scene& scene, const voxel::Detail& detail, JobPool& jobs, LevelMeshes& meshes) {
  LevelMeshes inUse;
  std::vector<std::function<void()>> work;
  forEachInstance(scene, detail, [&](uint32_t slot, const voxel::InstanceRecord& record, const LevelKey& key) {
    if (inUse.contains(key) || inUse.insert(meshes.extract(key)).inserted) return;
    const Standing standing = scene.entities().at(slot).role == voxel::Role::Ground ? Standing::Ground : Standing::Free;
    work.emplace_back([&mesh = inUse[key], key, water = waterOf(scene, record), standing] {
      mesh = outerMeshOf(*key.first, key.second, water, standing);
    });
  });
  meshes = std::move(inUse);
  jobs.parallelFor(static_cast<int>(work.size()), [&](int index) { work[index](); });
}

EmbreeScene::EmbreeScene(const EmbreeTuning& tuning)
    : tuning_(tuning), device_(rtcNewDevice(tuning.device), rtcReleaseDevice) {
  const auto count = [](void* total, ssize_t bytes, bool) {
    *static_cast<std::atomic<int64_t>*>(total) += bytes;
    return true;
  };
  rtcSetDeviceMemoryMonitorFunction(device_.get(), count, &bytes_);
}

EmbreeScene::Handle EmbreeScene::newScene() const {
  Handle scene(rtcNewScene(device_.get()), rtcReleaseScene);
  rtcSetSceneFlags(scene.get(), tuning_.flags);
  rtcSetSceneBuildQuality(scene.get(), RTC_BUILD_QUALITY_HIGH);
  return scene;
}

void EmbreeScene::attachQuads(const QuadMesh& mesh, unsigned mask, RTCScene scene) const {
  if (mesh.quads.empty()) return;
  RTCGeometry geometry = rtcNewGeometry(device_.get(), RTC_GEOMETRY_TYPE_QUAD);
  fillBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, RTC_FORMAT_FLOAT3, mesh.corners);
  fillBuffer(geometry, RTC_BUFFER_TYPE_INDEX, RTC_FORMAT_UINT4, mesh.quads);
  attach(geometry, mask, scene);
}

void EmbreeScene::attachInstance(const voxel::InstanceRecord& record, RTCScene mesh) const {
  const mat3 edges = inverse(transpose(mat3(record.rowX, record.rowY, record.rowZ)));
  const std::array columns{edges[0], edges[1], edges[2], record.corner};
  RTCGeometry instance = rtcNewGeometry(device_.get(), RTC_GEOMETRY_TYPE_INSTANCE);
  rtcSetGeometryInstancedScene(instance, mesh);
  rtcSetGeometryTransform(instance, 0, RTC_FORMAT_FLOAT3X4_COLUMN_MAJOR, columns.data());
  attach(instance, kOpaqueMask | kWaterMask, top_.get());
}

void EmbreeScene::build(const voxel::Scene& scene, const voxel::Detail& detail, const LevelMeshes& meshes,
                        const QuadMesh& ground) {
  top_ = newScene();
  attachQuads(ground, kOpaqueMask, top_.get());
  std::erase_if(levels_, [&](const auto& level) { return !meshes.contains(level.first); });
  for (const auto& [key, mesh] : meshes) {
    Handle& level = levels_[key];
    if (level) continue;
    level = newScene();
    attachQuads(mesh.opaque, kOpaqueMask, level.get());
    attachQuads(mesh.water, kWaterMask, level.get());
    rtcCommitScene(level.get());
  }
  forEachInstance(scene, detail, [&](uint32_t, const voxel::InstanceRecord& record, const LevelKey& key) {
    attachInstance(record, levels_.at(key).get());
  });
  rtcCommitScene(top_.get());
  if (const RTCError error = rtcGetDeviceError(device_.get()); error != RTC_ERROR_NONE) {
    throw std::runtime_error(std::string("Embree failed: ") + rtcGetErrorString(error));
  }
}

}  // namespace aleph::bench
