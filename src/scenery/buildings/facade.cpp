#include "scenery/buildings/house.h"

namespace aleph::scenery {

Facade::Facade(const HousePlan& plan, const Wing& wing, vec3 out)
    : plane(Sheet::Plane::upright(atHeight(wing.centre + inPlan(out) * wing.half, 0), out)),
      half(dot(wing.half, abs(inPlan(plane.across)))),
      bays(std::max(roundToInt(2 * half / plan.bay), 1)),
      plan_(plan),
      wing_(wing) {
  chooseOpenings();
}

bool Facade::isFree(const Rect& area) const {
  const auto isClear = [&](float across) {
    const auto blocks = [&](const Wing& other) {
      return &other != &wing_ && other.role != Wing::Role::Dormer &&
             other.distanceTo(inPlanAt(across)) < other.overhang &&
             area.low.y < plan_.roofHeight(other, inPlanAt(across));
    };
    const bool byDoor =
        door && std::abs(across - door->centre().x) < plan_.doorSize.x / 2 + 20_cm && area.low.y < door->high.y;
    const bool byHearth = plan_.isDwelling() && &wing_ == &plan_.wings.front() && plane.out.x < 0 &&
                          std::abs(across) < kHearthHalfWidth - 20_cm && area.low.y < 2_m;
    return std::abs(across) < half && !byHearth && area.high.y < topAt(across) - plan_.roofThickness() && !byDoor &&
           std::ranges::none_of(plan_.wings, blocks);
  };
  return isClear(area.low.x) && isClear(area.centre().x) && isClear(area.high.x);
}

void Facade::tryWindow(vec2 sill, const WindowStyle& style) {
  const Rect opening = Rect::standing(sill, style.size);
  if (isFree(opening.grown({style.hasShutters ? style.size.x * 0.42f : 0, 0}))) windows.push_back({opening, style});
}

void Facade::chooseOpenings() {
  constexpr float kAtticSill = 45_cm;
  if (wing_.role == Wing::Role::Tower) return;
  if (wing_.role == Wing::Role::Dormer) {
    if (isFront())
      windows.push_back(
          {Rect::standing({0, wing_.eave - kAtticWindow.size.y - 10_cm}, kAtticWindow.size), kAtticWindow});
    return;
  }
  if (isFront() && &wing_ == &plan_.wings.front()) {
    door = Rect::standing({plan_.doorX, kFloorHeight}, plan_.doorSize);
    const float sill = wing_.eave + kEyebrowLift - plan_.roofThickness() - kAtticWindow.size.y - 32_cm;
    for (const float across : plan_.eyebrows) tryWindow({across, sill}, kAtticWindow);
  }
  if (plan_.window.size == vec2(0)) return;
  float floor = 0;
  for (const Storey& storey : plan_.storeys) {
    WindowStyle style = plan_.window;
    style.hasShutters = style.hasShutters && !storey.isFramed;
    for (int bay = 0; bay < bays; ++bay) tryWindow({(bayEdge(bay) + bayEdge(bay + 1)) / 2, floor + style.sill}, style);
    floor += storey.height;
  }
  if (isGable() && plan_.isDwelling()) tryWindow({0, floor + kAtticSill}, kAtticWindow);
}

}  // namespace aleph::scenery
