#pragma once

#include "play/behaviour.h"
#include "play/roster.h"
#include "scene/loader.h"
#include "scene/model_shelf.h"
#include "scenery/layout/haunts.h"

namespace aleph::valley {

/// Sheep, hens, ducks and rooks. Each follows its habit, and is off that path only by how far it has shied.
class Animals final : public play::Behaviour {
 public:
  Animals(const scene::Loader& loader, const scenery::Layout& layout);
  Animals(const Animals&) = delete;
  Animals& operator=(const Animals&) = delete;

  void update(play::Step& step) override;
  bool isWhole() const override { return poses_.isFull() && missing_ == 0; }
  bool isAnimated() const override { return isMoving_; }
  void addStats(Json& stats) const override { stats.set("animals", shown_.size()); }

 private:
  struct Fright {
    vec2 offset{};     ///< Metres off its habit's path.
    vec2 ahead{0, 1};  ///< The way that it last ran.
    float alarm = 0;   ///< From 0 to 1, how far it looks that way.
  };

  struct Flock {
    scenery::Haunt haunt;
    std::vector<Fright> frights;
  };

  /// `visitor` is from the haunt's centre, and from the animal's height.
  static scenery::Habit shy(const scenery::Haunt& haunt, scenery::Habit habit, vec3 visitor, const play::Step& step,
                            Fright& fright);
  void show(play::Step& step, Flock& flock);
  double staleness(StreamKey key) const;

  scene::ModelShelf poses_;
  std::vector<std::shared_ptr<const voxel::Palette>> coats_;
  std::map<StreamKey, std::vector<Flock>> flocks_;  ///< By region.
  play::Roster shown_;
  land::Point eye_;
  double clock_ = 0;
  int missing_ = 1;
  bool isMoving_ = false;
  std::shared_ptr<Stream> stream_;
};

}  // namespace aleph::valley
