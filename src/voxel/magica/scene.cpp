#include "voxel/magica/scene.h"

#include "voxel/magica/overlap.h"

namespace aleph::voxel::magica {
namespace {

std::shared_ptr<const Model> encode(const Shape& shape, const ModelTraits& traits) {
  BrickGrid grid;
  for (const Voxel voxel : shape.voxels) grid.set({voxel.x, voxel.y, voxel.z}, voxel.colour);
  return std::make_shared<Model>(std::move(grid), traits);
}

/// Where instances share a cell, the later one shows.
std::shared_ptr<const Model> merge(const File& file, ivec3 centre, const ModelTraits& traits,
                                   const std::function<bool()>& proceed) {
  BrickGrid grid;
  for (const auto& [shape, transform] : file.placed) {
    if (!proceed()) break;
    for (const Voxel voxel : file.shapes[shape].voxels) grid.set(transform.cellOf(voxel) - centre, voxel.colour);
  }
  return std::make_shared<Model>(std::move(grid), traits);
}

}  // namespace

ivec3 footOf(const File& file) {
  const Summary summary = summarize(file);
  return {ivec2(summary.low + summary.high) / 2, summary.low.z};
}

std::vector<std::vector<Instance>> framesOf(const File& file, int count, float voxelSize,
                                            const std::function<bool()>& proceed) {
  const auto palette = std::make_shared<Palette>(file.palette);
  ModelTraits traits{.hasCore = true, .pause = proceed};
  for (size_t index = 0; index < palette->size(); ++index) traits.seeThrough[index] = (*palette)[index].isSeeThrough();
  const ivec3 centre = footOf(file);
  const auto instanceOf = [&](std::shared_ptr<const Model> model, const Transform& transform) {
    return Instance{.model = std::move(model),
                    .palette = palette,
                    .position = withYUp(transform.offset - centre) * voxelSize,
                    .axes = {withYUp(transform.axes[0]), withYUp(transform.axes[1]), withYUp(transform.axes[2])},
                    .voxelSize = voxelSize};
  };
  if (shouldMerge(file)) return {{instanceOf(merge(file, centre, traits, proceed), {.offset = centre})}};

  std::vector<std::shared_ptr<const Model>> models(file.shapes.size());
  std::vector<std::vector<Instance>> frames(count);
  for (int frame = 0; std::vector<Instance>& instances : frames) {
    for (const auto& [shape, transform] : frame == 0 ? file.placed : placedIn(file, frame)) {
      if (!models[shape]) {
        if (!proceed()) return frames;
        models[shape] = encode(file.shapes[shape], traits);
      }
      instances.push_back(instanceOf(models[shape], transform));
      instances.back().precedence = static_cast<uint32_t>(instances.size());
    }
    ++frame;
  }
  return frames;
}

}  // namespace aleph::voxel::magica
