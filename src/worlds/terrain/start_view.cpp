#include "worlds/terrain/start_view.h"

#include <array>

namespace aleph::terrain {
namespace {

constexpr int kSurveyStep = 250;  // Metres.
constexpr int kSearchSteps = 64;  // From the origin to the farthest place that is tried,
constexpr int kSightSteps = 44;   // and from there to the farthest that counts.
constexpr float kEyeAboveGround = 110;

struct Bearing {
  ivec2 step;
  float yaw;
  float lighting;  ///< How well the default sun, in the south-west, models what lies that way.
};

constexpr std::array<Bearing, 6> kBearings{{{{-1, -1}, -45, 1},
                                            {{0, -1}, 0, 0.95f},
                                            {{1, -1}, 45, 0.6f},
                                            {{1, 0}, 90, 0.7f},
                                            {{1, 1}, 135, 0.9f},
                                            {{0, 1}, 180, 0.8f}}};

struct Sight {
  float water = 0;     ///< The share of the foreground that is a lake.
  float grandeur = 0;  ///< Of the highest land that can be seen.
  float crowding = 0;  ///< How far near slopes rise into the view.
};

Sight lookAlong(const land::Shape& survey, ivec2 from, vec2 step) {
  constexpr float kForeground = 1800;
  constexpr float kSnowyPeak = 1700;
  const float eye = std::max(survey.height.at(from.x, from.y), 0.0f) + kEyeAboveGround;
  float horizon = -1;
  Sight sight;
  for (int count = 1; count <= kSightSteps; ++count) {
    const ivec2 at = from + ivec2(glm::round(step * static_cast<float>(count)));
    const float height = survey.height.at(at.x, at.y);
    const float distance = static_cast<float>(count) * kSurveyStep;
    const float rise = (std::max(height, 0.0f) - eye) / distance;
    if (rise < horizon) continue;
    horizon = rise;
    if (distance < kForeground && height < survey.water.at(at.x, at.y)) sight.water += kSurveyStep / kForeground;
    if (distance < 1.5f * kForeground) sight.crowding = std::max(sight.crowding, saturate(rise * 6));
    sight.grandeur = saturate(height / kSnowyPeak) * saturate(rise * 5);
  }
  return sight;
}

float scoreOf(const land::Shape& survey, ivec2 from, const Bearing& bearing) {
  constexpr float kSideways = 0.5f;
  const vec2 ahead = glm::normalize(vec2(bearing.step));
  const Sight middle = lookAlong(survey, from, ahead);
  Sight sides;
  for (const float side : {-kSideways, kSideways}) {
    const Sight sight = lookAlong(survey, from, glm::normalize(ahead + vec2(-ahead.y, ahead.x) * side));
    sides = {sides.water + sight.water / 2, sides.grandeur + sight.grandeur / 2};
  }
  const float water = std::min(middle.water + sides.water, 1.0f);
  const float onLand = survey.height.at(from.x, from.y) > 2 ? 1 : 0.6f;
  return (0.02f + middle.grandeur * 1.5f + sides.grandeur) * (0.5f + water) * (1.1f - middle.crowding) * onLand *
         bearing.lighting;
}

}  // namespace

StartView startViewOf(const land::Land& land) {
  constexpr int kStride = 4;
  constexpr int kReach = kSearchSteps + kSightSteps;
  const land::Grid grid{
      .span = kSurveyStep * land::kUnitsPerMetre, .first = ivec2(-kReach), .count = ivec2(2 * kReach + 1)};
  const land::Shape survey = land.shape(grid);
  float bestScore = -1;
  ivec2 best(0);
  float yaw = 0;
  for (int z = -kSearchSteps; z <= kSearchSteps; z += kStride) {
    for (int x = -kSearchSteps; x <= kSearchSteps; x += kStride) {
      for (const Bearing& bearing : kBearings) {
        const float score = scoreOf(survey, {x, z}, bearing);
        if (score <= bestScore) continue;
        bestScore = score;
        best = {x, z};
        yaw = bearing.yaw;
      }
    }
  }
  const land::Point place = grid.pointOf(best.x, best.y);
  return {place.at(std::round(std::max(land.at(place).height, 0.0f) + kEyeAboveGround)), {yaw, 0}};
}

}  // namespace aleph::terrain
