#include "embree/tracing.h"

#include <hwy/base.h>

#if HWY_ARCH_X86
#include <pmmintrin.h>
#endif

#include "embree/scene.h"
#include "valley.h"

namespace aleph::bench {
namespace {

using voxel::kPacketRays;
using voxel::kPacketSide;
using voxel::placeInSquare;

const vec3 kToSun = normalize(vec3(-0.7f, 0.55f, 0.45f));
constexpr float kShadowStepBack = 0.998f;  // Of a primary ray's length, so that both start the same shadow rays.

int indexOf(const voxel::Pinhole& view, ivec2 pixel) { return pixel.y * view.size.x + pixel.x; }

void aimAtSun(const voxel::Packet& seen, voxel::Packet& toSun) {
  for (int axis = 0; axis < 3; ++axis) {
    for (int ray = 0; ray < kPacketRays; ++ray) {
      toSun.origin[axis][ray] =
          seen.origin[axis][ray] + seen.direction[axis][ray] * (seen.distance[ray] * kShadowStepBack);
    }
  }
  for (int ray = 0; ray < kPacketRays; ++ray) {
    toSun.distance[ray] = seen.hit(ray) ? voxel::kFarthest : voxel::Packet::kIdle;
  }
}

/// While it lives, this thread takes denormal numbers for zero, as Embree's manual advises.
#if HWY_ARCH_X86
class FlushToZero {
 public:
  FlushToZero() { _mm_setcsr(before_ | _MM_FLUSH_ZERO_ON | _MM_DENORMALS_ZERO_ON); }
  ~FlushToZero() { _mm_setcsr(before_); }
  FlushToZero(const FlushToZero&) = delete;
  FlushToZero& operator=(const FlushToZero&) = delete;

 private:
  unsigned before_ = _mm_getcsr();
};
#else
class FlushToZero {};
#endif

void set(auto& rays, int ray, vec3 from, vec3 along, unsigned mask) {
  std::tie(rays.org_x[ray], rays.org_y[ray], rays.org_z[ray]) = std::tuple(from.x, from.y, from.z);
  std::tie(rays.dir_x[ray], rays.dir_y[ray], rays.dir_z[ray]) = std::tuple(along.x, along.y, along.z);
  std::tie(rays.tnear[ray], rays.tfar[ray], rays.time[ray], rays.mask[ray], rays.flags[ray]) =
      std::tuple(0.0f, INFINITY, 0.0f, mask, 0u);
}

class EmbreeTracer {
 public:
  EmbreeTracer(RTCScene scene, RTCRayQueryFlags flags, const voxel::Pinhole& view, Rays rays, Depths& depths)
      : scene_(scene), view_(view), shadows_(rays == Rays::WithShadows), depths_(depths) {
    rtcInitIntersectArguments(&nearest_);
    rtcInitOccludedArguments(&any_);
    nearest_.flags = any_.flags = flags;
  }

  /// Of 4 × 4 pixels.
  void traceSquare(ivec2 corner, int packetRays) {
    for (int ray = 0; ray < kPacketRays; ray += packetRays) {
      const ivec2 first = corner + placeInSquare(ray);
      if (packetRays == 1) traceRay(first);
      if (packetRays == 8) tracePacket<RTCRayHit8>(first, rtcIntersect8, rtcOccluded8);
      if (packetRays == 16) tracePacket<RTCRayHit16>(first, rtcIntersect16, rtcOccluded16);
    }
  }

 private:
  static constexpr unsigned kEyeMask = kOpaqueMask | kWaterMask;

  static RTCRay rayOf(vec3 from, vec3 along, unsigned mask) {
    return {from.x, from.y, from.z, 0, along.x, along.y, along.z, 0, INFINITY, mask};
  }

