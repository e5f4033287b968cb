#pragma once

#include <embree4/rtcore.h>

#include <atomic>

#include <map>
#include <unordered_map>

#include "voxel/instances.h"
#include "voxel/listing.h"
#include "voxel/packet.h"

namespace aleph::bench {

/// A voxel scene as Embree has it: the exposed faces of the level that each instance is traced at, as quads that share
/// their corners, instanced.
class EmbreeScene {
 public:
  EmbreeScene(const voxel::Scene& scene, const voxel::Detail& detail) {
    const auto count = [](void* total, ssize_t bytes, bool) {
      return (*static_cast<std::atomic<int64_t>*>(total) += bytes) >= 0;
    };
    rtcSetDeviceMemoryMonitorFunction(device_, count, &bytes_);
    rtcSetSceneBuildQuality(top_, RTC_BUILD_QUALITY_HIGH);
    for (const auto& set : scene.sets) {
      ourBytes_ += set->bytes();
      for (const voxel::Placement& placement : set->placements())
        add(placement, set->modelOf(placement), set->levelOf(placement, detail));
    }
    rtcCommitScene(top_);
  }
  ~EmbreeScene() {
    rtcReleaseScene(top_);
    for (const auto& [key, mesh] : meshes_) rtcReleaseScene(mesh);
    rtcReleaseDevice(device_);
  }
  EmbreeScene(const EmbreeScene&) = delete;
  EmbreeScene& operator=(const EmbreeScene&) = delete;

  RTCScene handle() const { return top_; }
  double bytes() const { return static_cast<double>(bytes_); }
  /// Of the same levels and instances, in our form.
  double ourBytes() const { return static_cast<double>(ourBytes_); }

 private:
  void add(const voxel::Placement& placement, const voxel::Model& model, int level) {
    RTCScene& mesh = meshes_[{&model, level}];
    if (mesh == nullptr) {
      mesh = meshOf(model, level);
      ourBytes_ += model.levels()[level].wordCount * sizeof(uint32_t);
    }
    const float scale = square(placement.voxelSize);
    const std::array columns{placement.rowX * scale, placement.rowY * scale, placement.rowZ * scale, placement.corner};
    RTCGeometry instance = rtcNewGeometry(device_, RTC_GEOMETRY_TYPE_INSTANCE);
    rtcSetGeometryInstancedScene(instance, mesh);
    rtcSetGeometryTransform(instance, 0, RTC_FORMAT_FLOAT3X4_COLUMN_MAJOR, columns.data());
    attach(instance, top_);
  }

  static void attach(RTCGeometry geometry, RTCScene scene) {
    rtcCommitGeometry(geometry);
    rtcAttachGeometry(scene, geometry);
    rtcReleaseGeometry(geometry);
  }

  RTCScene meshOf(const voxel::Model& model, int level) {
    const voxel::Tree tree = model.tree(level);
    std::unordered_map<int64_t, uint32_t> numbers;
    std::vector<vec3> corners;
    std::vector<uint32_t> quads;
    const auto addCorner = [&](ivec3 corner) {
      const auto [entry, isNew] =
          numbers.try_emplace(corner.x | corner.y << 13 | int64_t{corner.z} << 26, corners.size());
      if (isNew) corners.emplace_back(glm::clamp(corner << level, model.low(), model.high()));
      quads.push_back(entry->second);
    };
    forEachVoxel(tree, [&](ivec3 cell, voxel::MaterialIndex) {
      for (int face = 0; face < 6; ++face) {
        const ivec3 outward = voxel::normalOfFace(face);
        if (tree.holds(cell + outward)) continue;
        const ivec3 u = voxel::normalOfFace((face / 2 + 1) % 3 * 2 + 1),
                    v = voxel::normalOfFace((face / 2 + 2) % 3 * 2 + 1);
        for (const ivec3 step : {ivec3(0), u, u + v, v}) addCorner(cell + glm::max(outward, 0) + step);
      }
    });
    RTCGeometry geometry = rtcNewGeometry(device_, RTC_GEOMETRY_TYPE_QUAD);
    std::ranges::copy(corners,
                      static_cast<vec3*>(rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                                                                 sizeof(vec3), corners.size())));
    std::ranges::copy(
        quads, static_cast<uint32_t*>(rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT4,
                                                              4 * sizeof(uint32_t), quads.size() / 4)));
    RTCScene mesh = rtcNewScene(device_);
    attach(geometry, mesh);
    rtcCommitScene(mesh);
    return mesh;
  }

  std::atomic<int64_t> bytes_ = 0;
  size_t ourBytes_ = 0;
  RTCDevice device_ = rtcNewDevice(nullptr);
  RTCScene top_ = rtcNewScene(device_);
  std::map<std::pair<const voxel::Model*, int>, RTCScene> meshes_;
};

}  // namespace aleph::bench
