// What a village does to the ground.
#include "scenery/drawing/maths.h"
#include "scenery/layout/village.h"

namespace aleph::scenery {
namespace {

/// Visits each sample within a rectangle about `centre`, with its point from there.
void forEachSampleIn(const land::Grid& grid, land::Point centre, vec2 low, vec2 high, const auto& visit) {
  const vec2 corner = grid.corner - centre;
  const auto indexOf = [&](vec2 point) {
    return ivec2(glm::clamp(glm::floor((point - corner) / grid.spacing()), vec2(grid.first - 2), vec2(grid.end())));
  };
  const ivec2 first = glm::max(indexOf(low), grid.first);
  const ivec2 end = glm::min(indexOf(high) + 2, grid.end());
  for (int z = first.y; z < end.y; ++z) {
    for (int x = first.x; x < end.x; ++x) visit(x, z, grid.pointOf(x, z) - centre);
  }
}

void clearGlade(const Village& village, Survey& survey) {
  constexpr float kWoodsFade = 70_m;
  constexpr float kEdgeWander = 9_m;
  const vec2 reach(Village::kInfluence);
  forEachSampleIn(survey.grid, village.centre, -reach, reach, [&](int x, int z, vec2 point) {
    const float away = length(point);
    const float wander = mottle(point / 30_m);
    const float dry =
        smoothstep(3_m, 8_m, survey.shape.shore.at(x, z)) * smoothstep(1_m, 2_m, survey.shape.height.at(x, z));
    const float inward = smoothstep(reach.x, reach.x - kWoodsFade, away);
    const float raised = smoothstep(0.45f, 0.55f, inward + 0.4f * wander) * dry * (1 - survey.cover.rock.at(x, z));
    float& forest = survey.cover.forest.at(x, z);
    forest = std::max(forest, raised) * smoothstep(-10_m, 22_m, away - village.extent + wander * kEdgeWander);
    survey.cover.dryness.at(x, z) *= 1 - 0.3f * inward;
  });
}

void tread(const Footpath& path, land::Point centre, Survey& survey) {
  constexpr float kFringe = 45_cm;
  constexpr float kRaggedness = 22_cm;
  const float reach = path.halfWidth + kFringe + kRaggedness;
  for (size_t index = 1; index < path.points.size(); ++index) {
    const vec2 from = path.points[index - 1];
    const vec2 to = path.points[index];
    forEachSampleIn(survey.grid, centre, glm::min(from, to) - reach, glm::max(from, to) + reach,
                    [&](int x, int z, vec2 point) {
                      const float outside = distanceToSegment(point, from, to) - path.halfWidth;
                      const float wear = smoothstep(kFringe, -kFringe, outside + mottle(point / 90_cm) * kRaggedness);
                      survey.wear.at(x, z) = std::max(survey.wear.at(x, z), wear);
                    });
  }
}

}  // namespace

float Pad::distanceTo(vec2 point) const {
  return distanceToRectangle({dot(point - centre, sideways(front)), dot(point - centre, front)}, half);
}

void Village::level(const land::Grid& grid, land::Shape& shape) const {
  constexpr float kSkirt = 4_m;  // How far outside a pad the ground is the land's again.
  if (glm::length(grid.corner - centre) > kRadius + 2 * grid.spacing() * length(vec2(grid.count + abs(grid.first))))
    return;
  land::Field weights(grid, 1);
  for (const Pad& pad : pads) {
    const float reach = length(pad.half) + kSkirt;
    forEachSampleIn(grid, centre, pad.centre - reach, pad.centre + reach, [&](int x, int z, vec2 point) {
      // The weight soars at the pad's edge, so a neighbour's skirt has no say there. No skirt fills the river.
      const float share = smoothstep(kSkirt, 0, pad.distanceTo(point)) * smoothstep(0, 1_m, shape.shore.at(x, z));
      const float weight = share / (1.0001f - share);
      weights.at(x, z) += weight;
      shape.height.at(x, z) += (pad.height - shape.height.at(x, z)) * (weight / weights.at(x, z));
    });
  }
}

void Village::clear(Survey& survey) const {
  clearGlade(*this, survey);
  for (const Footpath& path : paths) tread(path, centre, survey);
}

}  // namespace aleph::scenery
