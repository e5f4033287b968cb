#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "voxel/bricks.h"

namespace aleph::voxel {

enum class Substance : uint8_t {
  Solid,
  Foliage,  ///< Light from behind shines through it.
  Glass,    ///< Shows what is behind it, and casts no shadow.
  Water,    ///< Glass that ripples, and darkens with depth.
};

/// What something is made of, for those who ask and not for its look.
enum class Stuff : uint8_t {
  Air,
  Plain,  ///< Only a colour, as in an imported model.
  Water,
  Turf,
  Soil,
  Sand,
  Gravel,
  Rock,
  Snow,
  Leaves,
  Bark,
  Wood,
  Rubble,
  Brick,
  Plaster,
  Roofing,
  Glass,
  Metal,
};

/// Whether a walker passes. A bough that is too thin to have wood under its bark bends aside.
inline bool givesWay(Stuff stuff) { return stuff == Stuff::Water || stuff == Stuff::Leaves || stuff == Stuff::Bark; }

/// Three words, which voxel_surface.wgsl reads as they are. Shares run from 0 to 255.
struct alignas(4) Material {
  std::array<uint8_t, 3> colour{};  ///< sRGB.
  uint8_t emission = 0;             ///< See `kBrightestGlow`.
  uint8_t roughness = 255;
  uint8_t metal = 0;
  /// The share of light that passes through it; for water, through a metre. For what is `Solid`, how far wind ripples
  /// it.
  uint8_t clearness = 0;
  Substance substance = Substance::Solid;
  uint8_t grain = 0;       ///< How much the brightness differs from voxel to voxel.
  uint8_t smoothness = 0;  ///< How far the model's relief replaces the normals of faces that are seen from close by.
  Stuff stuff = Stuff::Plain;

  bool isSeeThrough() const { return substance >= Substance::Glass; }
  bool operator==(const Material&) const = default;
};

/// The renderers' quartic, which is within a level of the sRGB curve.
inline vec3 linearOf(std::array<uint8_t, 3> colour) {
  const vec3 srgb = vec3(colour[0], colour[1], colour[2]) / 255.0f;
  return srgb * (srgb * (srgb * (srgb * -0.2067f + 0.7345f) + 0.4156f) + 0.0566f);
}

/// By `MaterialIndex`, so entry 0 is never shown. It must be long enough for the models that it is used with.
using Palette = std::vector<Material>;

/// The reflections of rougher materials are not worth a ray.
inline constexpr uint32_t kRoughestMirror = 128;

/// A material gives off its colour times this, times the square of its emission, which keeps faint glows apart.
inline constexpr float kBrightestGlow = 32;

}  // namespace aleph::voxel
