#pragma once

#include <embree4/rtcore.h>

#include <atomic>
#include <map>
#include <memory>

#include "core/jobs.h"
#include "embree/outer_mesh.h"
#include "voxel/scene.h"

namespace aleph::bench {

/// One way to set Embree up.
struct EmbreeTuning {
  std::string_view name;
  const char* device;
  RTCSceneFlags flags;
};

/// Embree's default on some Xeons is to spare their clock, and build the narrow trees that need no AVX.
inline constexpr EmbreeTuning kEmbreeTunings[] = {
    {"BVH8", "frequency_level=simd512", RTC_SCENE_FLAG_NONE},
    {"BVH4", "frequency_level=simd128", RTC_SCENE_FLAG_NONE},
    {"compact", "frequency_level=simd512", RTC_SCENE_FLAG_COMPACT},
};

/// Ray masks. Water stops the rays from the eye, and not those toward the sun.
inline constexpr unsigned kOpaqueMask = 1;
inline constexpr unsigned kWaterMask = 2;

/// One level of a model.
using LevelKey = std::pair<std::shared_ptr<const voxel::Model>, int>;
using LevelMeshes = std::map<LevelKey, OuterMesh>;

/// Makes `meshes` those of the levels that a scene is traced at. It keeps what it can of the view before.
void meshLevelsInUse(const voxel::Scene& scene, const voxel::Detail& detail, JobPool& jobs, LevelMeshes& meshes);

/// A voxel scene as Embree has it: an instance of a mesh for each of ours, built at high quality throughout.
class EmbreeScene {
 public:
  explicit EmbreeScene(const EmbreeTuning& tuning);

  /// Replaces the scene. Meshes that the one before had too are not built again. `ground` is no instance, and stands
  /// for any of ours that are triangles.
  void build(const voxel::Scene& scene, const voxel::Detail& detail, const LevelMeshes& meshes,
             const QuadMesh& ground = {});

  const EmbreeTuning& tuning() const { return tuning_; }
  RTCScene handle() const { return top_.get(); }
  /// All that Embree holds: trees, corners and indices.
  double bytes() const { return static_cast<double>(bytes_); }

 private:
  using Handle = std::shared_ptr<RTCSceneTy>;

  Handle newScene() const;
  void attachQuads(const QuadMesh& mesh, unsigned mask, RTCScene scene) const;
  void attachInstance(const voxel::InstanceRecord& record, RTCScene mesh) const;

  EmbreeTuning tuning_;
  std::atomic<int64_t> bytes_ = 0;
  std::shared_ptr<RTCDeviceTy> device_;
  std::map<LevelKey, Handle> levels_;
  Handle top_;
};

}  // namespace aleph::bench
