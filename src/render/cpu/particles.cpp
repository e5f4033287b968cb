// The twin of precipitation.wgsl and motes.wgsl, whose comments hold here too.
#include "render/cpu/particles.h"

#include <glm/trigonometric.hpp>

#include "render/look.h"

namespace aleph::render {
namespace {

vec3 chancesOf(uint32_t index) {
  glm::uvec3 bits = glm::uvec3(index, index ^ 0x9e3779b9u, index * 7) * 1664525u + 1013904223u;
  const auto stir = [&] { bits += glm::uvec3(bits.y, bits.z, bits.x) * glm::uvec3(bits.z, bits.x, bits.y); };
  stir();
  bits ^= bits >> 16u;
  stir();
  return vec3(bits >> 8u) / 16777216.0f;
}

vec3 lightInAir(const FrameUniforms& frame) { return frame.skyLight + frame.lightColour * 0.4f; }

}  // namespace

std::optional<Particles::Ellipse> Particles::ellipseOf(const CpuFrame& cpuFrame, uint32_t index, bool isDrop) {
  const FrameUniforms& frame = cpuFrame.uniforms;
  const vec3 chances = chancesOf(index);
  const float side = glm::fract(chances.x * 64) < 0.3f ? 8 : 32;
  const float speed = (isDrop ? kDropSpeed : kFlakeSpeed) * (0.8f + 0.4f * glm::fract(chances.z * 64));
  const vec3 turns = frame.seconds * vec3(0.14f, 0, 0.21f) + chances * 10.0f;
  const vec3 sway = isDrop ? vec3(0) : glm::sin((glm::fract(turns) - 0.5f) * (2 * kPi)) * 0.3f;
  const vec3 middleRay = frame.cornerRay + (frame.rayPerColumn * frame.size.x + frame.rayPerRow * frame.size.y) / 2.0f;
  const vec3 ahead = middleRay * (0.4f * side);
  const vec3 inBox = glm::fract(chances + (sway - vec3(0, speed * frame.seconds, 0) - frame.eye - ahead) / side) - 0.5f;
  const vec3 slant = vec3(-1, 0, -0.4f) * cpuFrame.conditions.downfall.wind;
  const vec3 offset = inBox * side + ahead + slant * (inBox.y * side + ahead.y);
  const vec4 clip = frame.clipFromEye * vec4(offset, 1);
  const float range = length(offset);
  const float fade = saturate((0.5f - std::max({std::abs(inBox.x), std::abs(inBox.y), std::abs(inBox.z)})) * 10) *
                     saturate(range - 0.4f);
  constexpr float kMargin = 0.5f;  // Metres outside the view, from where a drop's streak can reach into it.
  if (fade == 0 || clip.w < kNearPlane || std::max(std::abs(clip.x), std::abs(clip.y)) > clip.w + kMargin) return {};
  if (cpuFrame.conditions.downfall.shelter.holds(frame.eye + offset)) return {};

  const float radius = (isDrop ? 0.0022f : 0.011f) * std::sqrt(side / 8);
  const float drawnRadius = std::max(radius, range * length(frame.rayPerRow) * 0.8f);
  const vec3 along = isDrop ? (slant + vec3(0, 1, 0)) * 0.16f : normalize(frame.rayPerRow) * drawnRadius;
  const vec2 toPixels = frame.size * vec2(0.5f, -0.5f);
  const auto inPicture = [&](vec3 direction) {
    const vec4 step = frame.clipFromEye * vec4(direction, 0);
    return (vec2(step) - vec2(clip) * (step.w / clip.w)) / clip.w * toPixels;
  };
  const vec2 u = inPicture(normalize(cross(along, offset)) * drawnRadius), v = inPicture(along);
  const float area = u.x * v.y - u.y * v.x;
  if (!std::isnormal(area)) return {};
  return Ellipse{.centre = vec2(clip) / clip.w * toPixels + frame.size / 2.0f,
                 .reach = sqrt(u * u + v * v),
                 .perColumn = vec2(v.y, -u.y) / area,
                 .perRow = vec2(-v.x, u.x) / area,
                 .depth = kNearPlane / clip.w,
                 .opacity = fade * (isDrop ? 0.3f : 1) * (0.2f + 0.8f * radius / drawnRadius),
                 .light = lightInAir(frame)};
}

std::optional<Particles::Ellipse> Particles::ellipseOf(const FrameUniforms& frame, const scene::Mote& mote) {
  const vec4 clip = frame.clipFromEye * vec4(mote.position - frame.eye, 1);
  if (clip.w < kNearPlane) return {};
  const float range = distance(mote.position, vec3(frame.eye)), pixel = length(frame.rayPerRow);
  const float drawnRadius = std::max(mote.radius, range * pixel * kLeastMotePixels),
              pixels = drawnRadius / (clip.w * pixel);
  return Ellipse{.centre = (vec2(clip) / clip.w * vec2(0.5f, -0.5f) + 0.5f) * frame.size,
                 .reach = vec2(pixels),
                 .perColumn = {1 / pixels, 0},
                 .perRow = {0, 1 / pixels},
                 .depth = kNearPlane / clip.w,
                 .opacity = mote.opacity * (mote.radius / drawnRadius) * saturate(range / mote.radius - 2),
                 .light = mote.albedo * lightInAir(frame) + mote.glow,
                 .isMote = true};
}

void Particles::place(const CpuFrame& frame, JobPool& jobs) {
  constexpr int kBatch = 1024;
  const ivec2 counts = frame.conditions.downfall.particlesAt(frame.quality);
  const int total = counts.x + counts.y;
  batches_.resize(1 + (total + kBatch - 1) / kBatch);
  for (std::vector<Ellipse>& batch : batches_) batch.clear();
  for (const scene::Mote& mote : frame.conditions.motes) {
    if (const auto ellipse = ellipseOf(frame.uniforms, mote)) batches_.front().push_back(*ellipse);
  }
  jobs.parallelFor(static_cast<int>(batches_.size()) - 1, [&](int batch) {
    for (int index = batch * kBatch; index < std::min(total, (batch + 1) * kBatch); ++index) {
      const bool isDrop = index < counts.x;
      if (const auto ellipse = ellipseOf(frame, isDrop ? index : index - counts.x, isDrop))
        batches_[1 + batch].push_back(*ellipse);
    }
  });
}

void Particles::draw(const CpuFrame& frame, Rows rows) const {
  const vec2 low(0, rows.first), high(frame.shot.view.size.x, rows.end);
  for (const std::vector<Ellipse>& batch : batches_) {
    for (const auto& [centre, reach, perColumn, perRow, depth, opacity, light, isMote] : batch) {
      if (centre.y + reach.y < low.y || centre.y - reach.y > high.y) continue;
      const ivec2 first = glm::clamp(centre - reach + 0.5f, low, high),
                  end = glm::clamp(centre + reach + 0.5f, low, high);
      for (int y = first.y; y < end.y; ++y) {
        for (int x = first.x; x < end.x; ++x) {
          const vec2 away = vec2(x, y) + 0.5f - centre;
          const vec2 inCircle = perColumn * away.x + perRow * away.y;
          const float density = saturate(1 - dot(inCircle, inCircle));
          const float share = opacity * (isMote ? square(density) : saturate(1.5f * density));
          if (share < (isMote ? 0.004f : 0.02f) || depth < frame.scene[kDepthPlane].row(y)[x]) continue;
          frame.scene.set({x, y}, squeezed(glm::mix(unsqueezed(frame.scene.at({x, y})), light, share)));
          if (!isMote) frame.scene[kTrustPlane].row(y)[x] = 0;
        }
      }
    }
  }
}

}  // namespace aleph::render
