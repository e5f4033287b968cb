#pragma once

#include "gpu/arena.h"
#include "gpu/shared_struct.h"
#include "voxel/instances.h"

namespace aleph::render {

/// Where a set's arrays begin in the tables, in units of 16 bytes.
struct SetAddresses {
  uint32_t placements = 0;
  uint32_t models = 0;
  uint32_t materials = 0;
  uint32_t order = 0;
  uint32_t nodes = 0;
  uint32_t nodeCount = 0;
  std::array<uint32_t, 2> padding{};
};

/// The GPU's copy of a voxel scene, which voxel_scene.wgsl reads: models in pages of one binding each, and the sets
/// in one buffer of tables. A model is uploaded once, and freed when its last owner lets go of it.
class SceneStore {
 public:
  static constexpr int kMostPages = 6;  ///< With the tables and the tile lists, WebGPU's eight storage buffers.

  explicit SceneStore(gpu::Device& device, uint64_t pageBytes = voxel::kMostModelBytes);

  /// Uploads at most `mostBytes` of what is missing, and returns whether all is there. Throws InputError when full.
  bool upload(std::span<const std::shared_ptr<const voxel::Model>> models, uint64_t mostBytes);
  /// Makes it the scene that is held, however much is missing.
  void hold(const voxel::Scene& scene);

  const std::vector<gpu::Arena>& pages() const { return pages_; }
  const gpu::Buffer& tables() const { return tables_.buffer(); }
  const std::array<SetAddresses, voxel::Scene::SetCount>& addresses() const { return addresses_; }

 private:
  struct Resident {
    uint32_t page = 0;
    gpu::Arena::Range range;
    uint64_t uploadedBytes = 0;
  };
  struct HeldSet {
    std::weak_ptr<const voxel::InstanceSet> set;
    std::optional<gpu::Arena::Range> range;
  };

  Resident allocate(uint64_t bytes, uint64_t comingBytes);
  void releaseUnused();
  void writeSet(size_t index, const voxel::InstanceSet& set);

  gpu::Device& device_;
  uint64_t pageBytes_;
  std::vector<gpu::Arena> pages_;
  gpu::Arena tables_;
  std::map<std::weak_ptr<const voxel::Model>, Resident, std::owner_less<>> residents_;
  std::array<HeldSet, voxel::Scene::SetCount> sets_;
  std::array<SetAddresses, voxel::Scene::SetCount> addresses_;
};

}  // namespace aleph::render
