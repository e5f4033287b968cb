#include "scenery/buildings/stuffs.h"

namespace aleph::scenery {
namespace {

void paintRoof(Palette& palette, Roofing roofing, int colourVariant) {
  // By `Roofing`, each from new to old.
  constexpr Colours kRoofs[][4] = {{{0x54401f, 0xa0824c, 0xd0b478},
                                    {0x483a26, 0x8c7650, 0xbca478},
                                    {0x3c3426, 0x74664c, 0xa09070},
                                    {0x44361e, 0x846c42, 0xb49a66}},
                                   {{0x4a2018, 0xa05034, 0xcc8050},
                                    {0x3e2018, 0x8c4830, 0xba744c},
                                    {0x34221c, 0x704636, 0x9c6c50},
                                    {0x542c1c, 0xac6840, 0xd4945c}},
                                   {{0x22262e, 0x505660, 0x7a8088},
                                    {0x26242a, 0x58565c, 0x868286},
                                    {0x2c2c28, 0x64625a, 0x908c80},
                                    {0x1e2226, 0x42484e, 0x6a7074}},
                                   {{0x30281e, 0x6c5c48, 0x988668},
                                    {0x2c2a26, 0x66625a, 0x948e82},
                                    {0x2a2018, 0x584434, 0x806850},
                                    {0x34302a, 0x787062, 0xa49a88}}};
  constexpr Material kFinish{.grain = 22, .smoothness = 235};
  const Colours& colours = styleOf(colourVariant, kRoofs[static_cast<int>(roofing)]);
  paint(palette, kRoofing, colours, kFinish);
  paint(palette, kRoofMoss, {0x4c5628, 0x6c7238, 0x948c50}, kFinish);
  paint(palette, kRidge, colours, kMatteFinish, vec3(0.92f));
}

void paintRooms(Palette& palette, const PaletteParameters& parameters) {
  constexpr Colours kDark{0x3c5060, 0x28343e, 0x1a2026};
  constexpr Colours kLit[] = {{0xf08c38, 0xff9c44, 0xffa850}, {0xf09840, 0xffa84c, 0xffb460}};
  constexpr Colours kCurtain{0xb8b0a0, 0, 0xe07434};  // By day and by night.
  constexpr float kLitShare = 0.62f;
  constexpr float kEmission = 255;
  const auto light = [&](Material& material, const Material& lit, float glow) {
    for (int channel = 0; channel < 3; ++channel) {
      material.colour[channel] = roundToInt(blend(material.colour[channel], lit.colour[channel], glow));
    }
    material.emission = roundToInt(lit.emission * glow);
  };
  for (int room = 0; room < kRooms; ++room) {
    const Ramp panes{roomRamp(room).first, 3};
    const bool isLit =
        room == parameters.colourVariant % kRooms || chanceAt(parameters.colourVariant, room) < kLitShare;
    Palette night;
    paint(night, panes, styleOf(room, kLit), {.emission = static_cast<uint8_t>(kEmission)});
    paint(night, panes.then(1), plain(kCurtain.back()), {.emission = static_cast<uint8_t>(kEmission * 0.2f)});
    paint(palette, panes, kDark, {.roughness = 130});
    paint(palette, panes.then(1), plain(kCurtain.front()), kSmoothFinish);
    for (int entry = panes.first; isLit && entry <= roomRamp(room).lightest(); ++entry) {
      light(palette[entry], night[entry], parameters.glow);
    }
  }
}

/// From 1 at the ground to 0 at a tide mark that wanders.
float dampAt(vec2 point) {
  constexpr float kDampHeight = 1.1_m;
  return point.y > 2 * kDampHeight ? 0 : saturate(1 - point.y / kDampHeight + mottle(point / 1.3_m) / 3);
}

/// Level boards, each lapping the one below.
Relief boardingAt(vec2 point, float voxel) {
  constexpr float kBoard = 20_cm;
  const int board = floorToInt(point.y / kBoard);
  const float up = fraction(point.y / kBoard);
  const float shade =
      0.1f + 0.35f * chanceAt(board, floorToInt(point.x / 3_m + chanceAt(board, 1))) + grainAt({point.y, point.x}) / 2;
  const bool isShaded = voxel < kBoard / 3 && up > 0.8f;
  return {isShaded ? 0 : 25_mm, kBoarding.at(isShaded ? 0 : shade)};
}

Relief brickAt(const Bond& bond, vec2 point, float voxel) {
  constexpr float kDeepestJoint = 2_cm;
  constexpr float kStainSize = 90_cm;
  const Unit brick = bond.at(point);
  if (brick.onBed || brick.onSide) return {voxel <= kDeepestJoint ? -voxel : 0, kMortar.middle()};
  const float oddness = 2 * brick.chance - 1;
  const float stain = mottle(point / kStainSize) / 8 - dampAt(point) / 2;
  return {0, kBrick.at(0.55f + oddness * (0.1f + 0.25f * square(oddness)) + stain)};
}

/// Rough courses of stones of many lengths, each a pillow.
Relief rubbleAt(vec2 point, float voxel, bool isDry) {
  const vec2 size = isDry ? vec2(34_cm, 13_cm) : vec2(38_cm, 21_cm);
  constexpr float kJoint = 9_mm;  // To each side.
  constexpr float kPillow = 24_mm;
  constexpr float kStray = 0.62f;  // Of a joint, in stones.
  const float wobble = mottle(point / 17_cm);
  const auto partOf = [](float at, int key) {
    const auto edge = [&](int index) { return static_cast<float>(index) + kStray * chanceAt(index, key); };
    const int index = floorToInt(at) - (at < edge(floorToInt(at)) ? 1 : 0);
    return std::pair(index, std::min(at - edge(index), edge(index + 1) - at));
  };
  const auto [row, fromBed] = partOf(point.y / size.y + wobble / 10, 1000);
  const auto [stone, fromSide] = partOf(point.x / size.x + chanceAt(row, 1, 1) + wobble / 16, row);
  const float inside = softMin(fromBed * size.y, fromSide * size.x, 5_cm) - kJoint;
  if (inside < 0 && voxel < 8_cm) return {-kPillow / 2, isDry ? kSoot.lightest() : kMortar.middle()};
  const float chance = chanceAt(stone, row, 2);
  return {kPillow * saturate(inside / 3_cm) * (0.5f + chance / 2),
          kRubble.at(0.22f + 0.66f * chance + wobble / 9 - dampAt(point) / 4)};
}

/// Limewash, which is stained near the ground.
Relief plasterAt(vec2 point) {
  const float stain = mottle(point / vec2(45_cm, 80_cm)) / 7 +
                      (chanceAt(floorToInt(point.x / 2_cm), floorToInt(point.y / 2_cm)) - 0.5f) / 6;
  return {0, kPlaster.at(0.72f + stain - 0.9f * dampAt(point))};
}

}  // namespace

Relief masonryAt(Masonry masonry, const Bond& bond, vec2 point, float voxel) {
  if (masonry == Masonry::Brick) return brickAt(bond, point, voxel);
  if (masonry == Masonry::Plaster) return plasterAt(point);
  return masonry == Masonry::Boarding ? boardingAt(point, voxel) : rubbleAt(point, voxel, masonry == Masonry::DryStone);
}

Palette housePalette(const PaletteParameters& parameters, Roofing roofing) {
  // The lists' lengths share no factor, so that colour variants do not repeat.
  constexpr Colours kLimewash[] = {{0xb0a890, 0xe0d9c4, 0xf0ebdc},
                                   {0xac9468, 0xdfc48c, 0xeed8a6},
                                   {0xb2ac9c, 0xe4e0d4, 0xf2f0e8},
                                   {0xa88c7c, 0xdcb8a4, 0xeaccba},
                                   {0xaea284, 0xe2d4b0, 0xf0e4c6}};
  constexpr Colours kPaints[] = {{0x1c3c30, 0x2e5e48, 0x3c7056}, {0x4c1814, 0x842c22, 0x9a3a2c},
                                 {0x1e3450, 0x365a82, 0x446c96}, {0x38281a, 0x634428, 0x785634},
                                 {0x2a4a4c, 0x4a807e, 0x5c9490}, {0x3e4a2c, 0x6e8050, 0x829462},
                                 {0x644414, 0xb08228, 0xc49636}};
  constexpr Colours kBricks[] = {
      {0x58302a, 0x9c4c34, 0xc4784e}, {0x4a2c28, 0x86402f, 0xac6444}, {0x6a3e2c, 0xac6440, 0xcc9262}};
  constexpr Colours kFlowers[] = {
      {0xb81c24, 0xdc3434, 0xf06458}, {0xcc5c8c, 0xe88cb0, 0xf8c8d8}, {0x7854bc, 0xe8e4e0, 0xf4cc38}};
  constexpr SeasonalColours kCreeperColours{{{0x2c5824, 0x528a34, 0x8cb84c},
                                             {0x1e4420, 0x3c702e, 0x6c9a40},
                                             {0x58201a, 0x9c3820, 0xc87c2c},
                                             {0x22361f, 0x36502c, 0x566a3c}}};
  constexpr float kFlameEmission = 240;
  const int colourVariant = parameters.colourVariant;
  Palette palette;
  constexpr Colours kStones[] = {
      {0x686256, 0x928a78, 0xb8ad94}, {0x70603f, 0xa48e66, 0xc8b48a}, {0x5c5c58, 0x868580, 0xacaaa2}};
  constexpr Colours kBoards[] = {{0x2a1a10, 0x5c3a20, 0x8c5e34}, {0x221c18, 0x483c32, 0x6c5e50}};
  paint(palette, kRubble, styleOf(colourVariant, kStones), kMatteFinish);
  paint(palette, kWallMoss, {0x3c4c24, 0, 0x5c6c34}, kRoughFinish);
  paint(palette, kSoot, {0x201c1a, 0, 0x403832}, kMatteFinish);
  paint(palette, kBoarding, styleOf(colourVariant, kBoards), kMatteFinish);
  paint(palette, kGilding, plain(0xe0b040), kSmoothFinish);
  paint(palette, kMortar, plain(0x8e8472), kMatteFinish);
  paint(palette, kTimber, {0x2e2018, 0x463022, 0x5e432e}, kMatteFinish);
  paint(palette, kPlank, {0x4a3a2a, 0x80684a, 0xa8906c}, kMatteFinish);
  paint(palette, kIron, plain(0x262424), kIronFinish);
  paint(palette, kBrick, styleOf(colourVariant, kBricks), kMatteFinish);
  paint(palette, kPlaster, styleOf(colourVariant, kLimewash), kSmoothFinish);
  paint(palette, kAshlar, {0xa09882, 0xb8af98, 0xccc4ae}, kMatteFinish);
  paint(palette, kPaint, styleOf(colourVariant, kPaints), kSmoothFinish);
  paint(palette, kTrim, {0xc8c4b8, 0, 0xeeebe0}, kSmoothFinish);
  paintRoof(palette, roofing, colourVariant);
  paint(palette, kClay, {0x8a4a2e, 0, 0xb4683e}, kMatteFinish);
  paint(palette, kEndGrain, {0xa07c4c, 0xc09c66, 0xd8ba84}, kMatteFinish);
  paint(palette, kCreeper, inSeason(kCreeperColours, parameters.season), kLeafFinish);
  paint(palette, kBlooms, styleOf(colourVariant, kFlowers), kLeafFinish);
  paint(palette, kFlame, {0xf0a848, 0, 0xffdc98}, {.emission = static_cast<uint8_t>(kFlameEmission * parameters.glow)});
  paintRooms(palette, parameters);
  setStuff(palette, Stuff::Rubble, {kRubble, kMortar, kWallMoss, kSoot});
  setStuff(palette, Stuff::Rock, {kAshlar});
  setStuff(palette, Stuff::Brick, {kBrick, kClay});
  setStuff(palette, Stuff::Plaster, {kPlaster});
  setStuff(palette, Stuff::Roofing, {kRoofing, kRoofMoss, kRidge});
  setStuff(palette, Stuff::Metal, {kIron});
  setStuff(palette, Stuff::Glass, {kFlame, {roomRamp(0).first, kRooms * roomRamp(0).count}});
  return palette;
}

void clearPanes(Palette& palette) {
  constexpr Material kClear{.colour = {0xe4, 0xec, 0xec},
                            .roughness = 10,
                            .clearness = 250,
                            .substance = voxel::Substance::Glass,
                            .stuff = Stuff::Glass};
  for (int room = 0; room < kBlindRoom; ++room) {
    std::fill_n(&palette[roomRamp(room).first], roomRamp(room).count - 1, kClear);
    palette[roomRamp(room).lightest()].emission = 0;
  }
}

Bond::Bond(float voxel, vec2 size) : perMetre_(1 / voxel) {
  constexpr float kCoarsestAtFullSize = 4_cm;
  constexpr int kLeastWithJoints = 3;  // Voxels.
  if (voxel > kCoarsestAtFullSize) size *= 2;
  size_ = glm::max(ivec2(roundToInt(size.x * perMetre_), roundToInt(size.y * perMetre_)), 1);
  showsJoints_ = size_.y >= kLeastWithJoints;
}

Unit Bond::at(vec2 point) const {
  constexpr int kAboveZero = 1 << 10;  // Units. Division rounds down only there.
  ivec2 cell = ivec2(floorToInt(point.x * perMetre_), floorToInt(point.y * perMetre_)) + size_ * kAboveZero;
  const int row = cell.y / size_.y;
  cell.x += row % 2 * size_.x / 2;
  const ivec2 within = cell % size_;
  return {chanceAt(cell.x / size_.x, row), (vec2(within) + 0.5f) / vec2(size_), showsJoints_ && within.y == 0,
          showsJoints_ && within.x == 0};
}

void layMasonry(Sheet& sheet, const Rect& area, Masonry masonry, float rise) {
  const float voxel = sheet.canvas().voxel();
  const Bond bond(sheet.canvas(), kBrickWithJoint);
  const vec2 shift(dot(sheet.plane().out, vec3(12_m, 0, 24_m)), 0);  // So that no two walls are alike.
  sheet.fill(area, [&](vec2 point) {
    Relief relief = masonryAt(masonry, bond, point + shift, voxel);
    relief.rise += rise;
    return relief;
  });
}

MaterialIndex colourOf(Masonry masonry) {
  constexpr Ramp kRamps[] = {kRubble, kBrick, kPlaster, kRubble, kBoarding};
  return kRamps[static_cast<int>(masonry)].middle();
}

void growMoss(Sheet& sheet) {
  constexpr float kHighest = 90_cm;
  const Rect& bounds = sheet.bounds();
  const vec2 shift(dot(sheet.plane().out, vec3(7_m, 0, 17_m)), 0);
  sheet.stain({bounds.low, {bounds.high.x, kHighest}}, [&](vec2 point) -> MaterialIndex {
    const float fray = mottle(point / 6_cm);
    const float growth = 0.6f * mottle((point + shift) / 1.1_m) + fray / 4 - std::abs(point.y) / kHighest;
    return growth > -0.08f ? kWallMoss.at(0.5f + fray) : 0;
  });
}

void addPier(Canvas& canvas, const Box& box, Masonry masonry, float sooty) {
  constexpr float kRim = 5_cm;
  const vec3 half = box.size() / 2.0f;
  for (const vec3 out : kSides) {
    const Sheet::Plane plane = Sheet::Plane::upright(abs(out) * box.centre() + out * half, out);
    const vec2 centre(dot(box.centre(), plane.across), box.centre().y);
    Sheet sheet(canvas, plane, Rect::about(centre, {dot(half, abs(plane.across)), half.y}));
    layMasonry(sheet, sheet.bounds(), masonry);
    growMoss(sheet);
    sheet.stain(sheet.bounds().over(0, 0).grown({0, sooty}), [&](vec2 point) -> MaterialIndex {
      const float blackness = sooty * (0.6f + 0.4f * mottle(point / vec2(9_cm, 60_cm))) - (box.high.y - point.y);
      return blackness > 0 ? kSoot.at(1 - blackness / 30_cm) : 0;
    });
    sheet.emboss(kRim);
  }
  canvas.core(box, kRubble.middle());
}

float grainAt(vec2 point) { return 0.5f + 0.36f * mottle(point / vec2(22_mm, 45_cm)); }

void layTimber(Sheet& sheet, vec2 start, vec2 end, float width) {
  constexpr float kProud = 2_cm;
  constexpr float kWaver = 12_mm;  // Of a hewn edge.
  const vec2 along = normalize(end - start);
  const float half = std::max(width, sheet.canvas().voxel()) / 2;
  const float key = start.x * 7 + start.y * 13;
  const vec2 margin = abs(sideways(along)) * (half + kWaver);
  sheet.fill(Rect{glm::min(start, end), glm::max(start, end)}.grown(margin), [&](vec2 point) {
    const vec2 local(dot(point - start, sideways(along)), dot(point - start, along));
    if (std::abs(local.x) > half + kWaver * sine(local.y * 3 + key)) return Relief{};
    return Relief{kProud, kTimber.at(grainAt(local + key))};
  });
}

void layBoards(Sheet& sheet, const Rect& area, Ramp ramp, float rise) {
  constexpr float kBoard = 14_cm;
  const float voxel = sheet.canvas().voxel();
  const bool showsGaps = sheet.canvas().resolves(2_cm);
  sheet.fill(area, [&](vec2 point) {
    const float board = (point.x - area.low.x) / kBoard;
    if (showsGaps && board > 1 && fraction(board) * kBoard < voxel) return Relief{rise - voxel, ramp.darkest()};
    return Relief{rise, ramp.at(0.25f + grainAt(point) / 2 + chanceAt(floorToInt(board), 0) / 3)};
  });
}

void addBeam(Canvas& canvas, vec3 start, vec3 end, vec2 section, Ramp ramp) {
  const float key = dot(start, vec3(7, 11, 13));
  canvas.beam(start, end, section,
              [&](vec3 local) { return ramp.at(grainAt(vec2(local.x + local.y, local.z) + key)); });
}

void addSlab(Canvas& canvas, const Box& box) {
  constexpr float kBlotchSize = 15_cm;
  canvas.box(box, [](vec3 point) { return kAshlar.at(0.4f + mottle(point / kBlotchSize) / 2); });
}

}  // namespace aleph::scenery
