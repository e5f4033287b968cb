// A bed of vegetables, in rows along X.

#include "scenery/plants/plant.h"

namespace aleph::scenery {
namespace {

constexpr vec2 kBedHalf{1.6_m, 1_m};
constexpr float kBedHeight = 14_cm;
constexpr float kPoleHeight = 1.8_m;
constexpr Ramp kSoil = kBark;
constexpr Ramp kPole = kBarkPatch;

enum class Vegetable { Cabbage, Leek, Bean, Pumpkin };

void addLeaves(Canvas& canvas, Random& random, vec3 foot, int count, Range rise, vec2 size, float shade) {
  for (int leaf = 0; leaf < count; ++leaf) {
    const vec3 way = heading(random.between(0, kTurn), rise.at(shareOf(leaf, count)));
    canvas.leaf({.base = foot,
                 .toTip = way * size.y,
                 .facing = kUp,
                 .width = size.x,
                 .outline = kOvalLeaf,
                 .blade = kLeaves.at(shade + drawWithin(random, 0.2f)),
                 .midrib = kLeaves.lightest()});
  }
}

void addPlant(Canvas& canvas, Random random, Vegetable vegetable, vec3 foot) {
  switch (vegetable) {
    case Vegetable::Cabbage:
      canvas.ball(foot + kUp * 9_cm, 10_cm, kLeaves.lightest());
      return addLeaves(canvas, random, foot, 10, {15_deg, 55_deg}, {20_cm, 24_cm}, 0.55f);
    case Vegetable::Leek:
      return addLeaves(canvas, random, foot, 12, {60_deg, 85_deg}, {5_cm, 48_cm}, 0.4f);
    case Vegetable::Pumpkin:
      if (random.unit() < 0.5f) canvas.ball(foot + kUp * 9_cm, 13_cm, kFruit.darkest());
      return addLeaves(canvas, random, foot + kUp * 10_cm, 6, {5_deg, 35_deg}, {22_cm, 26_cm}, 0.3f);
    case Vegetable::Bean:
      for (int node = 0; node < 16; ++node) {
        const vec3 place = foot + kUp * (1.45_m * shareOf(node, 16));
        addLeaves(canvas, random, place, 3, {-40_deg, 30_deg}, {11_cm, 16_cm}, 0.45f);
        if (random.unit() < 0.2f && canvas.keeps(3_cm, place))
          canvas.dot(place + drawInBall(random) * 14_cm, kFruit.lightest());
      }
  }
}

void addBed(Canvas& canvas, Random& random, Season season, std::span<const Vegetable> rows) {
  constexpr int kPlants = 7;
  const auto distanceTo = [](vec3 point) {
    return softMax(distanceToRectangle(inPlan(point), kBedHalf), point.y - kBedHeight, 25_cm);
  };
  canvas.solid({atHeight(-kBedHalf, -20_cm), atHeight(kBedHalf, kBedHeight)}, 0, distanceTo,
               [](vec3 point, float) { return kSoil.at(0.5f + mottle(point / 9_cm) / 2); });
  for (size_t row = 0; row < rows.size(); ++row) {
    for (int plant = 0; plant < kPlants; ++plant) {
      const vec2 share(shareOf(plant, kPlants - 1), shareOf(row, rows.size() - 1));
      const vec3 foot = atHeight((2.0f * share - 1.0f) * (kBedHalf - 35_cm), kBedHeight);
      if (rows[row] == Vegetable::Bean) canvas.line(foot, {foot.x, kPoleHeight, foot.z}, kPole.middle());
      const Random ofPlant(random.next());
      if (season != Season::Winter || rows[row] == Vegetable::Leek) addPlant(canvas, ofPlant, rows[row], foot);
    }
  }
}

Palette vegetablePalette(const PaletteParameters&) {
  Palette palette;
  paint(palette, kSoil, {0x34261a, 0x4e3a28, 0x685038}, {.grain = 40, .stuff = Stuff::Soil});
  paint(palette, kPole, plain(0x9c8458), kTwigFinish);
  paint(palette, kLeaves, {0x28542c, 0x548c48, 0x9cc47c}, kLeafFinish);
  paint(palette, kFruit, {0xdc7818, 0, 0xdc3420}, kTwigFinish);
  return palette;
}

}  // namespace

std::unique_ptr<Design> designVegetables(int variant, Random&) {
  using enum Vegetable;
  static constexpr Vegetable kRows[][3] = {{Bean, Cabbage, Leek}, {Cabbage, Cabbage, Pumpkin}, {Leek, Pumpkin, Leek}};
  const std::span rows(styleOf(variant, kRows));
  return designFrom({{.reach = kBedHalf, .height = rows[0] == Bean ? kPoleHeight : 65_cm, .depth = 20_cm},
                     [rows](Canvas& canvas, Random& random, Season season) { addBed(canvas, random, season, rows); },
                     vegetablePalette});
}

}  // namespace aleph::scenery
