#include "views.h"

#include <fmt/format.h>

#include "scenery/drawing/maths.h"

namespace aleph::bench {
namespace {

using scenery::isHouse;
using scenery::isTree;
using scenery::Kind;
using scenery::Thing;

/// What a view is of: at least so many things of a sort, in front of the camera and within so many metres.
struct Subject {
  bool (*includes)(Kind);
  int least = 0;
  float within = 0;
};

struct Recipe {
  std::string_view name;
  vec3 from;  ///< Metres from the green toward the river, above the ground, and aside.
  Look look;  ///< Yaw 0 looks away from the river.
  Subject subject;
  std::string_view options;
};

constexpr Recipe kRecipes[] = {
    {"village", {60, 24, 20}, {20, -20}, {isHouse, 8, 120}},
    {"lane", {22, 1.7f, 0}, {0, 0}, {isHouse, 3, 50}},
    {"forest", {318, 1.7f, -456}, {150, 3}, {isTree, 8, 30}},
    {"horizon", {0, 18, 0}, {60, -4}, {isTree, 100, 190}},
    {"night", {22, 6, 0}, {10, -10}, {isHouse, 3, 50}, "&time=night"},
};

Pose poseOf(const scenery::Layout& layout, vec3 from, Look look) {
  const auto village = layout.riverVillageNearest({});
  if (!village) throw std::runtime_error("the default land has no village to look at");
  const vec2 toRiver = village->toWater;
  const land::Point place = village->centre + (toRiver * from.x + scenery::sideways(toRiver) * from.z);
  return {place.at(layout.spotAt(place).height + from.y), look.turned({degrees(std::atan2(-toRiver.x, toRiver.y)), 0})};
}

std::vector<Thing> tallThingsAround(const scenery::Layout& layout, land::Point place, float metres) {
  const scenery::Region first = scenery::Region::under(place + vec2(-metres));
  const scenery::Region last = scenery::Region::under(place + vec2(metres));
  std::vector<Thing> things;
  for (int64_t z = first.z; z <= last.z; ++z) {
    for (int64_t x = first.x; x <= last.x; ++x)
      std::ranges::copy(layout.thingsIn({x, z}, scenery::Storey::Tall), std::back_inserter(things));
  }
  return things;
}

bool isInView(const Thing& thing, const Pose& pose, float within) {
  constexpr float kHalfWidth = radians(42);  // Of a 16:9 picture.
  const vec2 toThing = thing.place - land::Point::under(pose.eye);
  return length(toThing) < within && dot(normalize(toThing), scenery::inPlan(pose.look.ahead())) > std::cos(kHalfWidth);
}

/// Whether a trunk or a wall stands on the way by which the motions arrive, or just beyond it.
bool isInTheWay(const Thing& thing, const Pose& pose) {
  constexpr float kClearance = 0.4f;  // Metres.
  constexpr float kBeyond = 2;
  const auto fastest = static_cast<float>(std::ranges::max(kMotions, {}, &Motion::metresASecond).metresASecond);
  const scenery::Measures measures = measure(thing.specimen);
  if (measures.deckHeight > 0 || pose.eye.y.approximately() > thing.height + measures.height) return false;
  const int strides = static_cast<int>((fastest * kMotionFrames / kStepsASecond + kBeyond) / kClearance);
  for (int stride = 0; stride <= strides; ++stride) {
    const vec2 along = scenery::inPlan(pose.look.ahead()) * (kBeyond - kClearance * static_cast<float>(stride));
    const vec2 own = thing.toOwn(land::Point::under(pose.eye) + along);
    if (scenery::distanceToRectangle(own, measures.footprint) < kClearance) return true;
  }
  return false;
}

bool shows(const scenery::Layout& layout, const Pose& pose, const Subject& subject) {
  int inView = 0;
  for (const Thing& thing : tallThingsAround(layout, land::Point::under(pose.eye), subject.within)) {
    if (isInTheWay(thing, pose)) return false;
    if (subject.includes(thing.specimen.kind) && isInView(thing, pose, subject.within)) ++inView;
  }
  return inView >= subject.least;
}

View find(const scenery::Layout& layout, const Recipe& recipe) {
  constexpr int kMostMetresAside = 30;
  for (int aside = 0; aside <= kMostMetresAside; aside = aside > 0 ? -aside : 1 - aside) {
    const Pose pose = poseOf(layout, recipe.from + vec3(0, 0, aside), recipe.look);
    if (shows(layout, pose, recipe.subject)) return {recipe.name, pose, recipe.options};
  }
  throw std::runtime_error(
      fmt::format("the view \"{}\" has lost its subject; move it in bench/views.cpp", recipe.name));
}

/// Along the ground floor of the village's longest house, toward its hearth.
View indoors(const scenery::Layout& layout) {
  const auto lengthOf = [](const Thing& any) {
    return isHouse(any.specimen.kind) || any.specimen.kind == Kind::Inn ? -measure(any.specimen).roomsFrom.x : 0;
  };
  const Thing house = std::ranges::max(layout.riverVillageNearest({})->buildings, {}, lengthOf);
  const vec3 ahead = -house.rotation[0];
  return {"indoors",
          {house.positionOf({lengthOf(house) - 5, 1.86f, 0.5f}), {degrees(std::atan2(ahead.x, -ahead.z)), -12}},
          "&indoors=1"};
}

}  // namespace

std::string View::link() const {
  return fmt::format("world=valley&camera=fly&at={},{},{}&look={}{}", formatCoordinate(pose.eye.x),
                     formatCoordinate(pose.eye.y), formatCoordinate(pose.eye.z), formatLook(pose.look), options);
}

Step Motion::stepAlong(Look look) const {
  return {dvec3(look.ahead()) * (metresASecond / kStepsASecond), degreesASecond / kStepsASecond};
}

scenery::Layout defaultLayout() { return {land::Land("aleph"), 3}; }

std::vector<View> findViews(const scenery::Layout& layout) {
  std::vector<View> views;
  for (const Recipe& recipe : kRecipes) views.push_back(find(layout, recipe));
  views.push_back(indoors(layout));
  return views;
}

View flightStart(const scenery::Layout& layout) { return {"flight", poseOf(layout, {30, 16, 0}, {0, -10})}; }

}  // namespace aleph::bench