  // Embree marks an occluded ray by a negative `tfar`, here and below.
  void traceRay(ivec2 pixel) {
    const voxel::Ray ray{view_.eye, view_.directionThrough(pixel)};
    RTCRayHit query{rayOf(ray.origin, ray.direction, kEyeMask), {.geomID = RTC_INVALID_GEOMETRY_ID}};
    rtcIntersect1(scene_, &query, &nearest_);
    float& depth = depths_[indexOf(view_, pixel)];
    depth = query.hit.geomID == RTC_INVALID_GEOMETRY_ID ? 0 : query.ray.tfar;
    if (!shadows_ || depth == 0) return;
    RTCRay toSun = rayOf(ray.at(depth * kShadowStepBack), kToSun, kOpaqueMask);
    rtcOccluded1(scene_, &toSun, &any_);
    depth = std::copysign(depth, toSun.tfar);
  }

  template <typename RayHits>
  void tracePacket(ivec2 corner, const auto& intersect, const auto& occluded) {
    constexpr int kRays = sizeof(RayHits::ray.tfar) / sizeof(float);
    alignas(64) std::array<int, kRays> valid;
    valid.fill(-1);
    RayHits query;
    for (int ray = 0; ray < kRays; ++ray) {
      set(query.ray, ray, view_.eye, view_.directionThrough(corner + placeInSquare(ray)), kEyeMask);
      query.hit.geomID[ray] = RTC_INVALID_GEOMETRY_ID;
    }
    intersect(valid.data(), scene_, &query, &nearest_);
    std::array<float, kRays> found;
    for (int ray = 0; ray < kRays; ++ray) {
      valid[ray] = query.hit.geomID[ray] == RTC_INVALID_GEOMETRY_ID ? 0 : -1;
      found[ray] = valid[ray] == 0 ? 0 : query.ray.tfar[ray];
    }
    if (shadows_) {
      decltype(query.ray) toSun;
      for (int ray = 0; ray < kRays; ++ray) {
        const vec3 along(query.ray.dir_x[ray], query.ray.dir_y[ray], query.ray.dir_z[ray]);
        set(toSun, ray, view_.eye + along * (found[ray] * kShadowStepBack), kToSun, kOpaqueMask);
      }
      occluded(valid.data(), scene_, &toSun, &any_);
      for (int ray = 0; ray < kRays; ++ray) found[ray] = std::copysign(found[ray], toSun.tfar[ray]);
    }
    for (int ray = 0; ray < kRays; ray += kPacketSide) {
      std::copy_n(&found[ray], kPacketSide, &depths_[indexOf(view_, corner + placeInSquare(ray))]);
    }
  }

