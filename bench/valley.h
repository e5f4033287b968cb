#pragma once

#include <fmt/format.h>

#include <thread>

#include "scene/voxel_land.h"
#include "voxel/packet.h"
#include "voxel/picture.h"

namespace aleph::bench {

/// A fixed camera, placed by the village of the default seed.
struct Camera {
  std::string_view name;
  vec3 from;  ///< Metres toward the river, above the ground, and aside.
  Look look;  ///< Yaw 0 looks away from the river.
  std::string_view options;
};

inline constexpr Camera kCameras[] = {
    {"village from above", {60, 24, 20}, {20, -20}},   {"lane", {22, 1.7f, 0}, {0, 0}},
    {"inside the forest", {-105, 1.7f, 10}, {150, 3}}, {"horizon", {0, 18, 0}, {60, -4}},
    {"night", {22, 6, 0}, {10, -10}, "&time=night"},
};

/// The valley's voxel scene, without a GPU.
class Valley {
 public:
  explicit Valley(const scene::VoxelLandSettings& settings = {.coarseFirst = false})
      : land_({streamer_, cache_, load_, [](const scene::Models&) { return true; }}, layout_, settings) {}

  WorldPosition eyeOf(const Camera& camera) const {
    const vec2 toRiver = village_->toRiver;
    const land::Point place =
        village_->centre + (toRiver * camera.from.x + vec2(-toRiver.y, toRiver.x) * camera.from.z);
    return place.at(layout_.spotAt(place).height + camera.from.y);
  }

  Look lookOf(const Camera& camera) const {
    return camera.look.turned({degrees(std::atan2(-village_->toRiver.x, village_->toRiver.y)), 0});
  }

  std::string linkOf(const Camera& camera) const {
    const auto [x, y, z] = eyeOf(camera);
    return fmt::format("world=valley&camera=fly&at={},{},{}&look={}{}", formatCoordinate(x), formatCoordinate(y),
                       formatCoordinate(z), formatLook(lookOf(camera)), camera.options);
  }

  /// Waits until all that a camera sees is there.
  voxel::View visit(const Camera& camera, ivec2 size) {
    const land::Point eye = land::Point::under(eyeOf(camera));
    const float pixelAngle = 2 * std::tan(kFieldOfView / 2) / static_cast<float>(size.y);
    do {
      streamer_.adopt(100);
      land_.update({eye, camera.from.y, eye, pixelAngle});
      streamer_.schedule();
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    } while (!land_.isWhole());
    const vec3 position = eyeOf(camera) - land_.origin().at(0);
    return voxel::View::lookingAt(position, position + lookOf(camera).forward(), kFieldOfView, size);
  }

  const voxel::Scene& scene() const { return land_.scene(); }
  const scenery::Layout& layout() const { return layout_; }
  const scenery::Village& village() const { return *village_; }
  JobPool& jobs() { return jobs_; }

 private:
  static constexpr float kFieldOfView = radians(55);

  scenery::Layout layout_{land::Land("aleph"), 3};
  std::shared_ptr<const scenery::Village> village_ = layout_.villageNearest({});
  JobPool jobs_{static_cast<int>(std::thread::hardware_concurrency())};
  Streamer streamer_{jobs_};
  DiskCache cache_{nullptr};
  LoadTracker load_;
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
