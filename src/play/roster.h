#pragma once

#include <unordered_map>
#include <utility>

#include "voxel/scene.h"

namespace aleph::play {

/// Entities that a behaviour names anew in each step. One that is not named leaves the scene.
class Roster {
 public:
  /// Under one key, only the model, the axes and the position may change.
  void show(voxel::Scene& scene, uint64_t key, const voxel::Instance& instance, const WorldPosition& position) {
    auto& [entity, isNamed] = members_[key];
    isNamed = true;
    if (!entity) return void(entity = scene.add(instance, position));
    scene.move(entity, position, instance.axes);
    scene.setModel(entity, instance.model);
  }

  void endStep(voxel::Scene& scene) {
    for (auto& [key, member] : members_) {
      if (!std::exchange(member.isNamed, false)) scene.remove(std::exchange(member.entity, {}));
    }
    std::erase_if(members_, [](const auto& entry) { return !entry.second.entity; });
  }

  size_t size() const { return members_.size(); }

 private:
  struct Member {
    voxel::EntityId entity;
    bool isNamed = false;
  };

  std::unordered_map<uint64_t, Member> members_;
};

}  // namespace aleph::play
