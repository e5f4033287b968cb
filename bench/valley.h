#pragma once

#include <thread>

#include "scene/voxel_land.h"
#include "views.h"
#include "voxel/packet.h"
#include "voxel/picture.h"

namespace aleph::bench {

/// The valley's voxel scene, without a GPU.
class Valley {
 public:
  explicit Valley(const scene::VoxelLandSettings& settings = {.coarseFirst = false})
      : land_(loader(), scene_, layout_, settings) {}

  /// Waits until all that a camera sees is there.
  voxel::Pinhole visit(const Pose& pose, ivec2 size) {
    const land::Point eye = land::Point::under(pose.eye);
    const float pixelAngle = 2 * std::tan(kFieldOfView / 2) / static_cast<float>(size.y);
    const float aboveGround = static_cast<float>(pose.eye.y.approximately()) - layout_.spotAt(eye).height;
    scene_.setOrigin(eye.snapped(256).at(0));
    do {
      streamer_.adopt(100);
      land_.update({eye, aboveGround, eye, pixelAngle});
      streamer_.schedule();
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    } while (!land_.isWhole());
    const vec3 position = pose.eye - scene_.origin();
    return voxel::Pinhole::lookingAt(position, position + pose.look.forward(), kFieldOfView, size);
  }

  const voxel::Scene& scene() const { return scene_; }
  voxel::Scene& scene() { return scene_; }
  scene::Loader loader() {
    return {streamer_, cache_, load_, [](auto) { return true; }};
  }
  const scenery::Layout& layout() const { return layout_; }
  JobPool& jobs() { return jobs_; }

 private:
  static constexpr float kFieldOfView = radians(55);

  scenery::Layout layout_ = defaultLayout();
  JobPool jobs_{static_cast<int>(std::thread::hardware_concurrency())};
  Streamer streamer_{jobs_};
  DiskCache cache_{nullptr};
  LoadTracker load_;
  voxel::Scene scene_;
  scene::VoxelLand land_;
};

/// Traces a view's primary rays on this thread, and gives each tile's bundle to `take` with its first pixel and its
/// list.
void forEachBundle(const voxel::Scene& scene, const voxel::Shot& shot, const auto& take) {
  voxel::TileLists tiles;
  tiles.build(scene, shot.view);
  std::array<voxel::Packet, voxel::kBundlePackets> packets;
  for (int tile = 0; tile < tiles.tiles().x * tiles.tiles().y; ++tile) {
    const ivec2 corner = ivec2(tile % tiles.tiles().x, tile / tiles.tiles().x) * voxel::kTileSide;
    const int rows = (std::min(shot.view.size.y - corner.y, voxel::kTileSide) - 1) / voxel::kPacketSide + 1;
    const voxel::Bundle bundle(packets.data(), rows * voxel::kPacketSide);
    aimFromEye(shot.view, corner, bundle);
    findNearest(scene, shot.detail(), voxel::Glass::Stops, tiles.of(tile), bundle);
    take(bundle, corner, tiles.of(tile));
  }
}

}  // namespace aleph::bench
