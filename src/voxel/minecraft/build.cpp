#include "voxel/minecraft/build.h"

#include "core/error.h"

namespace aleph::voxel::minecraft {
namespace {

Build::Key keyOf(ivec3 cell) { return {cell.x >> 4, cell.y >> 4, cell.z >> 4}; }

}  // namespace

Build::State Build::add(Block block) {
  if (block.isAir()) return 0;
  if (states.size() == kMostStates) refuse("it has more than {} states of blocks; split the build", kMostStates);
  states.push_back(std::move(block));
  return static_cast<State>(states.size() - 1);
}

void Build::set(ivec3 cell, State state) {
  if (state == 0) return;
  if (latest_ == nullptr || latest_->first != keyOf(cell)) {
    latest_ = &*sections_.try_emplace(keyOf(cell)).first;
    if (sections_.size() > kMostSections)
      refuse("it is spread over more than {} cubes of 16 blocks; split the build", kMostSections);
  }
  State& own = latest_->second[indexOf(cell)];
  if (own == 0) {
    low = blockCount == 0 ? cell : glm::min(low, cell);
    high = blockCount == 0 ? cell + 1 : glm::max(high, cell + 1);
    if (++blockCount > kMostBlocks) refuse("it has more than {} blocks; split the build", kMostBlocks);
  }
  own = state;
}

Build::State Build::at(ivec3 cell) const {
  const auto section = sections_.find(keyOf(cell));
  return section == sections_.end() ? 0 : section->second[indexOf(cell)];
}

}  // namespace aleph::voxel::minecraft
