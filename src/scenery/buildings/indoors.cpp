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
  constexpr float kReveal = 32_cm;  // As far as the outer skin.
  const Facade facade(plan, wing, out);
  const float half = facade.half - kWallThickness;
  const Sheet::Plane plane{facade.plane.pointAt({}, -kWallThickness), facade.plane.across, kUp, -out};
  Sheet sheet(canvas, plane, {{-half, 0}, {half, wing.ridge()}});
  sheet.confine([&](float across) { return Range{0, facade.topAt(across) - plan.roofThickness()}; });
  sheet.fill(sheet.bounds(), [&](vec2 point) {
    const auto opens = [&](const Facade::Window& window) { return window.opening.holds(point); };
    if (std::ranges::any_of(facade.windows, opens) || isInOtherRoom(plan, wing, plane.pointAt(point))) return Relief{};
    if (plan.purpose == Purpose::Store) return Relief{0, kPlank.at(grainAt(point))};
    const bool isSkirting = plan.isDwelling() && point.y < kFloorHeight + 14_cm;
    return isSkirting ? Relief{0, kTimber.middle()} : Relief{0, kPlaster.at(0.8f + mottle(point / 60_cm) / 6)};
  });
  if (facade.door) sheet.cut(*facade.door);
  sheet.emboss(kReveal - canvas.voxel());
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

constexpr float kRiser = 20_cm;
constexpr float kTread = 22_cm;

void addStair(Canvas& canvas, const Flight& flight) {
  constexpr float kRail = 90_cm;
  const int steps = roundToInt(flight.well.size().x / kTread);
  const auto alongBy = [&](float share) { return flight.way * flight.well.size().x * (share - 0.5f); };
  for (int step = 1; step <= steps; ++step) {
    const float x = alongBy(shareOf(2 * step - 1, 2 * steps)), top = flight.heights.at(shareOf(step, steps));
    canvas.box(
        {{x - kTread / 2, top - kRiser - kBoardThickness, flight.well.low.y},
         {x + kTread / 2, top, flight.well.high.y}},
        [&](vec3 point) { return point.y > top - 4_cm ? kPlank.at(grainAt(inPlan(point))) : kTimber.lightest(); });
  }
  // The rail leaves the lowest steps free, and ends at the ceiling.
  const auto edgeAt = [&](float share, float above) {
    return vec3(alongBy(share), flight.heights.at(share) + above, flight.well.high.y + 3_cm);
  };
  addBeam(canvas, edgeAt(0.2f, kRail), edgeAt(0.62f, kRail), vec2(5_cm), kTimber);
  for (const float share : {0.2f, 0.34f, 0.48f, 0.62f})
    addBeam(canvas, edgeAt(share, 0), edgeAt(share, kRail), vec2(4_cm), kTimber);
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
      addBeam(canvas, {x, y, all.high.y}, {x, y, meetsWell ? well.high.y : all.low.y}, kJoist, kTimber);
    }
  }
}

}  // namespace

void addIndoors(Canvas& canvas, const HousePlan& plan) {
  constexpr vec2 kFlagstone{70_cm, 50_cm};
  for (const Wing& wing : plan.wings) {
    if (!isRoom(wing)) continue;
    for (const vec3 out : kSides) lineWall(canvas, plan, wing, out);
    lineRoof(canvas, plan, wing);
    layFloor(canvas, Rect::about(wing.centre, wing.half - kBearing), kFloorHeight, kAshlar, kFlagstone);
  }
  if (plan.isDwelling()) {
    const vec3 foot(kWallThickness - plan.wings.front().half.x, kFloorHeight + kMantel, 14_cm - kHearthHalfWidth);
    canvas.box({foot, {foot.x + 40_cm, plan.storeys.front().height, -foot.z}},
               [](vec3 point) { return kPlaster.at(0.6f + mottle(point / 50_cm) / 4); });
  }
  for (const Flight& flight : plan.flights()) {
    addStair(canvas, flight);
    addUpperFloor(canvas, plan, flight.heights.most, flight.well);
  }
}

Rect Flight::landing(bool isAtHead) const {
  constexpr float kDepth = 80_cm;
  const float hand = isAtHead ? way : -way;
  return Rect::about({hand * (well.high.x + kDepth / 2), well.centre().y}, {kDepth / 2, well.size().y / 2});
}

// The first is at the back, or under the ridge where it leads to a loft. The next turns back beside it.
std::vector<Flight> HousePlan::flights() const {
  constexpr float kHeadroom = 2.3_m;
  constexpr float kWidth = 1_m;
  const Wing& range = wings.front();
  const bool hasLoft =
      storeys.size() == 1 && range.ridge() - roofThickness() - storeys.front().height > kHeadroom + kBoardThickness;
  const size_t count = !isDwelling() ? 0 : hasLoft ? 1 : storeys.size() - 1;
  std::vector<Flight> flights;
  Range heights{0, kFloorHeight};
  float ceiling = 0, z = hasLoft ? -kWidth / 2 : kWallThickness - range.half.y;
  for (size_t storey = 0; storey < count; ++storey, z += kWidth + 20_cm) {
    ceiling += storeys[storey].height;
    heights = {heights.most, ceiling + kBoardThickness};
    const float run = kTread * static_cast<float>(roundToInt((heights.most - heights.least) / kRiser));
    flights.push_back({{{-run / 2, z}, {run / 2, z + kWidth}}, heights, storey % 2 == 0 ? -1.0f : 1.0f});
  }
  return flights;
}

}  // namespace aleph::scenery
