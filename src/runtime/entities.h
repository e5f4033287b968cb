#pragma once

#include "runtime/designs.h"
#include "runtime/loose_grid.h"
#include "runtime/translation.h"

namespace aleph::runtime {

/// What a form has become.
struct Appearance {
  std::vector<voxel::Instance> parts;  ///< Or frames. A design's one has only a palette.
  float framesASecond = 0;
  std::optional<Design> design;
  std::optional<Light> light;
  std::shared_ptr<const game::Sound> sound;
  std::vector<std::shared_ptr<const voxel::Palette>> ownPalettes;  ///< Of the parts, once they are recoloured.
  float radius = 0;                                                ///< At scale 1.
  double since = 0;
};

struct Node {
  game::Placement placement;  ///< In the world,
  game::Placement before;     ///< and as the step `movedIn` found it.
  uint64_t movedIn = 0;
  uint64_t addedIn = 0;
  uint32_t revision = 0;  ///< Of all of its appearance but a design's frame.
  bool isSoft = false;
  bool isNoted = false;  ///< As changed,
  bool isListed = true;  ///< and for queries, where it is.
  game::Entity parent;
  std::vector<game::Entity> children;
  Appearance appearance;
  game::Placement own;  ///< From its parent.
};

/// A game's entities, as the last step left them. They know of no picture.
class Entities {
 public:
  static constexpr size_t kMostEntities = 1'000'000;
  static constexpr int kMostDepth = 64;

  explicit Entities(std::shared_ptr<Designs> designs) : designs_(std::move(designs)) {}

  /// What moves from here on is drawn on its way from where it is now.
  void beginStep() { ++step_; }

  // As `game::Step` has them.
  game::Entity add(const game::Form& form, const game::Placement& placement, game::Body body, double seconds);
  void change(game::Entity entity, const game::Form& form, double seconds);
  void move(game::Entity entity, const game::Placement& placement);
  void attach(game::Entity entity, game::Entity parent);
  void recolour(game::Entity entity, const std::function<Material(Material)>& change);
  void remove(game::Entity entity);
  bool has(game::Entity entity) const { return nodes_.contains(handleOf(entity)); }
  const Node& operator[](game::Entity entity) const { return nodes_[handleOf(entity)]; }

  static uint32_t slotOf(game::Entity entity) { return static_cast<uint32_t>(entity.id); }
  bool isMoving(const Node& node) const { return node.movedIn == step_; }
  /// So far from the step before to the last.
  game::Placement placementAt(const Node& node, float share) const;
  /// Those that have come, changed or gone since the last call, or `all`.
  std::vector<game::Entity> takeChanged(bool all);

  /// The first that a box meets on its way.
  std::optional<play::Touch> sweep(const play::Upright& box, dvec3 travel, play::Filter filter, game::Entity& met);

 private:
  static SlotHandle<Node> handleOf(game::Entity entity) {
    return {slotOf(entity), static_cast<uint32_t>(entity.id >> 32)};
  }
  static game::Entity entityOf(SlotHandle<Node> handle) { return {uint64_t{handle.generation} << 32 | handle.slot}; }
  Node& at(game::Entity entity) { return nodes_[handleOf(entity)]; }

  Appearance appearanceOf(const game::Form& form) const;
  void note(game::Entity entity, Node& node);
  void put(game::Entity entity, Node& node, const game::Placement& placement);
  bool descendsFrom(game::Entity entity, game::Entity ancestor) const;
  int generationsUnder(game::Entity entity) const;

  std::shared_ptr<Designs> designs_;
  SlotMap<Node> nodes_;
  uint64_t step_ = 1;
  std::vector<game::Entity> changed_;
  std::vector<game::Entity> unlisted_;
  LooseGrid grid_;
};

}  // namespace aleph::runtime
