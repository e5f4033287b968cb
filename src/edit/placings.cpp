#include "edit/placings.h"

namespace aleph::edit {

bool isRemoved(const Strokes& strokes, const WorldPosition& pivot, size_t since, float slack) {
  constexpr float kAside = 0.004f;
  return !strokes.empty() && strokes.touch(Bounds::around(pivot, {kAside, slack, kAside}), only(Action::Remove), since);
}

Bounds columnOver(land::Point corner, float side, float margin) {
  return Bounds::of({vec3(-margin), vec3(side + margin)}, corner.at(0)).column();
}

std::vector<StampedThing> stampedOn(const Strokes& strokes, land::Point corner, float side, uint64_t seed) {
  std::vector<StampedThing> things;
  for (const size_t index : strokes.find(columnOver(corner, side, 1), only(Action::Stamp))) {
    const Stamp& stamp = strokes[index].stamp;
    const WorldPosition pivot = positionOf(strokes[index].at);
    const vec2 offset = land::Point::under(pivot) - corner;
    if (stamp.isImported || std::min(offset.x, offset.y) < 0 || std::max(offset.x, offset.y) >= side) continue;
    things.push_back({{.specimen = {static_cast<scenery::Kind>(stamp.model), stamp.variant, seed},
                       .colourVariant = stamp.variant,
                       .place = land::Point::under(pivot),
                       .height = static_cast<float>(pivot.y.approximately()),
                       .rotation = stamp.rotation(),
                       .scale = vec3(stamp.scale())},
                      index + 1});
  }
  return things;
}

}  // namespace aleph::edit
