// The inside of a building: plastered walls with their openings, floors, a stair and the underside of the roof.

#include "scenery/buildings/house.h"

namespace aleph::scenery {
namespace {

constexpr float kBearing = 20_cm;  // How far a floor reaches into a wall.
constexpr float kBoardThickness = 10_cm;

bool isRoom(const Wing& wing) { return wing.role == Wing::Role::Range; }

/// Whether a point is in the open space of another wing.
bool isInOtherRoom(const HousePlan& plan, const Wing& wing, vec3 point) {
  return std::ranges::any_of(plan.wings, [&](const Wing& other) {
    return &other != &wing && isRoom(other) && other.distanceTo(inPlan(point)) < -kWallThickness &&
           point.y < plan.roofHeight(other, inPlan(point));
  });
}

void lineWall(Canvas& canvas, const HousePlan& plan, const Wing& wing, vec3 out) {
  constexpr float kReveal = 24_cm;  // As far as the window's frame.
  const Facade facade(plan, wing, out);
  const float half = facade.half - kWallThickness;
  const Sheet::Plane plane{facade.plane.pointAt({}, -kWallThickness), facade.plane.across, kUp, -out};
  Sheet sheet(canvas, plane, {{-half, 0}, {half, wing.ridge()}});
  sheet.confine([&](float across) { return Range{0, facade.topAt(across) - plan.roofThickness()}; });
  sheet.fill(sheet.bounds(), [&](vec2 point) {
    const auto opens = [&](const Facade::Window& window) { return window.opening.holds(point); };
    const bool isOpen = (facade.door && facade.door->holds(point)) || std::ranges::any_of(facade.windows, opens);
    if (isOpen || isInOtherRoom(plan, wing, plane.pointAt(point))) return Relief{};
    return Relief{0, kPlaster.at(0.8f + mottle(point / 60_cm) / 6)};
  });
  sheet.emboss(kReveal);
}

void lineRoof(Canvas& canvas, const HousePlan& plan, const Wing& wing) {
  constexpr float kRafterSpacing = 80_cm;
  constexpr float kRafterDepth = 10_cm;
  Sheet sheet(canvas, Sheet::Plane::level(-kUp), Rect::about(wing.centre, wing.half - kBearing));
  sheet.fill(sheet.bounds(), [&](vec2 point) {
    const float height = plan.roofHeight(wing, point) - plan.roofThickness() - kBoardThickness;
    if (isInOtherRoom(plan, wing, atHeight(point, height + plan.roofThickness()))) return Relief{};
    const bool onRafter = fraction(point[wing.ridgeAxis] / kRafterSpacing) < 0.15f;
    return onRafter ? Relief{kRafterDepth - height, kTimber.middle()} : Relief{-height, kPlank.at(grainAt(point))};
  });
  sheet.emboss(0);
}

void layFloor(Canvas& canvas, const Rect& area, float top, Ramp ramp, vec2 unit) {
  if (std::min(area.size().x, area.size().y) <= 0) return;
  canvas.box({atHeight(area.low, top - kBoardThickness), atHeight(area.high, top)}, [&](vec3 point) {
    const int row = floorToInt(point.z / unit.y);
    return ramp.at(0.2f + 0.7f * chanceAt(floorToInt(point.x / unit.x + chanceAt(row, 0)), row));
  });
}

/// A straight flight along X, away from the door. Returns the hole that it needs in the floor above.
Rect addStair(Canvas& canvas, const HousePlan& plan, Range heights, float z) {
  constexpr float kRiser = 20_cm;
  constexpr float kTread = 22_cm;
  constexpr float kWidth = 1_m;
  const int steps = roundToInt((heights.most - heights.least) / kRiser);
  const float run = kTread * static_cast<float>(steps), way = plan.doorX > 0 ? -1 : 1;
  for (int step = 1; step <= steps; ++step) {
    const float x = way * (kTread * (static_cast<float>(step) - 0.5f) - run / 2);
    const float top = heights.at(shareOf(step, steps));
    canvas.box({{x - kTread / 2, top - kRiser - kBoardThickness, z}, {x + kTread / 2, top, z + kWidth}},
               [](vec3 point) { return kPlank.at(grainAt(inPlan(point))); });
  }
  return {{-run / 2, z}, {run / 2, z + kWidth}};
}

void addUpperFloor(Canvas& canvas, const HousePlan& plan, float top, const Rect& well) {
  constexpr vec2 kBoard{3_m, 20_cm};
  constexpr float kJoistSpacing = 1.2_m;
  constexpr vec2 kJoist{14_cm, 14_cm};
  for (const Wing& wing : plan.wings) {
    if (!isRoom(wing)) continue;
    Rect all = Rect::about(wing.centre, wing.half - kBearing);
    if (&wing != &plan.wings.front()) {
      all.low.y = plan.wings.front().half.y - kBearing;
      layFloor(canvas, all, top, kPlank, kBoard);
      continue;
    }
    for (const Rect& part : {Rect{all.low, {well.low.x, all.high.y}}, Rect{{well.high.x, all.low.y}, all.high},
                             Rect{{well.low.x, all.low.y}, {well.high.x, well.low.y}},
                             Rect{{well.low.x, well.high.y}, {well.high.x, all.high.y}}}) {
      layFloor(canvas, part, top, kPlank, kBoard);
    }
    for (int joist = 1; static_cast<float>(joist) * kJoistSpacing < all.size().x; ++joist) {
      const float x = all.low.x + static_cast<float>(joist) * kJoistSpacing, y = top - kBoardThickness - kJoist.y / 2;
      const bool meetsWell = std::abs(x) < well.high.x + kJoist.x;
      addBeam(canvas, {x, y, meetsWell ? well.high.y : all.low.y}, {x, y, all.high.y}, kJoist, kTimber);
    }
  }
}

}  // namespace

void addIndoors(Canvas& canvas, const HousePlan& plan) {
  constexpr vec2 kFlagstone{70_cm, 50_cm};
  constexpr float kHeadroom = 2.3_m;
  for (const Wing& wing : plan.wings) {
    if (!isRoom(wing)) continue;
    for (const vec3 out : kSides) lineWall(canvas, plan, wing, out);
    lineRoof(canvas, plan, wing);
    layFloor(canvas, Rect::about(wing.centre, wing.half - kBearing), kFloorHeight, kAshlar, kFlagstone);
  }
  // The stair is at the back, or under the ridge where it leads to a loft.
  const Wing& range = plan.wings.front();
  const Range heights{kFloorHeight, plan.storeys.front().height + kBoardThickness};
  if (!plan.isDwelling || range.ridge() - plan.roofThickness() - heights.most < kHeadroom) return;
  const float z = plan.storeys.size() > 1 && range.ridgeAxis == 0 ? kWallThickness - range.half.y : -50_cm;
  addUpperFloor(canvas, plan, heights.most, addStair(canvas, plan, heights, z));
}

}  // namespace aleph::scenery
