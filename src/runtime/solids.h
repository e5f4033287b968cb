#pragma once

#include "runtime/designs.h"
#include "runtime/translation.h"

namespace aleph::runtime {

/// A program's cells. Any thread may ask for one.
struct CellSource {
  int64_t units = 0;  ///< A cell's side.
  std::function<std::vector<voxel::Instance>(int64_t column, int64_t row)> fill;
};

/// All that stands still on the ground, for queries. It is gathered wherever they go, in squares of 64 m, so their
/// answers depend neither on the view nor on what has arrived. Only `prepare` is for any thread.
class Solids {
 public:
  Solids(scenery::Layout layout, std::shared_ptr<Designs> designs, CellSource cells)
      : layout_(std::move(layout)), designs_(std::move(designs)), cells_(std::move(cells)) {}

  /// Does the slow part for the square that holds a position.
  void prepare(const WorldPosition& position, const Progress& progress);
  void restroke(const edit::Strokes& strokes, const edit::Strokes& changes);
  void refill(int64_t column, int64_t row);

  /// `met` is null for a cell's contents, and lasts until the next call.
  std::optional<play::Touch> sweep(const play::Upright& box, dvec3 travel, play::Filter filter,
                                   const game::Thing*& met);

  /// Squares meet at the middles of regions, so that each takes its things from only four.
  static constexpr int kMetres = scenery::Region::kMetres;
  using Key = std::pair<int64_t, int64_t>;
  static Key keyOf(const WorldPosition& position) {
    return {(position.x.metres + kMetres / 2) >> 6, (position.z.metres + kMetres / 2) >> 6};
  }
  static WorldPosition cornerOf(Key key) {
    return {{key.first * kMetres - kMetres / 2}, {}, {key.second * kMetres - kMetres / 2}};
  }

 private:
  struct Solid {
    voxel::Instance instance;
    WorldPosition anchor;
    edit::Bounds bounds;
    std::optional<game::Thing> thing;
    WorldPosition house;  ///< The pivot of the whole that it is a part of.
    size_t since = 0;     ///< The first stroke that applies to it.
  };

  struct Square {
    voxel::Scene scene;
    std::vector<Solid> solids;  ///< By slot.
    std::map<std::pair<std::shared_ptr<const voxel::Palette>, bool>, std::shared_ptr<const voxel::Palette>> palettes;
    bool isInUse = true;
  };

  void addTo(std::vector<Solid>& solids, Key key, const scenery::Thing& whole, size_t since);
  std::shared_ptr<const std::vector<Solid>> untouchedIn(Key key, const std::function<void()>& pause);
  voxel::Instance asStruck(const Solid& solid, Square& square) const;
  Square& squareAt(Key key);
  std::optional<play::Touch> ray(const WorldPosition& origin, dvec3 travel, bool soft, const game::Thing*& met);

  scenery::Layout layout_;
  std::shared_ptr<Designs> designs_;
  CellSource cells_;
  Memo<scenery::Region, std::vector<scenery::Thing>> things_{256};
  Memo<Key, std::vector<voxel::Instance>> filled_{16'384};
  Memo<Key, std::vector<Solid>> untouched_{64};
  edit::Strokes strokes_;
  std::map<Key, Square> squares_;
};

}  // namespace aleph::runtime
