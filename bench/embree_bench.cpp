// The CPU tracer beside Embree 4, on the valley and on a forest at 2 cm: the same geometry, levels and rays, on one
// thread each.

#include "embree_scene.h"
#include "forest.h"
#include "measure.h"
#include "valley.h"

namespace aleph::bench {
namespace {

using voxel::kPacketRays;

constexpr ivec2 kSize{640, 360};
const vec3 kToSun = normalize(vec3(-0.7f, 0.55f, 0.45f));
constexpr float kShadowStepBack = 0.998f;  // Of a primary ray's length, so that both start the same shadow rays.

/// A depth for each pixel, 0 for none, and negative in shadow.
using Depths = std::vector<float>;

int pixelOf(ivec2 corner, int ray) { return (corner.y + ray / 4) * kSize.x + corner.x + ray % 4; }

void aimAtSun(const voxel::Packet& seen, voxel::Packet& toSun) {
  for (int axis = 0; axis < 3; ++axis) {
    for (int ray = 0; ray < kPacketRays; ++ray) {
      toSun.origin[axis][ray] =
          seen.origin[axis][ray] + seen.direction[axis][ray] * (seen.distance[ray] * kShadowStepBack);
    }
  }
  for (int ray = 0; ray < kPacketRays; ++ray)
    toSun.distance[ray] = seen.hit(ray) ? voxel::kFarthest : voxel::Packet::kIdle;
}

void traceOurs(const voxel::Scene& scene, const voxel::Shot& shot, bool shadows, Depths& depths) {
  std::array<voxel::Packet, voxel::kBundlePackets> toSun;
  for (voxel::Packet& packet : toSun) {
    for (int axis = 0; axis < 3; ++axis) packet.direction[axis].fill(kToSun[axis]);
    packet.found.fill(voxel::Packet::kNothing);
  }
  forEachBundle(scene, shot, [&](voxel::Bundle seen, ivec2 corner, auto) {
    if (shadows) {
      for (size_t index = 0; index < seen.size(); ++index) aimAtSun(seen[index], toSun[index]);
      findAny(scene, shot.detail(), std::span(toSun).first(seen.size()));
    }
    for (int index = 0; const voxel::Packet& packet : seen) {
      voxel::PerRay<float> found;
      for (int ray = 0; ray < kPacketRays; ++ray) {
        found[ray] = packet.distance[ray] * static_cast<float>(packet.hit(ray) * (1 - 2 * toSun[index].hit(ray)));
      }
      const ivec2 first = corner + voxel::placeInSquare(index++) * voxel::kPacketSide;
      for (int ray = 0; ray < kPacketRays; ray += 4) std::copy_n(&found[ray], 4, &depths[pixelOf(first, ray)]);
    }
  });
}

enum class Mode { SingleRays, Packets, CoherentPackets };

class Embree {
 public:
  Embree(RTCScene scene, Mode mode) : scene_(scene), mode_(mode) {
    rtcInitIntersectArguments(&nearest_);
    rtcInitOccludedArguments(&any_);
    if (mode == Mode::CoherentPackets) nearest_.flags = any_.flags = RTC_RAY_QUERY_FLAG_COHERENT;
  }

  void trace(const voxel::View& view, bool shadows, Depths& depths) {
    for (ivec2 corner(0); corner.y < kSize.y; corner.y += 4) {
      for (corner.x = 0; corner.x < kSize.x; corner.x += 4) {
        if (mode_ != Mode::SingleRays) tracePacket(view, corner, shadows, depths);
        for (int ray = 0; ray < kPacketRays && mode_ == Mode::SingleRays; ++ray) {
          depths[pixelOf(corner, ray)] =
              traceRay({view.eye, view.directionThrough(corner + ivec2(ray % 4, ray / 4))}, shadows);
        }
      }
    }
  }

 private:
  static RTCRay rayOf(vec3 from, vec3 along) {
    return {from.x, from.y, from.z, 0, along.x, along.y, along.z, 0, INFINITY, ~0u};
  }

  static void set(RTCRay16& rays, int ray, vec3 from, vec3 along) {
    std::tie(rays.org_x[ray], rays.org_y[ray], rays.org_z[ray]) = std::tuple(from.x, from.y, from.z);
    std::tie(rays.dir_x[ray], rays.dir_y[ray], rays.dir_z[ray]) = std::tuple(along.x, along.y, along.z);
    std::tie(rays.tnear[ray], rays.tfar[ray], rays.time[ray], rays.mask[ray], rays.flags[ray]) =
        std::tuple(0.0f, INFINITY, 0.0f, ~0u, 0u);
  }

