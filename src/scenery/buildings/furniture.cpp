// What stands in rooms. Each piece has its back toward -Z, and its pivot on the floor under its middle.

#include "scenery/buildings/house.h"

namespace aleph::scenery {
namespace {

// Furniture has no windows, and takes their entries of the palette.
constexpr Ramp kCloth{roomRamp(0).first, 3};
constexpr Ramp kChina = kCloth.then(2);  // White, and its blue pattern.
constexpr Ramp kStraw = kChina.then(3);
constexpr Ramp kLeather = kStraw.then(3);
constexpr Ramp kEmbers = kLeather.then(1);

Palette furniturePalette(const PaletteParameters& parameters) {
  constexpr Colours kDyes[] = {{0x5c1c1c, 0x94342c, 0xd8c49c},
                               {0x24385c, 0x44648c, 0xd8d4c4},
                               {0x2c482c, 0x587444, 0xd4c080},
                               {0x6c4418, 0xb07c30, 0xe4d8b8}};
  Palette palette = buildingPalette(parameters);
  paint(palette, kCloth, styleOf(parameters.colourVariant, kDyes), kMatteFinish);
  paint(palette, kChina, {0xece8dc, 0, 0x40609c}, {.roughness = 170});
  paint(palette, kStraw, {0x806838, 0xac9058, 0xccb47c}, kRoughFinish);
  paint(palette, kLeather, {0x30442c, 0x54301c, 0x801c18}, kSmoothFinish);
  paint(palette, kEmbers, plain(0xe04010), {.emission = 60});
  paint(palette, kFlame, {0xff7c20, 0, 0xffc860}, {.emission = 90});
  return palette;
}

void addBoard(Canvas& canvas, vec3 low, vec3 high, Ramp ramp = kPlank) {
  const bool isUpright = high.y - low.y > high.x - low.x;
  canvas.box({low, high},
             [&](vec3 at) { return ramp.at(grainAt(isUpright ? vec2(at.x + at.z, at.y) : vec2(at.y + at.z, at.x))); });
}

void addLegs(Canvas& canvas, vec2 half, float height, float thickness) {
  for (const vec2 corner : {half, -half, vec2(half.x, -half.y), vec2(-half.x, half.y)}) {
    addBoard(canvas, atHeight(corner - thickness / 2, 0), atHeight(corner + thickness / 2, height), kTimber);
  }
}

/// Turned about an upright axis, as on a lathe or a potter's wheel. `paintAt` takes the share of its height.
void addTurned(Canvas& canvas, vec3 foot, float height, Range radii, float belly, const auto& paintAt) {
  const float widest = std::max(radii.least, radii.most) + belly;
  const auto distanceTo = [&](vec3 point) {
    const float share = (point.y - foot.y) / height;
    const float radius = std::max(radii.at(saturate(share)) + belly * arch(saturate(share)), 0.72f * canvas.voxel());
    return std::max(0.8f * (length(inPlan(point - foot)) - radius),
                    (std::abs(share - 0.5f) - 0.5f) * std::max(height, canvas.voxel()));
  };
  canvas.solid({foot - atHeight(vec2(widest), 0), foot + atHeight(vec2(widest), height)}, 1_cm, distanceTo,
               [&](vec3 point, float) { return paintAt((point.y - foot.y) / height); });
}

void addJug(Canvas& canvas, vec3 foot) {
  addTurned(canvas, foot, 20_cm, {4_cm, 35_mm}, 35_mm, [](float share) { return kClay.at(1.3f - share); });
}

void addBowl(Canvas& canvas, vec3 foot) {
  addTurned(canvas, foot, 6_cm, {5_cm, 10_cm}, 0,
            [](float share) { return kChina.at(share > 0.3f && share < 0.6f ? 1 : 0); });
}

void addCandle(Canvas& canvas, vec3 foot) {
  addTurned(canvas, foot, 4_cm, {5_cm, 2_cm}, 0, [](float) { return kGilding.middle(); });
  canvas.line(foot, foot + kUp * 18_cm, kTrim.lightest());
  canvas.line(foot + kUp * 20_cm, foot + kUp * 23_cm, kFlame.lightest());
}

/// On its edge, against a back board.
void addPlate(Canvas& canvas, vec3 foot) {
  constexpr float kRadius = 11_cm;
  canvas.box({foot - vec3(kRadius, 0, 0), foot + vec3(kRadius, 2 * kRadius, 2_cm)}, [&](vec3 point) -> MaterialIndex {
    const float share = length(vec2(point - foot) - vec2(0, kRadius)) / kRadius;
    return share > 1 ? 0 : kChina.at(share < 0.25f || (share > 0.62f && share < 0.82f) ? 1 : 0);
  });
}

void addBooks(Canvas& canvas, Random& random, vec3 left, float width) {
  for (float x = 0; x < width;) {
    const float thickness = random.between(4_cm, 7_cm), height = random.between(18_cm, 27_cm), shade = random.unit();
    canvas.box({left + vec3(x, 0, 0), left + vec3(x + thickness, height, 16_cm)}, [&](vec3 point) {
      return std::abs(point.y - left.y - 0.75f * height) < 1_cm ? kGilding.middle() : kLeather.at(shade);
    });
    x += thickness;
  }
}

/// Open shelves from `first` up, with `stock` called for each.
void addCase(Canvas& canvas, vec2 half, float first, int shelves, const auto& stock) {
  constexpr float kApart = 34_cm;
  const float top = first + kApart * static_cast<float>(shelves), back = -half.y, front = back + 24_cm;
  addBoard(canvas, {-half.x, 0, back}, {half.x, top, back + 2_cm}, kTimber);
  for (const float x : {-half.x, half.x - 4_cm}) addBoard(canvas, {x, 0, back}, {x + 4_cm, top, front});
  for (int shelf = 0; shelf <= shelves; ++shelf) {
    const float y = first + kApart * static_cast<float>(shelf);
    addBoard(canvas, {-half.x, y - 4_cm, back}, {half.x, y, front});
    if (shelf < shelves) stock(shelf, vec3(0, y, back + 2_cm));
  }
}

void addHearth(Canvas& canvas, Random& random, Season) {
  constexpr float kHalf = kHearthHalfWidth;
  for (const float x : {-kHalf + 4_cm, kHalf - 34_cm})
    addPier(canvas, {{x, 0, -28_cm}, {x + 30_cm, kMantel, 20_cm}}, Masonry::Brick, 40_cm);
  canvas.box({{-kHalf + 30_cm, 0, -30_cm}, {kHalf - 30_cm, kMantel, -24_cm}},
             [](vec3 point) { return kSoot.at(0.6f + mottle(point / 12_cm) / 2); });
  addSlab(canvas, {{-kHalf, 0, -30_cm}, {kHalf, 4_cm, 30_cm}});
  addBoard(canvas, {-kHalf, kMantel - 16_cm, -30_cm}, {kHalf, kMantel + 4_cm, 30_cm}, kTimber);
  addJug(canvas, {-48_cm, kMantel + 4_cm, 19_cm});
  addPlate(canvas, {0, kMantel + 4_cm, 12_cm});
  addBowl(canvas, {44_cm, kMantel + 4_cm, 19_cm});
  canvas.box({{-28_cm, 4_cm, -20_cm}, {28_cm, 7_cm, 10_cm}},
             [&](vec3 point) { return canvas.speckle(point) < 0.35f ? kEmbers.middle() : kSoot.darkest(); });
  for (const float hand : {-1.0f, 1.0f}) {
    canvas.log({{-30_cm, 12_cm, 9_cm * hand - 4_cm}, {30_cm, 15_cm, -7_cm * hand - 4_cm}, 5_cm, 5_cm}, 0,
               [](const LogPoint&) { return kSoot.darkest(); });
  }
  for (int tongue = 0; tongue < 9; ++tongue) {
    const vec2 root = drawInSquare(random) * vec2(20_cm, 7_cm);
    const float height = random.between(18_cm, 42_cm) - std::abs(root.x) / 2;
    addTurned(canvas, atHeight(root - vec2(0, 4_cm), 14_cm), height, {4_cm, 0}, 1_cm,
              [](float share) { return kFlame.at(1 - 1.2f * share); });
  }
}

void addTable(Canvas& canvas, Random&, Season) {
  constexpr float kTop = 76_cm;
  addLegs(canvas, {58_cm, 30_cm}, kTop - 6_cm, 8_cm);
  addBoard(canvas, {-70_cm, kTop - 6_cm, -40_cm}, {70_cm, kTop, 40_cm});
  addCandle(canvas, {1_cm, kTop, 1_cm});
  addJug(canvas, {-26_cm, kTop, -12_cm});
  for (const vec2 place : {vec2(48_cm, 8_cm), vec2(-46_cm, 18_cm), vec2(20_cm, -24_cm)})
    addBowl(canvas, atHeight(place, kTop));
}

void addChair(Canvas& canvas, Random&, Season) {
  addLegs(canvas, vec2(18_cm), 42_cm, 4_cm);
  addBoard(canvas, {-20_cm, 42_cm, -20_cm}, {20_cm, 46_cm, 20_cm}, kStraw);
  for (const float x : {-20_cm, 16_cm}) addBoard(canvas, {x, 42_cm, -20_cm}, {x + 4_cm, 96_cm, -16_cm}, kTimber);
  for (const float y : {62_cm, 74_cm, 86_cm}) addBoard(canvas, {-18_cm, y, -20_cm}, {18_cm, y + 6_cm, -18_cm}, kTimber);
}

void addDresser(Canvas& canvas, Random&, Season) {
  constexpr float kTop = 86_cm;
  canvas.box({{-58_cm, 0, -22_cm}, {58_cm, kTop - 4_cm, 20_cm}}, [](vec3 point) {
    const float fromPanel = distanceToRectangle({std::abs(point.x) - 29_cm, point.y - 44_cm}, {20_cm, 28_cm});
    return kPaint.at(std::abs(fromPanel) < 15_mm ? 0 : fromPanel < 0 ? 0.5f : 1);
  });
  addBoard(canvas, {-60_cm, kTop - 4_cm, -22_cm}, {60_cm, kTop, 22_cm});
  addCase(canvas, {60_cm, 22_cm}, kTop, 3, [&](int shelf, vec3 middle) {
    for (const float x : {-39_cm, -13_cm, 13_cm, 39_cm})
      shelf > 0 ? addPlate(canvas, middle + vec3(x, 0, 0))
                : (x < 0 ? addJug : addBowl)(canvas, middle + vec3(x, 0, 14_cm));
  });
}

void addBed(Canvas& canvas, Random&, Season) {
  addLegs(canvas, {50_cm, 96_cm}, 70_cm, 8_cm);
  addBoard(canvas, {-50_cm, 24_cm, -100_cm}, {50_cm, 1_m, -96_cm}, kTimber);
  addBoard(canvas, {-50_cm, 24_cm, 94_cm}, {50_cm, 64_cm, 98_cm}, kTimber);
  const auto addCushion = [&](vec3 centre, vec3 half, const auto& paintAt) {
    const auto distanceTo = [&](vec3 point) {
      return length(glm::max(abs(point - centre) - half + 7_cm, 0.0f)) - 7_cm;
    };
    canvas.solid({centre - half, centre + half}, 0, distanceTo, paintAt);
  };
  addCushion({0, 40_cm, 0}, {52_cm, 16_cm, 96_cm}, [](vec3 point, float) {
    const ivec2 patch(floorToInt(point.x / 17_cm), floorToInt((point.z - point.y) / 17_cm));
    return point.z < -42_cm ? kTrim.lightest()
                            : kCloth.at((patch.x + patch.y) % 2 == 0 ? 0.5f : chanceAt(patch.x, patch.y));
  });
  addCushion({0, 60_cm, -74_cm}, {32_cm, 8_cm, 18_cm}, [](vec3, float) { return kTrim.lightest(); });
}

void addChest(Canvas& canvas, Random&, Season) {
  canvas.box({{-46_cm, 0, -24_cm}, {46_cm, 50_cm, 24_cm}}, [](vec3 point) {
    const bool isIron = std::abs(std::abs(point.x) - 30_cm) < 2_cm || std::abs(point.y - 39_cm) < 1_cm ||
                        length(vec2(point.x, point.y - 35_cm)) < 4_cm;
    return isIron ? kIron.middle() : kBoarding.at(0.3f + grainAt({point.y + point.z, point.x}));
  });
}

void addRug(Canvas& canvas, Random&, Season) {
  constexpr vec2 kHalf{90_cm, 60_cm};
  const float foot = canvas.resolves(5_cm) ? 0 : -canvas.voxel();  // A coarse one would be a step, so it is sunk.
  canvas.box({atHeight(-kHalf, foot), atHeight(kHalf, foot + 2_cm)}, [&](vec3 point) {
    const float inset = -distanceToRectangle(inPlan(point), kHalf),
                diamond = fraction((std::abs(point.x) + 1.5f * std::abs(point.z)) / 36_cm);
    return kCloth.at(inset < 8_cm ? 0 : inset < 13_cm || diamond < 0.18f ? 1 : diamond < 0.4f ? 0 : 0.5f);
  });
}

void addShelves(Canvas& canvas, Random& random, Season) {
  addCase(canvas, {44_cm, 14_cm}, 30_cm, 4, [&](int shelf, vec3 middle) {
    for (const float x : {-26_cm, 0_cm, 26_cm})
      (random.below(3) == 0 || shelf == 3 ? addBowl : addJug)(canvas, middle + vec3(x, 0, 11_cm));
  });
}

void addCandlestick(Canvas& canvas, Random&, Season) {
  addTurned(canvas, {}, 6_cm, {15_cm, 4_cm}, 0, [](float) { return kIron.middle(); });
  canvas.line({1_cm, 0, 1_cm}, {1_cm, 1_m, 1_cm}, kIron.middle());
  addCandle(canvas, {1_cm, 1_m, 1_cm});
}

void addCask(Canvas& canvas, Random&, Season) {
  addTurned(canvas, {}, 84_cm, {25_cm, 25_cm}, 6_cm, [](float share) {
    return std::abs(std::abs(std::abs(share - 0.5f) - 0.28f) - 0.13f) < 0.025f ? kIron.middle()
                                                                               : kBoarding.at(0.5f + share / 3);
  });
}

void addBar(Canvas& canvas, Random&, Season) {
  canvas.box({{-1.26_m, 0, -26_cm}, {1.26_m, 96_cm, 26_cm}}, [](vec3 point) {
    return kBoarding.at(fraction(point.x / 21_cm) < 0.12f ? 0 : grainAt({point.x, point.y}) + 0.1f);
  });
  addBoard(canvas, {-1.3_m, 96_cm, -32_cm}, {1.3_m, 1.02_m, 32_cm});
  for (const float x : {-1.05_m, -80_cm, -30_cm, 55_cm, 1_m}) addJug(canvas, {x, 1.02_m, x / 8});
  addCandle(canvas, {1_cm, 1.02_m, 1_cm});
}

void addPew(Canvas& canvas, Random&, Season) {
  addBoard(canvas, {-1_m, 40_cm, -20_cm}, {1_m, 46_cm, 20_cm}, kBoarding);
  addBoard(canvas, {-1_m, 52_cm, -22_cm}, {1_m, 90_cm, -18_cm}, kBoarding);
  for (const float x : {-1.04_m, 98_cm}) addBoard(canvas, {x, 0, -24_cm}, {x + 6_cm, 96_cm, 22_cm}, kTimber);
}

void addAltar(Canvas& canvas, Random&, Season) {
  addSlab(canvas, {{-1_m, 0, -44_cm}, {1_m, 14_cm, 44_cm}});
  canvas.box({{-86_cm, 14_cm, -36_cm}, {86_cm, 1.1_m, 36_cm}}, [](vec3 point) {
    return point.y > 94_cm                              ? kTrim.lightest()
           : std::abs(std::abs(point.x) - 42_cm) < 4_cm ? kGilding.middle()
                                                        : kCloth.middle();
  });
  for (const Box& arm :
       {Box{{-2_cm, 1.1_m, -22_cm}, {2_cm, 1.8_m, -18_cm}}, Box{{-18_cm, 1.56_m, -22_cm}, {18_cm, 1.6_m, -18_cm}}}) {
    canvas.box(arm, [](vec3) { return kGilding.middle(); });
  }
  for (const float x : {-61_cm, 61_cm}) addCandle(canvas, {x, 1.1_m, 1_cm});
}

/// In their tun, under a hopper, with the shaft that drives them.
void addMillstones(Canvas& canvas, Random&, Season) {
  addTurned(canvas, {}, 50_cm, {72_cm, 72_cm}, 0, [](float share) { return kPlank.at(fraction(3 * share)); });
  addTurned(canvas, kUp * 50_cm, 30_cm, {60_cm, 60_cm}, 0,
            [](float share) { return std::abs(share - 0.5f) < 0.05f ? kSoot.lightest() : kAshlar.at(share); });
  addTurned(canvas, {0, 1_m, 28_cm}, 44_cm, {6_cm, 32_cm}, 0,
            [](float share) { return share > 0.95f ? kStraw.lightest() : kPlank.middle(); });
  addBoard(canvas, {-8_cm, 80_cm, -8_cm}, {8_cm, 2.7_m, 8_cm}, kTimber);
  addTurned(canvas, kUp * 2.1_m, 12_cm, {56_cm, 56_cm}, 0, [](float) { return kTimber.lightest(); });
  for (int cog = 0; cog < 20; ++cog)
    canvas.ball(heading(kTurn * shareOf(cog, 20)) * 60_cm + kUp * 2.16_m, 5_cm, kPlank.middle());
}

void addSacks(Canvas& canvas, Random& random, Season) {
  for (const vec2 place : {vec2(-27_cm, -8_cm), vec2(27_cm, -10_cm), vec2(0, 12_cm)}) {
    const float height = random.between(50_cm, 68_cm);
    addTurned(canvas, atHeight(place, 0), height, {15_cm, 4_cm}, 11_cm,
              [](float share) { return kStraw.at(0.3f + share); });
    addTurned(canvas, atHeight(place, height - 2_cm), 8_cm, {3_cm, 7_cm}, 0, [](float) { return kStraw.middle(); });
  }
}

void addHay(Canvas& canvas, Random&, Season) {
  constexpr vec3 kHalf{1.1_m, 1.3_m, 85_cm};
  const auto distanceTo = [&](vec3 point) {
    return std::max((length(point / kHalf) - 0.9f + mottle(point / 25_cm) / 16) * 0.6f, -point.y);
  };
  canvas.solid({atHeight(-inPlan(kHalf), 0), kHalf}, 0, distanceTo,
               [](vec3 point, float) { return kStraw.at(0.6f + mottle(point / vec3(3_cm, 20_cm, 3_cm)) / 2); });
}

void addWardrobe(Canvas& canvas, Random&, Season) {
  constexpr float kTop = 1.8_m;
  addLegs(canvas, {46_cm, 20_cm}, 10_cm, 8_cm);
  canvas.box({{-52_cm, 10_cm, -26_cm}, {52_cm, kTop, 26_cm}}, [](vec3 point) {
    const vec2 onDoor(std::abs(point.x) - 26_cm, std::abs(point.y - 95_cm) - 40_cm);
    if (length(vec2(std::abs(point.x) - 5_cm, point.y - 95_cm)) < 25_mm) return kGilding.middle();
    const float fromPanel = distanceToRectangle(onDoor, {17_cm, 32_cm});
    return kPaint.at(std::abs(fromPanel) < 15_mm || std::abs(point.x) < 1_cm ? 0 : fromPanel < 0 ? 0.5f : 1);
  });
  addBoard(canvas, {-56_cm, kTop, -26_cm}, {56_cm, kTop + 6_cm, 30_cm});
}

/// A cornfield under hills, in a gilt frame.
void addPicture(Canvas& canvas, Random&, Season) {
  constexpr vec2 kMiddle{0, 1.55_m}, kHalf{34_cm, 25_cm};
  canvas.box({vec3(kMiddle - kHalf, -4_cm), vec3(kMiddle + kHalf, 0)}, [&](vec3 point) {
    const vec2 at = vec2(point) - kMiddle;
    const float hill = 2_cm + 5_cm * sine(11 * at.x), field = -9_cm + at.x / 6;
    return distanceToRectangle(at, kHalf) > -4_cm     ? kGilding.middle()
           : at.y < field                             ? kStraw.lightest()
           : at.y < hill                              ? kLeather.darkest()
           : distance(at, vec2(-14_cm, 13_cm)) < 5_cm ? kChina.at(0)
                                                      : kChina.at(1);
  });
}

/// On a rail, with bunches of herbs between them.
void addPans(Canvas& canvas, Random& random, Season) {
  constexpr float kRail = 1.7_m;
  addBoard(canvas, {-56_cm, kRail, -6_cm}, {56_cm, kRail + 6_cm, -2_cm}, kTimber);
  for (const float x : {-40_cm, 0_cm, 40_cm}) {
    const float radius = random.between(9_cm, 14_cm);
    const vec3 middle(x, kRail - 18_cm - radius, -4_cm);
    canvas.line({x, kRail, -3_cm}, {x, middle.y + radius, -3_cm}, kIron.middle());
    canvas.box({middle - vec3(radius, radius, 2_cm), middle + vec3(radius, radius, 2_cm)},
               [&](vec3 point) -> MaterialIndex {
                 const float share = length(vec2(point - middle)) / radius;
                 return share > 1 ? 0 : kClay.at(share > 0.75f ? 0 : 1);
               });
  }
  for (const float x : {-20_cm, 20_cm})
    addTurned(canvas, {x, kRail - 30_cm, 0}, 30_cm, {5_cm, 1_cm}, 1_cm, [](float) { return kLeather.darkest(); });
}

void addLogs(Canvas& canvas, Random& random, Season) {
  for (int row = 0; row < 3; ++row) {
    for (int log = row; log < 4; ++log) {
      const vec3 middle((static_cast<float>(2 * log - row) - 3) * 75_mm, 7_cm + 13_cm * static_cast<float>(row), 0);
      const vec3 half(0, 0, random.between(16_cm, 20_cm));
      canvas.log({middle - half, middle + half, 7_cm, 7_cm}, 0,
                 [shade = random.unit()](const LogPoint&) { return kBoarding.at(shade); });
    }
  }
}

/// One of its books lies open on a ledge, beside a candle.
void addBookShelf(Canvas& canvas, Random& random, Season) {
  constexpr float kLedge = 98_cm;
  addCase(canvas, {44_cm, 26_cm}, 30_cm, 4, [&](int shelf, vec3 middle) {
    if (shelf != 2) addBooks(canvas, random, middle - vec3(40_cm, 0, 0), 72_cm);
  });
  addBoard(canvas, {-44_cm, kLedge - 4_cm, -26_cm}, {44_cm, kLedge, 26_cm});
  const Sheet::Plane lying{{-8_cm, kLedge, 6_cm}, {1, 0, 0}, {0, 0, 1}, kUp};
  Sheet book(canvas, lying, Rect::about({}, {28_cm, 18_cm}));
  book.fill(book.bounds(), [](vec2 point) {
    const float across = std::abs(point.x), rise = 2_cm + (18_cm - point.y) / 3;
    if (across > 26_cm || std::abs(point.y) > 16_cm) return Relief{rise, kLeather.lightest()};
    const bool isPrinted =
        across > 4_cm && across < 22_cm && std::abs(point.y) < 13_cm && fraction(point.y / 4_cm) < 0.5f;
    return Relief{rise + (across < 2_cm ? 0 : 2_cm), isPrinted ? kMortar.middle() : kTrim.lightest()};
  });
  book.emboss(4_cm);
  addCandle(canvas, {33_cm, kLedge, 15_cm});
}

struct Entry {
  void (*draw)(Canvas&, Random&, Season);
  vec3 extent;  ///< Half its width, its height, and half its depth.
  vec3 flame{};
};

// By `Piece`.
constexpr Entry kEntries[kFurniturePieces] = {{addHearth, {kHearthHalfWidth + 2_cm, 1.6_m, 32_cm}, {0, 60_cm, 45_cm}},
                                              {addTable, {70_cm, 1_m, 40_cm}, {0, 1.06_m, 0}},
                                              {addChair, {22_cm, 96_cm, 22_cm}},
                                              {addDresser, {60_cm, 1.9_m, 24_cm}},
                                              {addBed, {54_cm, 1_m, 1_m}},
                                              {addChest, {46_cm, 50_cm, 24_cm}},
                                              {addRug, {90_cm, 2_cm, 60_cm}},
                                              {addShelves, {44_cm, 1.7_m, 14_cm}},
                                              {addCandlestick, {16_cm, 1.24_m, 16_cm}, {0, 1.3_m, 0}},
                                              {addCask, {32_cm, 84_cm, 32_cm}},
                                              {addBar, {1.3_m, 1.26_m, 32_cm}, {0, 1.32_m, 0}},
                                              {addPew, {1.04_m, 96_cm, 24_cm}},
                                              {addAltar, {1_m, 1.8_m, 44_cm}, {0, 1.45_m, 20_cm}},
                                              {addMillstones, {74_cm, 2.7_m, 74_cm}},
                                              {addSacks, {50_cm, 76_cm, 36_cm}},
                                              {addHay, {1.1_m, 1.3_m, 85_cm}},
                                              {addWardrobe, {56_cm, 1.86_m, 30_cm}},
                                              {addPicture, {34_cm, 1.8_m, 4_cm}},
                                              {addPans, {56_cm, 1.76_m, 6_cm}},
                                              {addLogs, {32_cm, 42_cm, 28_cm}},
                                              {addBookShelf, {44_cm, 1.7_m, 26_cm}, {26_cm, 1.24_m, 22_cm}}};

}  // namespace

std::unique_ptr<Design> designFurniture(int variant, Random&) {
  const auto& [draw, extent, flame] = styleOf(variant, kEntries);
  const bool isFlat = draw == addRug;
  return designFrom(
      {{.reach = inPlan(extent), .height = extent.y, .footprint = isFlat ? vec2(0) : inPlan(extent), .flame = flame},
       draw,
       furniturePalette});
}

}  // namespace aleph::scenery
