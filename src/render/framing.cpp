#include "render/framing.h"

#include "render/look.h"

namespace aleph::render {
namespace {

constexpr float kNightExposure = 5.4f;  // Eyes adapt.
constexpr float kHaloDensity = 2e-3f;   // On a fine night.
constexpr float kBloomRows = 60;

/// Roberts's R2 sequence, which covers a pixel evenly after any number of frames. The first is the centre.
vec2 jitterOf(uint32_t index) {
  constexpr dvec2 kStep(0.7548776662466927, 0.5698402909980532);
  return vec2(glm::fract(kStep * static_cast<double>(index) + 0.5) - 0.5);
}

}  // namespace

void Framing::updateDaylight(const Sky& sky) {
  const Sky* before = previous_ ? &previous_->view.sky : nullptr;
  const bool sameTime = before != nullptr && before->hours == sky.hours &&
                        before->fadeToOpposite == sky.fadeToOpposite && before->toLight == sky.toLight &&
                        before->backdrop == sky.backdrop;
  if (sameTime && before->gloom == sky.gloom) return;
  if (!sameTime) clearDaylight_ = daylightOf(sky);
  daylight_ = overcast(clearDaylight_, sky.gloom);
  ++daylightVersion_;
}

void Framing::aimCamera(const FrameRequest& request, const FrameRequest& before) {
  FrameUniforms& frame = uniforms_;
  const View& view = request.view;
  const ivec2 outputSize(frame.outputSize);
  const vec2 spread = view.spread(outputSize);
  frame.thinning = request.thinsInMotion && view.differsFrom(before.view) ? kThinning : 1;
  frame.size = glm::max(glm::round(frame.outputSize * (request.scale * frame.thinning)), 1.0f);
  frame.bloomCell = static_cast<int>(std::ceil(std::min(frame.size.x, frame.size.y) / kBloomRows));
  frame.jitter = jitterOf(frame.index);
  frame.clipFromEye = view.clipFromEye(outputSize, frame.jitter * frame.outputSize / frame.size);
  frame.previousClipFromEye = before.view.clipFromEye(outputSize);
  const vec3 travel = frame.index == 0 ? vec3(0) : view.eye + view.originShift - before.view.eye;
  frame.previousClipFromEye[3] = frame.previousClipFromEye * vec4(travel, 1);
  frame.eye = view.eye;
  frame.parallelAt = view.parallelAt;
  frame.focus = view.lens.focus;
  frame.blurRadius = view.lens.aperture * std::min(frame.size.x, frame.size.y) / 2;
  frame.rayPerColumn = view.look.right() * (2 * spread.x / frame.size.x);
  frame.rayPerRow = view.look.up() * (-2 * spread.y / frame.size.y);
  const vec2 axis = frame.size / 2.0f + frame.jitter;
  frame.cornerRay = view.look.forward() - frame.rayPerColumn * axis.x - frame.rayPerRow * axis.y;
}

void Framing::holdStill() {
  previous_->scale = 1;
  uniforms_.index = 0;
  aimCamera(*previous_, *previous_);
}

void Framing::advance(const FrameRequest& request, ivec2 outputSize) {
  FrameUniforms& frame = uniforms_;
  const View& view = request.view;
  frame.index = !previous_ || view.cut || frame.outputSize != vec2(outputSize) ? 0 : frame.index + 1;
  frame.outputSize = outputSize;
  const FrameRequest& before = frame.index > 0 && previous_ ? *previous_ : request;
  isMoving_ = view.differsFrom(before.view);
  updateDaylight(view.sky);
  aimCamera(request, before);
  frame.seconds = static_cast<float>(request.seconds);
  frame.cloudDrift = kWind * static_cast<float>(request.seconds - before.seconds);
  frame.exposure = view.exposure * glm::mix(1.0f, kNightExposure, daylight_.moonlit);
  frame.night = daylight_.night;
  frame.moonlit = daylight_.moonlit;
  frame.toLight = daylight_.toLight;
  frame.lightColour = daylight_.lightColour;
  frame.skyLight = daylight_.skyLight;
  frame.cloudCover = view.sky.cloudCover;
  frame.haze = view.sky.haze;
  frame.haloDensity = kHaloDensity * std::pow(view.sky.haze, 0.25f);
  frame.skyAllAround = view.sky.allAround ? 1 : 0;
  frame.skyOrigin = view.sky.origin;
  frame.backdrop = daylight_.backdrop;
  frame.isStudio = view.sky.backdrop ? 1 : 0;
  previous_ = request;
}

}  // namespace aleph::render
