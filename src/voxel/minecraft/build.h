#pragma once

#include <array>
#include <map>
#include <vector>

#include "core/math.h"
#include "voxel/minecraft/block.h"

namespace aleph::voxel::minecraft {

/// Blocks in the game's own axes, which are Aleph's.
class Build {
 public:
  static constexpr uint64_t kMostBlocks = 50'000'000;
  static constexpr size_t kMostStates = 16'384;
  static constexpr size_t kMostSections = 49'152;
  static constexpr int kMostCoordinate = 1 << 16;

  /// An index into `states`. 0 is air.
  using State = uint16_t;
  static constexpr int kSectionSide = 16;
  using Section = std::array<State, size_t{kSectionSide} * kSectionSide * kSectionSide>;
  /// A section's lowest cell, divided by its side.
  using Key = std::array<int, 3>;

  Build() = default;
  Build(Build&&) = default;
  Build& operator=(Build&&) = default;

  /// These throw InputError past a limit.
  State add(Block block);
  void set(ivec3 cell, State state);

  State at(ivec3 cell) const;
  static size_t indexOf(ivec3 cell) { return (cell.y & 15) << 8 | (cell.z & 15) << 4 | (cell.x & 15); }
  const std::map<Key, Section>& sections() const { return sections_; }
  /// All but air.
  void forEach(const auto& visit) const {
    for (const auto& [key, section] : sections_) {
      const ivec3 corner = ivec3(key[0], key[1], key[2]) * kSectionSide;
      for (int index = 0; const State state : section) {
        if (state != 0) visit(corner + ivec3(index & 15, index >> 8, index >> 4 & 15), state);
        ++index;
      }
    }
  }

  std::string format;
  ivec3 size{};  ///< As the file states it, air and all.
  std::vector<Block> states{Block("air")};
  uint64_t blockCount = 0;
  ivec3 low{}, high{};   ///< The box around the blocks.
  size_t kindCount = 0;  ///< Of the names that are used.
  std::vector<std::string> warnings;

 private:
  std::map<Key, Section> sections_;
  std::pair<const Key, Section>* latest_ = nullptr;
};

}  // namespace aleph::voxel::minecraft
