#include "voxel/magica/materials.h"

#include <optional>

#include "core/text.h"

namespace aleph::voxel::magica {
namespace {

constexpr float kEditorRoughness = 0.1f;
constexpr float kCloudClearness = 0.35f;  // Clouds are drawn as frosted glass.
constexpr float kGlowAtLowestPower = 2;   // Each of the editor's four steps of power doubles it.

/// What both kinds of chunk say, from 0 to 1.
struct Finish {
  float roughness = 1;
  float metal = 0;
  float glass = 0;
  float emission = 0;
  float power = 0;
};

uint8_t toByte(float share) { return share > 0 ? static_cast<uint8_t>(std::min(share, 1.0f) * 255 + 0.5f) : 0; }

void apply(const Finish& finish, int id, Palette& palette) {
  if (id < 0 || id > 255) return;  // The editor also writes a material 256, which no voxel can have.
  Material& material = palette[id];
  material.roughness = toByte(finish.roughness);
  material.metal = toByte(finish.metal);
  material.clearness = toByte(finish.glass);
  material.substance = material.clearness > 0 ? Substance::Glass : Substance::Solid;
  const int doublings = (toByte(finish.power) * 4 + 127) / 255;
  material.emission = toByte(std::sqrt(finish.emission * kGlowAtLowestPower * (1 << doublings) / kBrightestGlow));
}

}  // namespace

// A 6 × 6 × 6 colour cube without black, then ramps of red, green, blue and grey in the steps that the cube lacks.
Palette defaultPalette() {
  const auto colour = [](int red, int green, int blue) {
    return Material{.colour = {static_cast<uint8_t>(red), static_cast<uint8_t>(green), static_cast<uint8_t>(blue)}};
  };
  Palette palette(1);
  for (int index = 215; index > 0; --index) {
    palette.push_back(colour(index / 36 * 0x33, index / 6 % 6 * 0x33, index % 6 * 0x33));
  }
  for (const ivec3 ramp : {ivec3(0x11, 0, 0), ivec3(0, 0x11, 0), ivec3(0, 0, 0x11), ivec3(0x11)}) {
    for (int step = 14; step > 0; --step) {
      if (step % 3 != 0) palette.push_back(colour(ramp.r * step, ramp.g * step, ramp.b * step));
    }
  }
  return palette;
}

void readColours(Cursor chunk, Palette& palette) {
  // Index i is entry i - 1, and the last entry wraps round to index 0. Some programs leave that one out.
  for (size_t index = 1; index < 256 || (index == 256 && chunk.left() >= 4); ++index) {
    palette[index % 256].colour = chunk.next<std::array<uint8_t, 3>>();
    chunk.take(1);
  }
}

void readMaterial(Cursor chunk, Palette& palette) {
  const int id = chunk.next();
  const Dictionary properties = chunk.dictionary();
  // Versions of the editor name the same slider differently.
  const auto firstOf = [&](std::initializer_list<std::string_view> keys, float otherwise = 0) {
    for (const std::string_view key : keys) {
      if (const auto number = parseNumber(lookUp(properties, key))) return static_cast<float>(*number);
    }
    return otherwise;
  };
  // The editor keeps the sliders of the other types too, but they have no effect.
  const std::string_view type = lookUp(properties, "_type");
  const bool blend = type == "_blend";
  Finish finish;
  if (type == "_metal" || type == "_glass" || blend) finish.roughness = firstOf({"_rough"}, kEditorRoughness);
  if (type == "_metal") finish.metal = firstOf({"_metal", "_weight"});
  if (type == "_glass") finish.glass = firstOf({"_trans", "_alpha", "_weight"});
  if (type == "_media") finish.glass = kCloudClearness;
  if (type == "_emit") {
    finish.emission = firstOf({"_emit", "_weight"});
    finish.power = firstOf({"_flux"}) / 4;
  }
  if (blend) {
    finish.metal = firstOf({"_metal"});
    finish.glass = firstOf({"_trans", "_alpha"});
  }
  apply(finish, id, palette);
}

void readOldMaterial(Cursor chunk, Palette& palette) {
  enum Type { Diffuse, Metal, Glass, Emissive };
  enum Property { Roughness = 1, Power = 5, Count = 7 };
  const int id = chunk.next();
  const int type = chunk.next();
  const auto weight = chunk.next<float>();
  const auto present = chunk.next<uint32_t>();
  std::array<std::optional<float>, Count> properties;
  for (int property = 0; property < Count; ++property) {
    if ((present >> property & 1) != 0) properties[property] = chunk.next<float>();
  }
  Finish finish;
  if (type == Metal || type == Glass) finish.roughness = properties[Roughness].value_or(kEditorRoughness);
  if (type == Metal) finish.metal = weight;
  if (type == Glass) finish.glass = weight;
  if (type == Emissive) finish.emission = weight;
  finish.power = properties[Power].value_or(0);
  apply(finish, id, palette);
}

}  // namespace aleph::voxel::magica
