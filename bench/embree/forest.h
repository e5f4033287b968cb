#pragma once

#include "core/hash.h"
#include "core/jobs.h"
#include "scene/ground/chunk.h"
#include "scenery/drawing/maths.h"
#include "voxel/pinhole.h"
#include "voxel/scene.h"

namespace aleph::bench {

/// 1,200 overlapping plants at 2 cm, at any yaw, on 133 m of the land at 4 cm.
class Forest {
 public:
  explicit Forest(JobPool& jobs) {
    for (const scene::Chunk& chunk : ground(jobs))
      scene_.add(chunk.instance, WorldPosition{} + (chunk.anchor - first_.corner().at(0)));
    for (const voxel::Instance& plant : plants(jobs)) scene_.add(plant);
  }

  const voxel::Scene& scene() const { return scene_; }

  voxel::Pinhole atEyeHeight(ivec2 size) const { return view({30, 1.7f, 34}, {90, 2, 84}, size); }
  voxel::Pinhole fromAbove(ivec2 size) const { return view({18, 48, 18}, {56, 0, 56}, size); }

 private:
  static constexpr int kPlants = 1200;
  static constexpr int kVoxelsPerMetre = 50;
  static constexpr int kChunksAcross = 13;
  static constexpr int kGroundCentimetres = 4;
  static constexpr scenery::Season kSeason = scenery::Season::Summer;

  vec3 aboveGround(vec3 point) const {
    return point + vec3(0, layout_.spotAt(first_.corner() + scenery::inPlan(point)).height, 0);
  }

  voxel::Pinhole view(vec3 eye, vec3 target, ivec2 size) const {
    return voxel::Pinhole::lookingAt(aboveGround(eye), aboveGround(target), radians(55), size);
  }

  std::vector<aleph::scene::Chunk> ground(JobPool& jobs) const {
    std::vector<aleph::scene::Chunk> chunks(kChunksAcross * kChunksAcross);
    jobs.parallelFor(kChunksAcross * kChunksAcross, [&](int index) {
      const ivec2 step(index % kChunksAcross, index / kChunksAcross);
      chunks[index] =
          aleph::scene::makeChunk({layout_, kSeason}, {first_.voxelCentimetres, first_.x + step.x, first_.z + step.y});
    });
    return chunks;
  }

  std::vector<voxel::Instance> plants(JobPool& jobs) const {
    using enum scenery::Kind;
    constexpr std::array kKinds{Oak, Birch, Spruce, Bush, Bramble, Fern};
    std::array<voxel::Instance, kKinds.size()> nursery;
    jobs.parallelFor(nursery.size(), [&](int index) {
      const scenery::Specimen specimen{kKinds[index]};
      nursery[index] = {.model = std::make_shared<voxel::Model>(generate(specimen, kVoxelsPerMetre, kSeason).value()),
                        .palette = std::make_shared<voxel::Palette>(paletteOf(specimen, kSeason)),
                        .voxelSize = 1.0f / kVoxelsPerMetre};
    });
    Random random(1);
    const float side = kChunksAcross * first_.side();
    std::vector<voxel::Instance> planted(kPlants);
    for (voxel::Instance& plant : planted) {
      plant = nursery[random.below(nursery.size())];
      plant.position = aboveGround({random.between(0, side), 0, random.between(0, side)});
      plant.axes = voxel::turned(random.between(0, 2 * kPi));
    }
    return planted;
  }

  scenery::Layout layout_{land::Land("aleph"), 1};
  aleph::scene::ChunkCoord first_ =
      aleph::scene::ChunkCoord::under(layout_.riverVillageNearest({})->centre + vec2(150), kGroundCentimetres);
  voxel::Scene scene_;
};

}  // namespace aleph::bench
