#include "scenery/layout/thing.h"

namespace aleph::scenery {

std::vector<Thing> partsOf(const Thing& thing) {
  const Kind kind = thing.specimen.kind;
  if (!isBuilding(kind) && kind != Kind::Washing) return {thing};
  std::vector<Thing> parts;
  const auto add = [&](Part part, vec3 own) -> Thing& {
    Thing& added = parts.emplace_back(thing);
    added.specimen.part = part;
    added.place = thing.fromOwn(inPlan(own));
    added.height += (thing.axes() * own).y;
    return added;
  };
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
  add(Part::Moving, measure(thing.specimen).hinge);
  add(Part::Fixed, {});
  return parts;
}

}  // namespace aleph::scenery
