#include "app/traced_world.h"

#include "app/shared_options.h"
#include "scenery/layout/sculpture.h"
#include "voxel/single_ray.h"

namespace aleph::app {
namespace {

constexpr Control kControls[] = {
    {"earlier", "i", "{i}, {k}", "Half an hour earlier or later"},
    {"later", "k"},
    {"runHours", "t", "{t}", "Let the hours run, or stop them"},
    {"lantern", "o", "{o}", "Carry a lantern, or put it out"},
    {"steps", "F4", "F4", "The steps that each ray takes", Control::Roaming},
};

}  // namespace

WorldKind TracedWorld::kind(std::string_view name, std::string title, decltype(WorldKind::open) open) {
  WorldKind kind = OutdoorWorld::kind(name, std::move(title), std::move(open));
  kind.isTraced = true;
  kind.options.insert(kind.options.end(), {kDayLengthOption, kLanternOption, kTracerOption, kStepsOption});
  std::ranges::copy(kControls, std::back_inserter(kind.controls.controls));
  return kind;
}

std::optional<float> TracedWorld::rangeAlong(vec3 direction) const {
  const auto hit = traceRay(entities(), {view().eye, direction});
  return hit ? std::optional(hit->distance) : std::nullopt;
}

TracedWorld::TracedWorld(const WorldContext& context, const Options& options, const scenery::Layout& ground,
                         const CameraSetup& camera, const edit::Strokes& strokes)
    : OutdoorWorld(options, ground, camera, strokes),
      isOnCpu_(context.renderer == nullptr),
      showsSteps_(options.isOn("steps")),
      hasLantern_(options.isOn("lantern")) {}

void TracedWorld::advance(const Controls& controls, const Tick& tick) {
  constexpr vec3 kFlame{3, 1.7f, 0.75f};
  constexpr float kRadius = 0.04f;
  constexpr float kRange = 22;
  OutdoorWorld::advance(controls, tick);
  const Look look = camera().view().look;
  const vec3 hand = look.right() * 0.2f + vec3(0, -0.3f, 0);  // Within the walker's own width, so never in a wall.
  entities().setLight(lantern_, {{hand, kRadius, hasLantern_ ? kFlame : vec3(0), kRange}, camera().eye()});
}

void TracedWorld::writePlace(Destination& place) const {
  OutdoorWorld::writePlace(place);
  hasLantern_ ? place.options.set("lantern", "1") : place.options.erase("lantern");
}

void TracedWorld::describe(Json& state) const {
  OutdoorWorld::describe(state);
  state.set("hour", time().describe()).set("lantern", hasLantern_);
}

void TracedWorld::addStats(Json& stats) const {
  stats.set("instances", entities().entities().size()).set("models", entities().modelCount());
}

void TracedWorld::command(std::string_view action, const Json& command) {
  if (action == "steps") showsSteps_ = !showsSteps_;
  if (action == "lantern") hasLantern_ = !hasLantern_;
  if (action == "earlier" || action == "later") time().shift(action == "later" ? 0.5 : -0.5);
  if (action == "runHours") time().runOrStop();
  if (action == "hour") time().setHour(command["value"].number());
  OutdoorWorld::command(action, command);
}

float TracedWorld::pixelAngle(const Tick& tick) const {
  return 2 * camera().view().spread(tick.pictureSize).y / static_cast<float>(tick.pictureSize.y);
}

scene::Outlook TracedWorld::outlook(const Tick& tick, float glow) const {
  constexpr float kBesideASlope = 0.8f;  // The nearest ground can be nearer than that straight below.
  const WorldPosition eye = camera().eye();
  float aboveGround = std::max(camera().view().eye.y - queries().ground().spotAt(eye).height, 0.0f);
  if (const scenery::Sculpture* sculpture = queries().ground().layout().sculpture())
    aboveGround = std::max(aboveGround - sculpture->above, 0.0f);
  // What was built is part of the ground's chunks, however high it reaches.
  const edit::Strokes& strokes = queries().ground().strokes();
  for (int metres = 4; static_cast<float>(metres) < 2 * aboveGround && !strokes.empty(); metres *= 2) {
    const auto reach = static_cast<float>(metres);
    if (strokes.touch(edit::Bounds::around(eye, vec3(reach)), only(edit::Action::Add))) aboveGround = reach / 2;
  }
  return {land::Point::under(eye),
          aboveGround * kBesideASlope,
          land::Point::under(camera().focus()),
          pixelAngle(tick),
          glow,
          eye.y.approximately()};
}

}  // namespace aleph::app
