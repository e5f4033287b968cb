#include "scenery/drawing/maths.h"

namespace aleph::scenery {
namespace {

float eased(float share) { return share * share * (3 - 2 * share); }

float mottleOfLayer(vec2 point, int layer) {
  const int x = floorToInt(point.x);
  const int y = floorToInt(point.y);
  const float across = eased(point.x - static_cast<float>(x));
  const auto row = [&](int at) { return blend(chanceAt(x, at, layer), chanceAt(x + 1, at, layer), across); };
  return 2 * blend(row(y), row(y + 1), eased(point.y - static_cast<float>(y))) - 1;
}

}  // namespace

float mottle(vec2 point) { return mottleOfLayer(point, 0); }

float mottle(vec3 point) {
  const int layer = floorToInt(point.z);
  return blend(mottleOfLayer(point, layer), mottleOfLayer(point, layer + 1), eased(fraction(point.z)));
}

}  // namespace aleph::scenery
