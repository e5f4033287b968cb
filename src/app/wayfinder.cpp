#include "app/wayfinder.h"

#include <fmt/format.h>

#include "scene/outlook.h"
#include "scenery/layout/vantage.h"

namespace aleph::app {
namespace {

using enum Control::When;

// clang-format off
constexpr Control kControls[] = {
  {"map", "z", "{z}", "The map", Roaming, "Map"},
  {"anotherVillage", "j", "{j}", "Jump to another village", Roaming},
  {"anotherVillage", "j", "", "Jump to another village", OnMap, "Jump"},
  {"map", "z", "", "Back to the view", OnMap, "Close"},
  {"forward", "KeyW ArrowUp", "", "", OnMap},
  {"back", "KeyS ArrowDown", "", "", OnMap},
  {"left", "KeyA ArrowLeft", "", "", OnMap},
  {"right", "KeyD ArrowRight", "", "", OnMap},
  {"up", "KeyE", "", "", OnMap},
  {"down", "KeyQ", "", "", OnMap},
};

constexpr Hint kHints[] = {
  {InputDevice::Mouse, OnMap, "Drag to pan, and scroll to zoom. Click to go there."},
  {InputDevice::Touch, OnMap, "Drag to pan, and pinch to zoom. Tap to go there."},
  {InputDevice::Gamepad, OnMap, "The left stick pans, and the triggers zoom. X goes to the middle."},
};
// clang-format on

/// Such as "1.2 km north-east".
std::string describeWay(vec2 way) {
  constexpr std::string_view kPoints[] = {"north", "north-east", "east", "south-east",
                                          "south", "south-west", "west", "north-west"};
  const float metres = std::round(length(way) / 50) * 50;
  return fmt::format("{} {}", metres < 1000 ? fmt::format("{} m", metres) : fmt::format("{:.1f} km", metres / 1000),
                     kPoints[floorMod(std::lround(degrees(std::atan2(way.x, -way.y)) / 45), 8)]);
}

}  // namespace

void addWayfinding(WorldControls& controls) {
  std::ranges::copy(kControls, std::back_inserter(controls.controls));
  std::ranges::copy(kHints, std::back_inserter(controls.hints));
}

Destination viewOf(const scenery::Layout& layout, const scenery::Village& village, Destination present) {
  for (const auto& [name, value] : vantageOf(layout, village).query()) {
    if (name != "time" || !present.options.has(name)) present.options.set(name, value);
  }
  present.panels = {};
  return present;
}

void Wayfinder::follow(Bearings bearings) {
  bearings_ = std::move(bearings);
  if (const auto coord = scenery::ParishCoord::under(here()); std::exchange(parish_, coord) != coord) {
    pending_.emplace(streamer_, [layout = bearings_.layout, place = here()](const Progress&) {
      std::vector<scenery::Site> sites;
      for (const auto& parish : layout.parishesIn(place, place, scenery::ParishCoord::kMetres)) {
        if (parish->site() != nullptr) sites.push_back(*parish->site());
      }
      return sites;
    });
  }
  if (auto* sites = pending_ ? pending_->poll(scene::turn::kThings) : nullptr) {
    sites_ = std::move(*sites);
    pending_.reset();
  }
}

std::string Wayfinder::locality() const {
  if (!sites_) return "";
  if (sites_->empty()) return "The wilds";
  const scenery::Site& nearest =
      *std::ranges::min_element(*sites_, {}, [&](const scenery::Site& site) { return length(site.centre - here()); });
  const vec2 way = here() - nearest.centre;
  return length(way) < scenery::Village::kRadius ? nearest.name
                                                 : fmt::format("{} of {}", describeWay(way), nearest.name);
}

void Wayfinder::describe(Json& state) const {
  state.set("compass", Json().set("locality", locality()).set("north", map_ ? 0 : -scenery::roundToInt(bearings_.yaw)));
}

Destination Wayfinder::anotherVillage(const Destination& present) const {
  constexpr scenery::Range kLeap{3000, 12'000};  // Metres.
  Random random(hashOf(bearings_.layout.land().seed(), here().x, here().z, std::lround(bearings_.yaw)));
  const vec2 way = scenery::inPlan(scenery::heading(random.between(0, scenery::kTurn)));
  const land::Point aim = land::Point::under(bearings_.place + dvec3(scenery::atHeight(way * kLeap.draw(random), 0)));
  const auto sites = bearings_.layout.sitesNearest(aim, 1, [&](const scenery::Site& site) {
    return site.isVillage() && length(site.centre - here()) > scenery::Village::kRadius;
  });
  if (sites.empty()) throw InputError("there is no other village within 30 km");
  return viewOf(bearings_.layout, *bearings_.layout.villageOn(sites.front()), present);
}

void Wayfinder::showMap(bool isShown) {
  if (isShown == (map_ != nullptr)) return;
  map_ = isShown ? std::make_unique<map::LiveMap>(streamer_, jobs_, bearings_.layout, here(), bearings_.yaw) : nullptr;
}

bool Wayfinder::steerMap(const Controls& controls, float seconds, ivec2 pictureSize, float inkScale) {
  constexpr float kHalvingsANotch = 2;  // Times those of an orbit, for a wheel: the map has far to go.
  map_->pan(controls.pan + vec2(-controls.move.x, controls.move.z) * seconds);
  map_->zoom(controls.zoom * (controls.pointer ? kHalvingsANotch : 1) - 2 * controls.move.y * seconds,
             controls.pointer.value_or(vec2(0.5f)));
  return map_->update(pictureSize, inkScale);
}

Destination Wayfinder::destinationAt(vec2 point, const Destination& present) const {
  const scenery::Layout& layout = bearings_.layout;
  const vec2 pixel = point * vec2(map_->frame().size);
  if (const scenery::Site* site = map_->siteNamedAt(pixel)) return viewOf(layout, *layout.villageOn(*site), present);
  const land::Point target = map_->frame().pointAt(pixel);
  // One arrives as high above the ground as one was.
  const double aboveGround = std::max(bearings_.place.y.approximately() - layout.spotAt(here()).footing(), 0.0);
  const WorldPosition at = target.at(layout.spotAt(target).footing() + aboveGround) + dvec3(0);
  Destination there = present.with("at", formatPosition(at));
  there.panels = {};
  return there;
}

}  // namespace aleph::app