  float traceRay(const voxel::Ray& ray, bool shadows) {
    RTCRayHit query{rayOf(ray.origin, ray.direction), {.geomID = RTC_INVALID_GEOMETRY_ID}};
    rtcIntersect1(scene_, &query, &nearest_);
    if (query.hit.geomID == RTC_INVALID_GEOMETRY_ID) return 0;
    RTCRay toSun = rayOf(ray.at(query.ray.tfar * kShadowStepBack), kToSun);
    if (shadows) rtcOccluded1(scene_, &toSun, &any_);
    return std::copysign(query.ray.tfar, toSun.tfar);
  }

  void tracePacket(const voxel::View& view, ivec2 corner, bool shadows, Depths& depths) {
    alignas(64) std::array<int, kPacketRays> valid;
    valid.fill(-1);
    RTCRayHit16 query;
    RTCRay16 toSun;
    for (int ray = 0; ray < kPacketRays; ++ray) {
      set(query.ray, ray, view.eye, view.directionThrough(corner + ivec2(ray % 4, ray / 4)));
      query.hit.geomID[ray] = RTC_INVALID_GEOMETRY_ID;
    }
    rtcIntersect16(valid.data(), scene_, &query, &nearest_);
    for (int ray = 0; ray < kPacketRays; ++ray) {
      valid[ray] = query.hit.geomID[ray] == RTC_INVALID_GEOMETRY_ID ? 0 : -1;
      const vec3 along(query.ray.dir_x[ray], query.ray.dir_y[ray], query.ray.dir_z[ray]);
      set(toSun, ray, view.eye + along * (query.ray.tfar[ray] * kShadowStepBack), kToSun);
    }
    if (shadows) rtcOccluded16(valid.data(), scene_, &toSun, &any_);
    for (int ray = 0; ray < kPacketRays; ++ray) {
      depths[pixelOf(corner, ray)] = valid[ray] == 0 ? 0 : std::copysign(query.ray.tfar[ray], toSun.tfar[ray]);
    }
  }

  RTCScene scene_;
  Mode mode_;
  RTCIntersectArguments nearest_;
  RTCOccludedArguments any_;
};

void compare(std::string_view name, const voxel::Scene& scene, const voxel::View& view) {
  const voxel::Shot shot{.view = view};
  const EmbreeScene peer(scene, shot.detail());
  Depths ours(static_cast<size_t>(kSize.x) * kSize.y);
  Depths theirs = ours;
  printHeading(fmt::format("{}, 640 x 360", name), "Embree 4");
  for (const bool shadows : {true, false}) {
    double ourBest = INFINITY;
    double theirBest = INFINITY;
    for (int round = 0; round < 15; ++round) {
      Embree embree(peer.handle(), static_cast<Mode>(round % 3));
      ourBest = std::min(ourBest, bestOf(1, [&] { traceOurs(scene, shot, shadows, ours); }));
      theirBest = std::min(theirBest, bestOf(1, [&] { embree.trace(shot.view, shadows, theirs); }));
    }
    printCost(shadows ? "with sun shadows" : "primary rays", ourBest, theirBest, "ms");
  }
  printCost("memory of the levels in use", peer.ourBytes() / 1e6, peer.bytes() / 1e6, "MB");
  double agreeing = 0;
  for (size_t pixel = 0; pixel < ours.size(); ++pixel)
    agreeing += std::abs(ours[pixel] - theirs[pixel]) <= 1e-3f ? 1 : 0;
  fmt::print("  {:<46}{:>12.3f} %\n", "hit distances within 1 mm", 100 * agreeing / static_cast<double>(ours.size()));
}

void printSize(const voxel::Scene& scene) {
  double instances = 0, placedVoxels = 0, storedVoxels = 0, bytes = 0;
  for (const auto& set : scene.sets) {
    instances += static_cast<double>(set->placements().size());
    for (const auto& placement : set->placements()) placedVoxels += set->modelOf(placement).levels()[0].voxelCount;
    for (const auto& model : set->models()) {
      storedVoxels += model->levels()[0].voxelCount;
      bytes += 4.0 * model->levels()[0].wordCount;
    }
  }
  fmt::print("\n{} instances, {:.2f} billion instanced voxels, {:.2f} bytes a stored voxel before the coarser levels\n",
             instances, placedVoxels / 1e9, bytes / storedVoxels);
}

}  // namespace
}  // namespace aleph::bench

int main() {
  using namespace aleph::bench;
  Valley valley;
  for (const Camera& camera : std::span(kCameras).first(3))
    compare(camera.name, valley.scene(), valley.visit(camera, kSize));
  printSize(valley.scene());
  const Forest forest(valley.jobs());
  compare("1,200 plants, at eye height", forest.scene(), forest.atEyeHeight(kSize));
  compare("1,200 plants, from above", forest.scene(), forest.fromAbove(kSize));
  printSize(forest.scene());
}
