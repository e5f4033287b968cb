#include "scenery/layout/thing.h"

namespace aleph::scenery {
namespace {

Thing partAt(Thing thing, Part part, vec3 own) {
  thing.specimen.part = part;
  thing.place = thing.fromOwn(inPlan(own));
  thing.height += (thing.axes() * own).y;
  return thing;
}

}  // namespace

Thing movingPartOf(const Thing& thing) { return partAt(thing, Part::Moving, measure(thing.specimen).hinge); }

std::vector<Thing> partsOf(const Thing& thing) {
  const Kind kind = thing.specimen.kind;
  if (!isBuilding(kind) && kind != Kind::Washing) return {thing};
  std::vector<Thing> parts;
  const auto add = [&](Part part, vec3 own) -> Thing& { return parts.emplace_back(partAt(thing, part, own)); };
  if (isBuilding(kind)) {
    add(Part::Indoors, {});
    const uint64_t household = hashOf(0, thing.place.x, thing.place.z);
    for (const auto& [piece, position, front] : interiorOf(thing.specimen, household, thing.hasBook).furniture) {
      Thing& added = add(Part::Whole, position);
      added.specimen = {Kind::Furniture, static_cast<int>(piece), thing.specimen.seed};
      added.rotation = thing.rotation * facing(front);
      added.scale.x = added.scale.z = std::min(thing.scale.x, 1.0f);
    }
  }
  parts.push_back(movingPartOf(thing));
  add(Part::Fixed, {});
  return parts;
}

}  // namespace aleph::scenery
