#pragma once

#include <embree4/rtcore.h>

#include "voxel/ray_caster.h"
#include "voxel/shot.h"

// The same rays through either tracer, on the calling thread.
namespace aleph::bench {

/// A depth for each pixel: 0 for none, and negative in shadow.
using Depths = std::vector<float>;

enum class Rays { Primary, WithShadows };

/// One way to hand rays to Embree.
struct EmbreeQuery {
  std::string_view name;
  int packetRays = 1;
  RTCRayQueryFlags flags = RTC_RAY_QUERY_FLAG_INCOHERENT;
};

inline constexpr EmbreeQuery kEmbreeQueries[] = {
    {"single rays"},
    {"packets of 8", 8},
    {"packets of 16", 16},
    {"coherent packets of 8", 8, RTC_RAY_QUERY_FLAG_COHERENT},
    {"coherent packets of 16", 16, RTC_RAY_QUERY_FLAG_COHERENT},
};

/// The sides of the view are multiples of 4.
void traceOurs(const voxel::Scene& scene, const voxel::Shot& shot, Rays rays, Depths& depths);
void traceEmbree(RTCScene scene, const EmbreeQuery& query, const voxel::Pinhole& view, Rays rays, Depths& depths);

/// Each says of every cast whether it hits. `query` is for those that came in packets; Embree takes the rest singly.
void castOurs(const voxel::Scene& scene, const voxel::Detail& detail, std::span<const voxel::Cast> casts,
              std::span<char> hits);
void castEmbree(RTCScene scene, const EmbreeQuery& query, std::span<const voxel::Cast> casts, std::span<char> hits);

}  // namespace aleph::bench
