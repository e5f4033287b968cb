// Windows, doors, porches, balconies and signs.

#include "scenery/buildings/house.h"

namespace aleph::scenery {
namespace {

void layAshlar(Sheet& wall, const Rect& area, float rise) {
  constexpr float kBlotchSize = 14_cm;
  wall.fill(area, [&](vec2 point) { return Relief{rise, kAshlar.at(0.6f + mottle(point / kBlotchSize) / 2)}; });
}

/// Dressed stone round an opening, which fills its upper corners to make a pointed arch.
void layArch(Sheet& wall, const Rect& opening) {
  constexpr float kSurround = 16_cm;
  const float width = opening.size().x, springing = opening.high.y - 0.87f * width;
  wall.fill(opening.grown(kSurround), [&](vec2 point) {
    const vec2 fromCentre(std::abs(point.x - opening.centre().x) + width / 2, std::max(point.y - springing, 0.0f));
    const float outside = length(fromCentre) - width;
    const bool isStone = outside > 0 && (outside < kSurround || opening.holds(point));
    return isStone ? Relief{3_cm, kAshlar.at(0.6f + mottle(point / 14_cm) / 2)} : Relief{};
  });
}

void layLintel(Sheet& wall, const Rect& opening, Masonry masonry) {
  constexpr float kBearing = 14_cm;
  const Rect lintel = opening.over(16_cm, kBearing);
  if (masonry == Masonry::Brick || masonry == Masonry::Rubble)
    return layAshlar(wall, opening.over(24_cm, kBearing), 2_cm);
  layTimber(wall, {lintel.low.x, lintel.centre().y}, {lintel.high.x, lintel.centre().y}, lintel.size().y);
}

/// Glass, with a curtain drawn back to each side behind it.
void layGlass(Sheet& wall, const Rect& glass, float rise, int room) {
  constexpr Range kCurtain{0.1f, 0.3f};  // Shares of the width, at the bottom and at the top.
  const Ramp ramp = roomRamp(room);
  wall.fill(glass, [&](vec2 point) {
    const vec2 share = (point - glass.low) / glass.size();
    if (std::min(share.x, 1 - share.x) < kCurtain.at(share.y * share.y * share.y)) return Relief{rise, ramp.lightest()};
    return Relief{rise, ramp.at(0.74f * saturate(1.15f - share.y - share.x * 0.3f))};
  });
}

void layGlazingBars(Sheet& wall, const Rect& glass, ivec2 panes, float rise) {
  constexpr float kBar = 2_cm;
  constexpr float kMullion = 45_mm;
  for (int axis = 0; axis < 2; ++axis) {
    for (int bar = 1; bar < panes[axis]; ++bar) {
      const float width = 2 * bar == panes[axis] ? kMullion : kBar;
      Rect area = glass;
      area.low[axis] += glass.size()[axis] * shareOf(bar, panes[axis]) - width / 2;
      area.high[axis] = area.low[axis] + width;
      wall.detail(area, {rise, kTrim.lightest()});
    }
  }
}

void layShutters(Sheet& wall, const Rect& opening) {
  constexpr float kProud = 6_cm;
  constexpr float kLedge = 8_cm;
  const vec2 size = opening.size() * vec2(0.42f, 1);
  for (const float hand : {-1.0f, 1.0f}) {
    const float middle = opening.centre().x + hand * (opening.size().x + size.x + 4_cm) / 2;
    layBoards(wall, Rect::standing({middle, opening.low.y}, size), kPaint, kProud);
    for (const float share : {0.14f, 0.78f}) {
      wall.detail(Rect::standing({middle, opening.low.y + share * size.y}, {size.x, kLedge}),
                  {kProud + 2_cm, kPaint.middle()});
    }
  }
}

bool isPanelled(const Rect& door, Masonry masonry) { return masonry == Masonry::Brick && door.size().x < 1.3_m; }

void layPanelledLeaf(Sheet& wall, const Rect& leaf, float rise) {
  constexpr float kStile = 12_cm;
  constexpr Range kPanels[] = {{0.1f, 0.38f}, {0.47f, 0.93f}};  // Shares of the height.
  wall.fill(leaf, Relief{rise, kPaint.lightest()});
  const float width = (leaf.size().x - 3 * kStile) / 2;
  for (const Range& rows : kPanels) {
    for (const float left : {leaf.low.x + kStile, leaf.high.x - kStile - width}) {
      const Rect panel{{left, leaf.low.y + rows.least * leaf.size().y},
                       {left + width, leaf.low.y + rows.most * leaf.size().y}};
      wall.fill(panel, Relief{rise - 2_cm, kPaint.darkest()});
      wall.fill(panel.grown(-25_mm), Relief{rise - 1_cm, kPaint.middle()});
    }
  }
}

void layBoardedLeaf(Sheet& wall, const Rect& leaf, float rise) {
  constexpr vec2 kHinge{62_cm, 4_cm};
  layBoards(wall, leaf, kPaint, rise);
  for (const float share : {0.16f, 0.8f}) {
    const vec2 pin = leaf.low + vec2(0, share * leaf.size().y);
    wall.detail({pin, pin + kHinge}, {rise + 12_mm, kIron.middle()});
  }
}

}  // namespace

void layWindow(Sheet& wall, const Rect& opening, const WindowStyle& style, Masonry masonry, int room) {
  constexpr float kReveal = 8_cm;
  constexpr float kFrame = 6_cm;
  const Rect glass = wall.canvas().resolves(kFrame) ? opening.grown(-kFrame) : opening;
  if (!style.isPointed) layLintel(wall, opening, masonry);
  wall.fill(opening, Relief{-kReveal, kTrim.lightest()});
  layGlass(wall, glass, -kReveal - 4_cm, room);
  layGlazingBars(wall, glass, style.panes, -kReveal - 2_cm);
  if (style.isPointed) layArch(wall, opening);
  if (style.hasShutters) layShutters(wall, opening);
  const Rect sill = opening.under(8_cm, 8_cm);
  if (masonry == Masonry::Plaster) return wall.fill(sill, Relief{kReveal, kTimber.lightest()});
  layAshlar(wall, sill, kReveal);
}

void layBelfry(Sheet& wall, float top) {
  constexpr vec2 kLouvres{1_m, 2_m};
  constexpr float kSlat = 20_cm;
  constexpr float kDial = 70_cm;  // Its radius.
  const Rect opening = Rect::standing({0, top - kLouvres.y - 80_cm}, kLouvres);
  wall.fill(opening, [](vec2 point) {
    return fraction(point.y / kSlat) < 0.5f ? Relief{-4_cm, kTimber.middle()} : Relief{-14_cm, kSoot.darkest()};
  });
  layArch(wall, opening);
  layAshlar(wall, Rect::standing({0, opening.low.y - 50_cm}, {wall.bounds().size().x, 20_cm}), 8_cm);
  const vec2 centre(0, opening.low.y - 1_m - kDial);
  wall.fill(Rect::about(centre, vec2(kDial)), [&](vec2 point) {
    const float away = distance(point, centre);
    const float fromHands = std::min(distanceToSegment(point, centre, centre + vec2(-8_cm, 48_cm)),
                                     distanceToSegment(point, centre, centre + vec2(32_cm, -12_cm)));
    if (away > kDial) return Relief{};
    return away > kDial - 10_cm || fromHands < 4_cm ? Relief{8_cm, kGilding.middle()} : Relief{6_cm, kPaint.darkest()};
  });
}

void addDoorLeaf(Canvas& canvas, const HousePlan& plan, vec3 hinge) {
  constexpr float kThickness = 6_cm;
  constexpr vec2 kHandle{4_cm, 12_cm};
  const Rect leaf{{0, 0}, plan.doorSize};
  for (const float face : {1.0f, -1.0f}) {
    Sheet sheet(canvas, {hinge + vec3(0, 0, face * kThickness / 2), {1, 0, 0}, kUp, {0, 0, face}}, leaf);
    isPanelled(leaf, plan.storeys.front().masonry) ? layPanelledLeaf(sheet, leaf, 0) : layBoardedLeaf(sheet, leaf, 0);
    sheet.detail(Rect::standing({leaf.high.x - 10_cm, leaf.centre().y - kHandle.y}, kHandle), {4_cm, kIron.middle()});
    sheet.emboss(kThickness / 2);
  }
}

void layDoorway(Sheet& wall, const Rect& opening, Masonry masonry) {
  constexpr float kReveal = 12_cm;
  constexpr float kJamb = 14_cm;
  constexpr float kFanlight = 40_cm;
  const Rect surround{opening.low - vec2(kJamb, 0), opening.high + vec2(kJamb, 0)};
  if (isPanelled(opening, masonry)) {
    const Rect fanlight = opening.over(kFanlight, 0);
    layAshlar(wall, {surround.low, surround.high + vec2(0, kFanlight)}, 4_cm);
    layAshlar(wall, fanlight.over(20_cm, kJamb), 6_cm);
    layAshlar(wall, fanlight.over(20_cm, kJamb).over(8_cm, 8_cm), 20_cm);
    wall.fill(fanlight, Relief{-kReveal + 2_cm, kTrim.lightest()});
    wall.fill(fanlight.grown(-6_cm), Relief{-kReveal - 2_cm, roomRamp(kBlindRoom).at(0.3f)});
    layGlazingBars(wall, fanlight.grown(-6_cm), {3, 1}, -kReveal);
  } else {
    wall.fill(surround, [](vec2 point) { return Relief{4_cm, kTimber.at(grainAt(point))}; });
    layLintel(wall, surround, masonry);
  }
  wall.cut(opening);
  const vec3 left = wall.plane().pointAt({surround.low.x - kJamb, -kFootingDepth}, -kWallThickness / 2);
  const vec3 right = wall.plane().pointAt({surround.high.x + kJamb, kFloorHeight}, kStepDepth);
  addSlab(wall.canvas(), {glm::min(left, right), glm::max(left, right)});
}

void addBalcony(Canvas& canvas, Random random, const HousePlan& plan, Season season) {
  constexpr float kDepth = 80_cm;
  constexpr float kRail = 90_cm;
  constexpr float kBalusterSpacing = 20_cm;
  const vec2 half = plan.wings.front().half;
  const float floor = plan.storeys.front().height, front = half.y + kDepth;
  canvas.box({{-half.x, floor, half.y}, {half.x, floor + 10_cm, front}},
             [](vec3 point) { return kBoarding.at(grainAt({point.z, point.x})); });
  addBeam(canvas, {-half.x, floor + kRail, front}, {half.x, floor + kRail, front}, {12_cm, 8_cm}, kBoarding);
  const int balusters = roundToInt(2 * half.x / kBalusterSpacing);
  for (int baluster = 0; baluster <= balusters; ++baluster) {
    const float x = half.x * (2 * shareOf(baluster, balusters) - 1);
    addBeam(canvas, {x, floor, front}, {x, floor + kRail, front}, {4_cm, 11_cm}, kBoarding);
    if (baluster % 8 == 1) addBeam(canvas, {x, floor - 60_cm, half.y}, {x, floor, front - 10_cm}, vec2(12_cm), kTimber);
  }
  for (const float hand : {-1.0f, 1.0f}) {
    addBeam(canvas, {hand * half.x, floor + kRail, half.y}, {hand * half.x, floor + kRail, front}, vec2(8_cm),
            kBoarding);
    addWindowBox(canvas, Random(random.next()), Sheet::Plane::upright({0, 0, front}, {0, 0, 1}),
                 Rect::standing({hand * half.x / 2, floor + kRail}, {0.8f * half.x, 0}), season);
  }
}

void addInnSign(Canvas& canvas, vec3 bracket) {
  constexpr float kArm = 1.6_m;
  constexpr vec3 kHalf{10_cm, 55_cm, 50_cm};
  const vec3 centre = bracket + vec3(0, -kHalf.y - 20_cm, kArm - kHalf.z - 10_cm);
  addBeam(canvas, bracket, bracket + vec3(0, 0, kArm), vec2(10_cm), kTimber);
  addBeam(canvas, bracket + kUp * 70_cm, bracket + vec3(0, 0, kArm - 30_cm), vec2(4_cm), kIron);
  for (const float z : {-30_cm, 30_cm})
    canvas.line(centre + vec3(0, 0, z), {centre.x, bracket.y, centre.z + z}, kIron.middle());
  // A rayed sun, in a gilt border.
  canvas.box({centre - kHalf * vec3(0.4f, 1, 1), centre + kHalf * vec3(0.4f, 1, 1)}, [&](vec3 point) {
    const vec2 from = abs(vec2(point.z - centre.z, point.y - centre.y));
    const float fromRay = std::min({from.x, from.y, std::abs(from.x - from.y) * 0.7f});
    const bool isSun = length(from) < 19_cm || (length(from) < 37_cm && fromRay < (38_cm - length(from)) / 4);
    return isSun || from.x > kHalf.z - 5_cm || from.y > kHalf.y - 5_cm ? kGilding.middle() : kPaint.middle();
  });
}

void addPorchFrame(Canvas& canvas, const HousePlan& plan, const Wing& porch) {
  constexpr vec2 kPost{12_cm, 12_cm};
  constexpr float kBrace = 40_cm;
  const float head = porch.eave - plan.roofThickness();
  const float front = porch.centre.y + porch.half.y - kPost.x / 2;
  const auto at = [&](float hand, float height) {
    return vec3(porch.centre.x + hand * (porch.half.x - kPost.x), height, front);
  };
  addBeam(canvas, at(-1, head), at(1, head), kPost, kTimber);
  addBeam(canvas, at(0, head), at(0, porch.ridge() - plan.roofThickness()), kPost, kTimber);
  for (const float hand : {-1.0f, 1.0f}) {
    addBeam(canvas, at(hand, -kFootingDepth), at(hand, head), kPost, kTimber);
    addBeam(canvas, at(hand, head), at(hand, head) - vec3(0, 0, 2 * porch.half.y), kPost, kTimber);
    addBeam(canvas, at(hand, head - kBrace), at(hand, head) - vec3(hand * kBrace, 0, 0), kPost * 0.7f, kTimber);
  }
}

}  // namespace aleph::scenery
