#include "runtime/simulation.h"

#include <fmt/ranges.h>

#include "runtime/sounds.h"
#include "scene/mote.h"

namespace aleph::runtime {
namespace {

constexpr size_t kMostPending = 64;  // Of sounds or notices, which nothing takes while a replay is hurried through.

}  // namespace

Simulation::Simulation(const scenery::Layout& layout, scenery::Season season, edit::SavedWorld& world, CellSource cells,
                       std::vector<std::string> actions)
    : world_(world),
      cellUnits_(cells.units),
      actions_(std::move(actions)),
      designs_(std::make_shared<Designs>(layout.land().seed(), season)),
      solids_(std::make_shared<Solids>(layout, designs_, std::move(cells))),
      tiles_(std::make_shared<scene::GroundTiles>(layout)),
      entities_(designs_),
      queries_(std::bind_front(&Simulation::sweepThings, this), scene::GroundVolume(layout, {}, tiles_)) {
  restroke({});
}

void Simulation::beginStep(bool waits) {
  entities_.beginStep();
  screen = {};
  rig.isPlaced = false;
  for (const std::shared_ptr<Errand>& errand : std::vector(errands_)) {
    if (waits ? errand->dueAt() > now.seconds : !errand->isDone()) continue;
    std::erase(errands_, errand);
    errand->finish(*this);
  }
}

void Simulation::inBackground(std::function<Errand::Sequel()> work) {
  constexpr double kDelay = 0.5 - 1e-6;  // Seconds.
  errands_.push_back(std::make_shared<Errand>(std::move(work), now.seconds + kDelay));
}

uint32_t Simulation::bitOf(std::string_view action) const {
  const auto known = std::ranges::find(actions_, action);
  if (known == actions_.end())
    refuse("there is no action {}; the rules have: {}", excerpt(action), fmt::join(actions_, ", "));
  return 1U << (known - actions_.begin());
}

void Simulation::takePointer() {
  requests.tookPointer = true;
  now.pointer.clicks = 0;
  now.pointer.dragStart.reset();
}

void Simulation::placeCamera(const game::Position& eye, Vector forward) {
  toEngine(eye);
  now.camera.forward = toPublic(directionOf(forward));
  if (!rig.followed) now.camera.eye = now.camera.focus = eye;
  rig.isPlaced = true;
}

void Simulation::follow(game::Entity entity, Vector offset, float distance) {
  if (entity) placementOf(entity);
  checked(offset, kMostReach, "the camera's offset");
  rig = {entity, offset, checked(distance, 0, kMostReach, "the camera's distance"), rig.isPlaced};
}

void Simulation::remove(game::Entity entity) {
  entities_.remove(entity);
  if (!has(rig.followed)) rig.followed = {};
}

void Simulation::play(const game::Sound& sound, const game::Position& position) {
  const std::pair cue(cueOf(sound), toEngine(position));
  if (requests.cues.size() < kMostPending) requests.cues.push_back(cue);
}

void Simulation::spark(const game::Spark& spark) {
  toEngine(spark.position);
  checked(spark.radius, 0, 100, "a spark's radius");
  if (screen.sparks.size() < scene::kMostMotes) screen.sparks.push_back(spark);
}

void Simulation::restroke(const edit::Strokes& changes) {
  queries_.restroke(world_.strokes(), changes);
  solids_->restroke(world_.strokes(), changes);
  scenery_ = std::make_shared<LandScenery>(queries_.ground().layout(), world_.strokes(), designs_);
}

void Simulation::stroke(const game::Stroke& stroke) {
  std::vector strokes{toEngine(stroke, world_.files().size())};
  if (stroke.action == game::Stroke::Action::Remove) {
    strokes.clear();
    for (const WorldPosition& pivot : scenery_->pivotsWith(toEngine(stroke.at)))
      strokes.push_back({.at = edit::toMillimetres(pivot),
                         .action = edit::Action::Remove,
                         .continues = stroke.continues || !strokes.empty()});
  }
  world_.add(strokes);
  restroke(edit::Strokes(std::move(strokes)));
}

void Simulation::turn(const game::Thing& door, game::Rotation rotation) {
  if (door.kind != "door") refuse("only a door can be turned, and this is {}", excerpt(door.kind));
  const game::Rotation turned = checked(rotation);
  doors[land::Point::under(toEngine(door.position))] = turned;
  requests.turnsDoors = true;
}

void Simulation::setHour(double hour) {
  if (!std::isfinite(hour)) refuse("the hour cannot be {}", hour);
  now.hour = hour - 24 * std::floor(hour / 24);
  now.darkness = scene::darknessAt(static_cast<float>(now.hour));
}

void Simulation::setWeather(std::string_view name) {
  if (std::ranges::count(kWeathers, name) == 0)
    refuse("the weather cannot be {}; use {}", excerpt(name), fmt::join(kWeathers, ", "));
  weather = name;
}

void Simulation::refill(const game::Position& position) {
  const land::Point point = land::Point::under(toEngine(position));
  if (cellUnits_ == 0) return;
  const Solids::Key cell{floorDiv(point.x + cellUnits_ / 2, cellUnits_),
                         floorDiv(point.z + cellUnits_ / 2, cellUnits_)};
  solids_->refill(cell.first, cell.second);
  if (std::ranges::count(requests.refills, cell) == 0) requests.refills.push_back(cell);
}

std::string Simulation::shown(std::string_view text) const {
  constexpr size_t kMostItems = 32, kMostBytes = 2000;
  if (screen.lines.size() + screen.buttons.size() == kMostItems)
    refuse("a step shows at most {} lines, meters and buttons", kMostItems);
  if (text.size() > kMostBytes) refuse("the text {} is longer than {} bytes", excerpt(text), kMostBytes);
  return std::string(text);
}

void Simulation::notice(std::string_view text) {
  if (requests.notices.size() == kMostPending) requests.notices.erase(requests.notices.begin());
  requests.notices.push_back(shown(text));
}

void Simulation::save(std::string bytes) {
  if (bytes.size() > kMostSavedBytes) refuse("a game saves at most {} MiB", kMostSavedBytes >> 20);
  requests.saves = requests.saves || bytes != keepsake;
  keepsake = std::move(bytes);
}

}  // namespace aleph::runtime
