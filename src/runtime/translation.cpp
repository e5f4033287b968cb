#include "runtime/translation.h"

#include "core/text.h"
#include "edit/stretches.h"
#include "runtime/designs.h"
#include "scene/edits/patterns.h"

namespace aleph::runtime {

void refusePosition(const game::Position& position) {
  refuse("a position is {},{},{}; use finite numbers, with X and Z within 1e15 and Y within 1e5", position.x(),
         position.y(), position.z());
}

float checked(float number, float least, float most, std::string_view what) {
  if (!(number >= least && number <= most)) refuse("{} cannot be {}; use {} to {}", what, number, least, most);
  return number;
}

vec3 checked(Vector vector, float most, std::string_view what) {
  if (!(length(vector) <= most))
    refuse("{} cannot be {},{},{}; use a length of up to {}", what, vector.x, vector.y, vector.z, most);
  return toEngine(vector);
}

vec3 directionOf(Vector direction) {
  if (!std::isnormal(length(direction)))
    refuse("a direction cannot be {},{},{}; give it a finite length", direction.x, direction.y, direction.z);
  return normalize(toEngine(direction));
}

Look lookAlong(vec3 forward) {
  return {degrees(std::atan2(forward.x, -forward.z)), degrees(std::asin(std::clamp(forward.y, -1.0f, 1.0f)))};
}

game::Rotation checked(const game::Rotation& rotation) {
  const float squared = dot(rotation.axis, rotation.axis) + square(rotation.w);
  if (std::abs(squared - 1) < 1e-5f) return rotation;
  if (!std::isnormal(squared)) refuse("a rotation is zero or not finite; make it with `about` or `facing`");
  return {rotation.axis * (1 / std::sqrt(squared)), rotation.w / std::sqrt(squared)};
}

game::Thing toPublic(const scenery::Thing& thing) {
  constexpr float kDoorHeight = 2, kHalfDoorThickness = 0.04f;  // Metres.
  const scenery::Measures measures = measure(thing.specimen);
  const mat3 axes = thing.axes();
  game::Thing converted{nameOf(thing.specimen.kind), thing.specimen.variant, toPublic(thing.positionOf()),
                        toPublic(axes[0]),           toPublic(axes[1]),      toPublic(axes[2])};
  if (isDoor(thing)) {
    converted.kind = "door";
    converted.size = {measures.door.x - measures.hinge.x, kDoorHeight, kHalfDoorThickness};
    return converted;
  }
  converted.size = {measures.reach.x, measures.height, measures.reach.y};
  converted.footprint = {measures.footprint.x, 0, measures.footprint.y};
  converted.flame = toPublic(measures.flame);
  return converted;
}

game::Thing toPublic(const scene::Identity& identity) {
  game::Thing thing = identity.thing ? toPublic(*identity.thing) : game::Thing{.kind = "stamp"};
  if (thing.kind != "door") thing.position = toPublic(identity.pivot);
  return thing;
}

std::string_view nameOf(voxel::Stuff stuff) {
  constexpr std::string_view kNames[] = {"air",    "plain", "water",   "turf",    "soil",  "sand",
                                         "gravel", "rock",  "snow",    "leaves",  "bark",  "wood",
                                         "rubble", "brick", "plaster", "roofing", "glass", "metal"};
  static_assert(std::size(kNames) == static_cast<size_t>(voxel::Stuff::Metal) + 1);
  return kNames[static_cast<size_t>(stuff)];
}

game::Touch toPublic(const play::Touch& touch, const WorldPosition& start, vec3 direction) {
  const auto distance = static_cast<float>(touch.distance);
  return {distance, toPublic(start) + toPublic(direction * distance), toPublic(touch.normal), nameOf(touch.stuff),
          !touch.entity};
}

std::string fillAt(const scene::GroundVolume& ground, const WorldPosition& point, const play::Touch& touch) {
  constexpr std::array<uint8_t, 3> kSnow{206, 209, 215}, kSand{149, 137, 111};
  if (touch.entity) return scene::fillLike(touch.material).name();
  const edit::Strokes& strokes = ground.strokes();
  const auto last = lastAt(strokes, point + dvec3(touch.normal) * -0.002, edit::kBrushing);
  if (last && strokes[*last].action != edit::Action::Dig) return strokes[*last].fill.name();
  return scene::fillLike({.colour = touch.stuff == voxel::Stuff::Snow ? kSnow : kSand, .stuff = touch.stuff}).name();
}

edit::Stroke toEngine(const game::Stroke& stroke, size_t files) {
  using edit::Stroke;
  Stroke converted{.at = edit::toMillimetres(toEngine(stroke.at)),
                   .action = static_cast<edit::Action>(stroke.action),
                   .continues = stroke.continues};
  if (converted.isAmong(edit::kBrushing)) {
    converted.span = glm::round(checked(stroke.sweep, game::Step::kMostReach, "a stroke's sweep") * 1000.0f);
    converted.half = ivec3(std::round(
        1000 * checked(stroke.radius, Stroke::kLeastHalf / 1e3f, Stroke::kMostHalf / 1e3f, "a stroke's radius")));
    converted.tip = stroke.isBox ? edit::Tip::Box : edit::Tip::Ball;
    if (converted.action != edit::Action::Dig) converted.fill = edit::Fill::named(stroke.fill);
  }
  if (converted.action != edit::Action::Stamp) return converted;
  edit::Stamp& stamp = converted.stamp;
  stamp.isImported = stroke.model.starts_with('#');
  if (stamp.isImported) {
    const double index = parseNumber(stroke.model.substr(1)).value_or(-1);
    if (index < 0 || index >= static_cast<double>(files))
      refuse("the saved world has no file {}", excerpt(stroke.model));
    stamp.model = static_cast<uint16_t>(index);
  } else {
    const Design design({stroke.model, stroke.variant});
    if (design.isCreature()) refuse("an animal cannot be stamped; add it as an entity");
    stamp.model = design.generator;
    stamp.variant = design.variant;
  }
  stamp.degrees = floorMod(std::lround(checked(stroke.turn, -1e6f, 1e6f, "a stamp's turn")), 360);
  stamp.percent = std::lround(100 * checked(stroke.scale, edit::Stamp::kLeastPercent / 1e2f,
                                            edit::Stamp::kMostPercent / 1e2f, "a stamp's scale"));
  return converted;
}

}  // namespace aleph::runtime
