#pragma once

#include <optional>

#include "hex/grid.h"

// The Library's floor plan. It repeats every block: a vestibule at even q and r, and three rooms beside it.
namespace aleph::hex {

inline constexpr double kCellRadiusMetres = 3.5;
inline constexpr int kBlockCells = 2;  ///< The plan's period along q and along r.
inline constexpr int kRoomsPerBlock = 3;
inline constexpr int kWallsPerRoom = 4;

/// Counted in blocks, not cells.
constexpr Axial blockOf(Axial cell) { return {floorDiv(cell.q, kBlockCells), floorDiv(cell.r, kBlockCells)}; }
constexpr Axial vestibuleOf(Axial block) { return kBlockCells * block; }

/// From a block's vestibule to each of its rooms.
inline constexpr std::array<Axial, kRoomsPerBlock> kRoomOffsets{{{1, 0}, {0, 1}, {1, 1}}};

/// Which of its block's rooms a cell is; nothing for a vestibule. Room k is room 0 turned by k sides.
constexpr std::optional<int> roomOf(Axial cell) {
  for (int room = 0; room < kRoomsPerBlock; ++room) {
    if (vestibuleOf(blockOf(cell)) + kRoomOffsets[room] == cell) return room;
  }
  return std::nullopt;
}

constexpr bool isVestibule(Axial cell) { return !roomOf(cell).has_value(); }

/// A vestibule has six doors; room k has two, on sides k and k + 3.
constexpr bool hasDoor(Axial cell, int side) {
  const std::optional<int> room = roomOf(cell);
  return !room || side % kRoomsPerBlock == *room;
}

/// The side that a room's wall of books (0 to 3) stands on: clockwise from the door on side `room`.
constexpr int sideOfWall(int room, int wall) { return (room + 1 + wall + wall / 2) % kSides; }

}  // namespace aleph::hex
