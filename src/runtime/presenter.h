#pragma once

#include "core/pending.h"
#include "play/step.h"
#include "runtime/simulation.h"

namespace aleph::runtime {

/// Shows a simulation in a scene, and has workers do its errands. Both must outlive it.
class Presenter {
 public:
  struct Moment {
    float share = 1;  ///< Of the way from the step before to the last.
    WorldPosition eye;
    float pixelAngle = 0;
    game::Entity unseen;  ///< The eye is inside it.
  };

  Presenter(const scene::Loader& loader, voxel::Scene& scene, Simulation& simulation, int voxelsPerMetre)
      : loader_(loader), scene_(scene), simulation_(simulation), voxelsPerMetre_(voxelsPerMetre) {}

  /// Each frame. Sparks, sounds and notices go to `output`.
  void present(const Moment& moment, play::Output& output);
  /// Of all those that are shown.
  game::Entity entityOf(voxel::EntityId part) const;

  /// Whether every model has come and every errand is done.
  bool isWhole() const { return !lacksModels_ && std::ranges::all_of(simulation_.errands(), &Errand::isDone); }
  /// Whether something in sight has moved in this frame.
  bool hasStirred() const { return hasStirred_; }

 private:
  struct Shown {
    game::Entity entity;
    voxel::EntityId first;
    std::vector<voxel::EntityId> others;
    voxel::LightId light;
    uint32_t revision = 0;
    int frame = 0;
    int64_t soundings = 0;
    bool isActive = false;
    const scene::ModelShelf* shelf = nullptr;  ///< Of its design.
  };

  /// Returns whether it must be looked at in the next frame too.
  bool refresh(Shown& shown, const Moment& moment, play::Output& output);
  void showParts(Shown& shown, const Node& node, const WorldPosition& pivot, const mat3& axes, bool isNew);
  void emit(Shown& shown, const Appearance& appearance, vec3 offset, play::Output& output) const;
  void hideParts(Shown& shown);
  void hide(Shown& shown);
  const scene::ModelShelf& shelfOf(const Design& design);
  void serveErrands();

  scene::Loader loader_;
  voxel::Scene& scene_;
  Simulation& simulation_;
  int voxelsPerMetre_;
  std::vector<Shown> shown_;  ///< By slot.
  std::vector<uint32_t> active_;
  std::map<std::pair<int, int>, scene::ModelShelf> shelves_;
  std::map<std::shared_ptr<Errand>, Pending<bool>> errands_;
  game::Entity unseen_;
  bool isFirst_ = true;
  bool lacksModels_ = false;
  bool hasStirred_ = false;
};

}  // namespace aleph::runtime
