#pragma once

#include "edit/strokes.h"
#include "runtime/designs.h"
#include "scenery/layout/layout.h"

namespace aleph::runtime {

/// A layout, with what strokes have set down and taken away.
class LandScenery final : public game::Scenery {
 public:
  LandScenery(scenery::Layout layout, edit::Strokes strokes, std::shared_ptr<const Designs> designs)
      : layout_(std::move(layout)), strokes_(std::move(strokes)), designs_(std::move(designs)) {}

  LandSample at(const game::Position& position) const override { return sample(position, 1, 1)[0]; }
  std::vector<LandSample> sample(const game::Position& corner, float spacing, int count) const override;
  std::vector<game::Thing> things(const game::Position& centre, float radius, std::string_view kind) const override;
  game::Thing measure(const game::Generated& model) const override;
  std::vector<game::Haunt> haunts(const game::Position& position) const override;
  std::optional<game::Position> villageAt(const game::Position& position) const override;

  /// The pivots that must be removed to remove what is at one: a door goes with its house, and a sign is many things.
  std::vector<WorldPosition> pivotsWith(const WorldPosition& pivot) const;

 private:
  /// With `areBuilt`, only what villages, roads and stamps have.
  std::vector<scenery::Thing> standingNear(land::Point centre, float radius, bool areBuilt) const;

  scenery::Layout layout_;
  edit::Strokes strokes_;
  std::shared_ptr<const Designs> designs_;
};

}  // namespace aleph::runtime