  RTCScene scene_;
  voxel::Pinhole view_;
  bool shadows_;
  Depths& depths_;
  RTCIntersectArguments nearest_;
  RTCOccludedArguments any_;
};

unsigned maskOf(const voxel::Cast& cast) { return kOpaqueMask | (cast.glass == voxel::Glass::Stops ? kWaterMask : 0); }

bool castSingly(RTCScene scene, const voxel::Cast& cast) {
  const auto [origin, direction] = cast.ray;
  RTCRayHit query{
      {origin.x, origin.y, origin.z, 0, direction.x, direction.y, direction.z, 0, cast.reach, maskOf(cast)}};
  query.hit.geomID = RTC_INVALID_GEOMETRY_ID;
  cast.search == voxel::Search::Any ? rtcOccluded1(scene, &query.ray) : rtcIntersect1(scene, &query);
  return query.ray.tfar < cast.reach;
}

template <typename RayHits>
void castPacket(RTCScene scene, auto intersect, RTCIntersectArguments& arguments, const voxel::Cast* casts,
                char* hits) {
  RayHits query;
  constexpr int kRays = sizeof(RayHits::ray.tfar) / sizeof(float);
  alignas(64) std::array<int, kRays> valid;
  valid.fill(-1);
  for (int lane = 0; lane < kRays; ++lane) {
    set(query.ray, lane, casts[lane].ray.origin, casts[lane].ray.direction, maskOf(casts[lane]));
    query.hit.geomID[lane] = RTC_INVALID_GEOMETRY_ID;
  }
  intersect(valid.data(), scene, &query, &arguments);
  for (int lane = 0; lane < kRays; ++lane) hits[lane] = query.ray.tfar[lane] < casts[lane].reach ? 1 : 0;
}

}  // namespace

void castOurs(const voxel::Scene& scene, const voxel::Detail& detail, std::span<const voxel::Cast> casts,
              std::span<char> hits) {
  voxel::Packet packet;
  for (size_t next = 0; next < casts.size();) {
    const voxel::Cast& first = casts[next];
    const int count = first.isInPacket ? kPacketRays : 1;
    for (int lane = 0; lane < count; ++lane) packet.set(lane, casts[next + lane].ray, casts[next + lane].reach);
    first.isInPacket ? findNearest(scene, detail, first.glass, {&packet, 1})
                     : void(findAlone(scene, detail, first.search, first.glass, packet));
    for (int lane = 0; lane < count; ++lane) hits[next++] = packet.hit(lane) ? 1 : 0;
    if (first.isInPacket) packet.distance.fill(voxel::Packet::kIdle);
  }
}

void castEmbree(RTCScene scene, const EmbreeQuery& query, std::span<const voxel::Cast> casts, std::span<char> hits) {
  [[maybe_unused]] const FlushToZero flush;
  RTCIntersectArguments arguments;
  rtcInitIntersectArguments(&arguments);
  arguments.flags = query.flags;
  for (size_t next = 0; next < casts.size();) {
    const int count = casts[next].isInPacket ? query.packetRays : 1;
    if (count == 1) hits[next] = castSingly(scene, casts[next]) ? 1 : 0;
    if (count == 8) castPacket<RTCRayHit8>(scene, rtcIntersect8, arguments, &casts[next], &hits[next]);
    if (count == 16) castPacket<RTCRayHit16>(scene, rtcIntersect16, arguments, &casts[next], &hits[next]);
    next += count;
  }
}

void traceOurs(const voxel::Scene& scene, const voxel::Shot& shot, Rays rays, Depths& depths) {
  std::array<voxel::Packet, voxel::kBundlePackets> toSun;
  for (voxel::Packet& packet : toSun) {
    for (int axis = 0; axis < 3; ++axis) packet.direction[axis].fill(kToSun[axis]);
    packet.found.fill(voxel::Packet::kNothing);
  }
  forEachBundle(scene, shot, [&](voxel::Bundle seen, ivec2 corner, auto) {
    if (rays == Rays::WithShadows) {
      for (size_t index = 0; index < seen.size(); ++index) aimAtSun(seen[index], toSun[index]);
      findAny(scene, shot.detail(), std::span(toSun).first(seen.size()));
    }
    for (int index = 0; const voxel::Packet& packet : seen) {
      voxel::PerRay<float> found;
      for (int ray = 0; ray < kPacketRays; ++ray) {
        found[ray] = packet.distance[ray] * static_cast<float>(packet.hit(ray) * (1 - 2 * toSun[index].hit(ray)));
      }
      const ivec2 first = corner + placeInSquare(index++) * kPacketSide;
      for (int ray = 0; ray < kPacketRays; ray += kPacketSide) {
        std::copy_n(&found[ray], kPacketSide, &depths[indexOf(shot.view, first + placeInSquare(ray))]);
      }
    }
  });
}

// Tile by tile, as ours goes, which is kinder to the caches than row by row.
void traceEmbree(RTCScene scene, const EmbreeQuery& query, const voxel::Pinhole& view, Rays rays, Depths& depths) {
  [[maybe_unused]] const FlushToZero flushing;
  EmbreeTracer tracer(scene, query.flags, view, rays, depths);
  for (ivec2 tile(0); tile.y < view.size.y; tile.y += voxel::kTileSide) {
    for (tile.x = 0; tile.x < view.size.x; tile.x += voxel::kTileSide) {
      for (int square = 0; square < voxel::kBundlePackets; ++square) {
        const ivec2 corner = tile + placeInSquare(square) * kPacketSide;
        if (corner.x < view.size.x && corner.y < view.size.y) tracer.traceSquare(corner, query.packetRays);
      }
    }
  }
}

}  // namespace aleph::bench
