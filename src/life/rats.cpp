#include "life/rats.h"

#include <algorithm>
#include <utility>

namespace aleph::life {

void Rats::settle(game::Step& step, const std::optional<game::Position>& village) {
  village_ = village;
  start_ = colony_ = std::nullopt;
  for (const Shown& rat : std::exchange(shown_, {})) step.remove(rat.entity);
  if (!village) return;
  step.inBackground([this, scenery = step.scenery(), centre = *village, count = count_] {
    return [this, centre, colony = RatColony(*scenery, centre, count)](game::Step& later) {
      if (village_ != centre || colony_) return;
      start_ = colony_ = colony;
      while (std::ssize(shown_) < count_) shown_.push_back({later.add({}, {centre}, game::Body::Soft)});
    };
  });
}

void Rats::update(game::Step& step) {
  constexpr float kGirth = 0.14f;       // Metres.
  constexpr float kReturnSpeed = 0.8f;  // Metres a second.
  constexpr int kCoats = 4;
  if (count_ == 0) return;
  if (const auto village = step.scenery()->villageAt(step.camera().focus); village != village_) settle(step, village);
  if (step.seconds() < std::exchange(clock_, step.seconds())) {
    colony_ = start_;
    for (Shown& rat : shown_) rat.detour = {};
  }
  if (!colony_ || !village_) return;
  colony_->advance(step.delta());
  const game::Position centre = village_->atHeight(0);
  for (int index = 0; const Rat& rat : colony_->rats()) {
    Shown& shown = shown_[index++];
    shown.detour = shown.detour * std::max(1 - kReturnSpeed * step.delta() / (length(shown.detour) + 1e-6f), 0.0f);
    if (step.strokeCount() > 0) shown.detour += step.wayRoundStrokes(centre + (rat.position + shown.detour), kGirth);
    step.move(shown.entity, {centre + (rat.position + shown.detour), game::Rotation::facing(rat.forward)});
    if (std::exchange(shown.frame, rat.frame) != rat.frame)
      step.change(shown.entity, game::Generated{"rat", index % kCoats, rat.frame});
  }
}

}  // namespace aleph::life
