#include "voxel/bricks.h"

namespace aleph::voxel {
namespace {

uint64_t keyOf(ivec3 place) {
  constexpr int kBits = 21;
  const auto field = [](int value) { return static_cast<uint64_t>(value) & ((1 << kBits) - 1); };
  return field(place.x) | field(place.y) << kBits | field(place.z) << 2 * kBits;
}

}  // namespace

MaterialIndex BrickGrid::at(ivec3 cell) const {
  const Brick* holder = find(cell >> 3);
  return holder ? holder->at(cell & 7) : 0;
}

const Brick* BrickGrid::find(ivec3 place) const {
  const auto found = byPlace_.find(keyOf(place));
  return found == byPlace_.end() ? nullptr : found->second;
}

Brick& BrickGrid::findOrAdd(ivec3 place) {
  Brick*& slot = byPlace_[keyOf(place)];
  if (!slot) {
    slot = &bricks_.emplace_back();
    slot->place = place;
  }
  return *slot;
}

}  // namespace aleph::voxel
