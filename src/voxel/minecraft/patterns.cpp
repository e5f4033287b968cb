#include "voxel/minecraft/patterns.h"

#include "core/hash.h"

namespace aleph::voxel::minecraft {
namespace {

using enum Pattern;

/// Three tones of a colour, so that many blocks fit in one palette.
struct Shade {
  int tone = 1;
  bool isOther = false;
};

constexpr Shade kJoint{1, true};

int drawAt(ivec3 cell, int count) { return static_cast<int>(hashOf(1, cell.x, cell.y, cell.z) % count); }
int fromMiddle(int along) { return std::abs(2 * along - 15) / 2; }
bool isOnRim(ivec3 cell) { return fromMiddle(cell.x) / 7 + fromMiddle(cell.y) / 7 + fromMiddle(cell.z) / 7 >= 2; }

/// No joint lies in a block's own face, which would then be all mortar.
Shade coursesAt(ivec3 cell, int height, int length) {
  const int course = cell.y / height;
  const ivec2 along = (ivec2(cell.x, cell.z) + 2 + course % 2 * length / 2) & 15;
  if (cell.y % height == 1 || along.x % length == 0 || along.y % length == 0) return kJoint;
  return {drawAt({along.x / length, ((cell.y + 15) & 15) / height, along.y / length}, 3)};
}

/// The cells of a Voronoi diagram that repeats.
Shade cobblesAt(ivec3 cell) {
  static const auto kShades = [] {
    std::array<Shade, 4096> shades;
    std::array<ivec3, 27> centres;
    for (int index = 0; ivec3& centre : centres) {
      centre = ivec3(index % 3, index / 3 % 3, index / 9) * 16 / 3;
      for (int axis = 0; axis < 3; ++axis) centre[axis] += drawAt({index, axis, 0}, 4);
      ++index;
    }
    for (int index = 0; Shade& shade : shades) {
      int nearest = 1000, second = 1000;
      for (const ivec3 centre : centres) {
        const ivec3 apart = ((ivec3(index & 15, index >> 4 & 15, index >> 8) - centre + 8) & 15) - 8;
        const int squared = apart.x * apart.x + apart.y * apart.y + apart.z * apart.z;
        second = std::min(second, std::max(nearest, squared));
        if (squared < nearest) nearest = squared, shade.tone = drawAt(centre, 3);
      }
      if (second - nearest < 3) shade = kJoint;
      ++index;
    }
    return shades;
  }();
  return kShades[cell.z << 8 | cell.y << 4 | cell.x];
}

Shade shadeAt(Pattern pattern, ivec3 cell) {
  const Shade mottled{(drawAt(cell >> ivec3(1, 0, 1), 3) + drawAt(cell >> 2, 4)) / 2};
  const int ring = std::max(fromMiddle(cell.x), fromMiddle(cell.z));
  switch (pattern) {
    case Planks: {
      // Boards lie level in a wall, and run east in a floor.
      const int across = cell.y % 8 == 7 && ring < 7 ? cell.z : cell.y;
      return across % 4 == 1
                 ? kJoint
                 : Shade{(drawAt({0, ((across + 2) & 15) / 4, 0}, 4) + drawAt({cell.x / 6, across, 0}, 3)) / 2};
    }
    case Log:
      return ring == 7 ? Shade{drawAt({cell.x, ((cell.y + 5 * cell.x + 3 * cell.z) & 15) / 6, cell.z}, 3)}
                       : Shade{ring % 2 * 2, true};
    case Bricks:
      return coursesAt(cell, 4, 8);
    case Ashlar:
      return coursesAt(cell, 8, 16);
    case Cobbles:
      return cobblesAt(cell);
    case Plate:
      return {isOnRim(cell) ? 0 : 1};
    case Stalks:
      return {ring % 2 == 0 ? 0 : drawAt({cell.x, 0, cell.z}, 3)};
    case Turf:
      return {mottled.tone, cell.y >= 14 - drawAt({cell.x, 0, cell.z}, 3)};
    case Ore:
      return {mottled.tone, drawAt(cell >> 1, 7) == 0};
    case Mottled:
    case Leaves:
      return mottled;
    default:
      return {};
  }
}

std::array<uint8_t, 3> scaled(uint32_t colour, int percent) {
  const auto channel = [&](int shift) {
    return static_cast<uint8_t>(std::min((colour >> shift & 255) * percent / 100, 255U));
  };
  return {channel(16), channel(8), channel(0)};
}

}  // namespace

std::optional<Material> materialAt(const Paint& paint, ivec3 cell) {
  constexpr std::array<uint32_t, 5> kSpines{0x8c2c28, 0x34507c, 0x3c6840, 0xb89848, 0x281c14};
  const auto [tone, isOther] = shadeAt(paint.pattern, cell);
  const bool isDarker = isOther && paint.other == 0;
  Material material{.colour = scaled(isOther && !isDarker ? paint.other : paint.colour, isDarker ? 72 : 92 + 8 * tone),
                    .emission = paint.emission,
                    .grain = static_cast<uint8_t>(paint.pattern == Smooth || paint.pattern == Plate ? 8 : 20),
                    .stuff = paint.stuff};
  if (paint.stuff == Stuff::Metal) material.roughness = 110, material.metal = 150;
  if (paint.pattern == Books && cell.y % 8 != 0 && cell.y % 8 != 7 && !isOnRim(cell)) {
    const ivec3 book((cell.x + cell.z) / 2, cell.y / 8, 0);
    material.colour = scaled(kSpines[cell.y % 8 > 4 + drawAt(book, 3) ? 4 : drawAt(book + 1, 4)], 100);
  }
  if (paint.pattern == Leaves) {
    if (drawAt(cell >> 1, 5) < 2 || drawAt(cell, 5) == 0) return std::nullopt;
    material.substance = Substance::Foliage;
    material.clearness = 60;
  }
  if (paint.pattern == Glass && !isOnRim(cell))
    return Material{.colour = material.colour,
                    .roughness = 10,
                    .clearness = 225,
                    .substance = Substance::Glass,
                    .stuff = paint.stuff};
  if (paint.pattern == Water)
    return Material{.colour = material.colour,
                    .roughness = 20,
                    .clearness = 150,
                    .substance = Substance::Water,
                    .stuff = paint.stuff};
  return material;
}

}  // namespace aleph::voxel::minecraft
