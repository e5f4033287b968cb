// What a step asks of the world.
#include "play/walker.h"
#include "runtime/simulation.h"

namespace aleph::runtime {

std::optional<play::Touch> Simulation::sweepThings(const play::Upright& box, dvec3 travel, play::Filter filter) const {
  entityMet_ = {};
  const std::optional<play::Touch> standing = solids_->sweep(box, travel, filter, thingMet_);
  if (standing && standing->distance == 0) return standing;
  const dvec3 left = standing ? travel * (standing->distance / length(travel)) : travel;
  const std::optional<play::Touch> moving = entities_.sweep(box, left, filter, entityMet_);
  return moving ? moving : standing;
}

std::optional<play::Touch> Simulation::meet(const play::Upright& box, vec3 travel, const game::Filter& filter) const {
  const play::Filter own{filter.ground, filter.things, filter.soft, false, filter.except.id};
  if (!filter.ground) return filter.things ? sweepThings(box, travel, own) : std::nullopt;
  return filter.strokes < strokeCount() ? queries_.after(filter.strokes).sweep(box, travel, own)
                                        : queries_.sweep(box, travel, own);
}

game::Touch Simulation::described(const play::Touch& touch, const WorldPosition& start, vec3 direction) const {
  game::Touch converted = toPublic(touch, start, direction);
  if (converted.isGround) return converted;
  converted.entity = entityMet_;
  if (!entityMet_ && thingMet_ != nullptr) converted.thing = *thingMet_;
  return converted;
}

std::optional<game::Touch> Simulation::ray(const game::Ray& ray, float reach, const game::Filter& filter) const {
  const WorldPosition origin = toEngine(ray.origin);
  const vec3 direction = directionOf(ray.direction);
  const auto touch = meet({origin}, direction * checked(reach, 0, kMostReach, "a ray's reach"), filter);
  return touch ? std::optional(described(*touch, origin, direction)) : std::nullopt;
}

std::optional<game::Touch> Simulation::sweep(const game::Box& box, Vector travel, const game::Filter& filter) const {
  constexpr float kMostHalf = 8;
  const WorldPosition centre = toEngine(box.centre);
  for (const float half : {box.half.x, box.half.y, box.half.z}) checked(half, 0, kMostHalf, "a box's half side");
  const auto touch = meet({centre, toEngine(box.half)}, checked(travel, kMostReach, "a box's travel"), filter);
  return touch ? std::optional(described(*touch, centre, toEngine(normalized(travel)))) : std::nullopt;
}

std::optional<game::Sight> Simulation::pointAt(const game::Ray& ray, float reach, const game::Filter& filter) const {
  const WorldPosition origin = toEngine(ray.origin);
  const vec3 direction = directionOf(ray.direction);
  checked(reach, 0, kMostReach, "a ray's reach");
  if (pointing && !filter.except) return pointing(origin, direction, reach, filter);
  const auto touch = meet({origin}, direction * reach, filter);
  if (!touch) return std::nullopt;
  return game::Sight{described(*touch, origin, direction),
                     fillAt(queries_.ground(), origin + dvec3(direction) * touch->distance, *touch)};
}

void Simulation::walk(game::Walker& walker, Vector velocity, bool jumps) {
  constexpr float kFastest = 100, kTurningSeconds = 0.08f;
  const play::Walker::Build build{checked(walker.radius, 0.02f, 4, "a walker's radius"),
                                  checked(walker.height, 0.1f, 16, "a walker's height"), walker.self.id};
  const vec3 stride = checked(level(velocity), kFastest, "a walker's velocity") * now.delta;
  game::Placement placement = walker.self ? placementOf(walker.self) : game::Placement{};
  play::Walker legs(
      queries_, toEngine(walker.feet), build,
      {checked(walker.rise, -1e4f, 1e4f, "a walker's rise"), walker.isGrounded, walker.passesOnTheLeft ? -1.0 : 1.0});
  legs.step(stride, jumps, now.delta);
  walker.feet = placement.position = toPublic(legs.feet());
  walker.rise = static_cast<float>(legs.momentum().rise);
  walker.isGrounded = legs.momentum().isGrounded;
  walker.passesOnTheLeft = legs.momentum().hand < 0;
  if (!walker.self) return;
  if (stride != vec3(0)) {
    const Vector front = level(placement.rotation * Vector{0, 0, 1});
    const float turn =
        degrees(std::atan2(cross(front, velocity).y, dot(front, velocity))) * saturate(now.delta / kTurningSeconds);
    placement.rotation = game::Rotation::about(game::kUp, turn) * placement.rotation;
  }
  move(walker.self, placement);
}

Vector Simulation::wayRoundStrokes(const game::Position& centre, float radius) const {
  const vec2 way = queries_.ground().wayClear(toEngine(centre), checked(radius, 0, 16, "a radius"));
  return {way.x, 0, way.y};
}

float Simulation::roomBehind(const WorldPosition& focus, vec3 forward) const {
  constexpr vec3 kLens(0.16f);
  if (rig.distance == 0) return 0;
  const auto wall = meet({focus, kLens}, -forward * rig.distance, {.except = rig.followed});
  return wall ? static_cast<float>(wall->distance) : rig.distance;
}

}  // namespace aleph::runtime
