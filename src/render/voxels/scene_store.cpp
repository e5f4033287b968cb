#include "render/voxels/scene_store.h"

#include "core/error.h"

namespace aleph::render {
namespace {

constexpr uint64_t kMostTableBytes = uint64_t{128} << 20;

/// `modelOf` in voxel_scene.wgsl reads these 80 bytes.
struct ModelRecord {
  ivec3 low;
  uint32_t page;
  ivec3 high;
  uint32_t firstWord;
  uint32_t levelCount;
  uint32_t materialBits;
  uint32_t reliefAddress;
  int32_t reliefRowLength;
  std::array<uint32_t, voxel::kMostLevels> roots;  // With the root's shift in the four low bits.
};

ModelRecord recordOf(const voxel::Model& model, uint32_t page, uint64_t offset) {
  ModelRecord record{model.low(),
                     page,
                     model.high(),
                     static_cast<uint32_t>(offset / sizeof(uint32_t)),
                     static_cast<uint32_t>(model.levels().size()),
                     model.materialBits(),
                     model.reliefAddress(),
                     model.reliefRowLength()};
  std::ranges::transform(model.levels(), record.roots.begin(),
                         [](const voxel::Model::Level& level) { return level.root << 4 | level.rootShift; });
  return record;
}

}  // namespace

SceneStore::SceneStore(gpu::Device& device, uint64_t pageBytes)
    : device_(device), pageBytes_(pageBytes), pages_{{device, pageBytes}}, tables_(device, kMostTableBytes) {}

SceneStore::Resident SceneStore::allocate(uint64_t bytes, uint64_t comingBytes) {
  for (uint32_t page = 0; page < kMostPages; ++page) {
    if (page == pages_.size()) pages_.emplace_back(device_, pageBytes_);
    if (const auto range = pages_[page].allocate(bytes, comingBytes)) return {page, *range};
  }
  refuse("the voxel models take more than the GPU tracer's {} MiB; use larger voxels, or --tracer cpu",
         kMostPages * pageBytes_ >> 20);
}

void SceneStore::releaseUnused() {
  std::erase_if(residents_, [&](const auto& entry) {
    const bool unused = entry.first.expired();
    if (unused) pages_[entry.second.page].release(entry.second.range);
    return unused;
  });
}

bool SceneStore::upload(std::span<const std::shared_ptr<const voxel::Model>> models, uint64_t mostBytes) {
  uint64_t comingBytes = 0;
  for (const auto& model : models) comingBytes += residents_.contains(model) ? 0 : model->words().size_bytes();
  if (comingBytes > 0) releaseUnused();
  bool complete = true;
  for (const auto& model : models) {
    const auto bytes = std::as_bytes(model->words());
    if (!residents_.contains(model)) residents_.emplace(model, allocate(bytes.size(), comingBytes -= bytes.size()));
    auto& [page, range, uploadedBytes] = residents_.find(model)->second;
    const auto slice =
        bytes.subspan(uploadedBytes, std::min<uint64_t>(bytes.size() - uploadedBytes, mostBytes / 4 * 4));
    if (!slice.empty()) device_.write(pages_[page].buffer(), slice, range.offset + uploadedBytes);
    uploadedBytes += slice.size();
    mostBytes -= slice.size();
    complete = complete && uploadedBytes == bytes.size();
  }
  return complete;
}

void SceneStore::writeSet(size_t index, const voxel::InstanceSet& set) {
  std::vector<ModelRecord> records;
  for (const auto& model : set.models()) {
    const Resident& resident = residents_.find(model)->second;
    records.push_back(recordOf(*model, resident.page, resident.range.offset));
  }
  SetAddresses& addresses = addresses_[index];
  addresses.nodeCount = static_cast<uint32_t>(set.hierarchy().nodes.size());
  const std::array arrays{std::pair{&addresses.placements, std::as_bytes(set.placements())},
                          std::pair{&addresses.models, std::as_bytes(std::span(records))},
                          std::pair{&addresses.materials, std::as_bytes(set.materials())},
                          std::pair{&addresses.order, std::as_bytes(std::span(set.hierarchy().order))},
                          std::pair{&addresses.nodes, std::as_bytes(std::span(set.hierarchy().nodes))}};
  const auto unitsOf = [](auto bytes) { return (bytes.size() + gpu::Arena::kAlignment - 1) / gpu::Arena::kAlignment; };
  uint64_t units = 0;
  for (const auto& [address, bytes] : arrays) units += unitsOf(bytes);

  std::optional<gpu::Arena::Range>& range = sets_[index].range;
  if (range) tables_.release(*range);
  range = tables_.allocate(units * gpu::Arena::kAlignment);
  if (!range) refuse("there are too many voxel instances for the GPU tracer; use --tracer cpu");
  for (uint64_t unit = range->offset / gpu::Arena::kAlignment; const auto& [address, bytes] : arrays) {
    *address = static_cast<uint32_t>(unit);
    if (!bytes.empty()) device_.write(tables_.buffer(), bytes, unit * gpu::Arena::kAlignment);
    unit += unitsOf(bytes);
  }
}

void SceneStore::hold(const voxel::Scene& scene) {
  for (size_t index = 0; const auto& set : scene.sets) {
    if (sets_[index].set.lock() != set) {
      upload(set->models(), UINT64_MAX);
      writeSet(index, *set);
      sets_[index].set = set;
    }
    ++index;
  }
}

}  // namespace aleph::render
