#include "geometry/collision.h"

namespace aleph::geometry {
namespace {

constexpr float kLongestStepRadii = 0.25f;  // A centre that starts a radius from a surface cannot cross it.
constexpr float kSkinRadii = 0.002f;        // A sphere that is pushed out keeps this gap, so rounding leaves it clear.
constexpr int kMostPushes = 8;

/// The shortest move that frees the sphere from the triangle it is deepest in; nothing if it is clear.
std::optional<vec3> deepestPush(const Sphere& body, std::span<const Collider> colliders) {
  std::optional<vec3> push;
  float least = body.radius;
  for (const Collider& collider : colliders) {
    const vec3 centre = collider.placement.toInner(body.centre);
    collider.shape->forEachNear({centre - body.radius, centre + body.radius}, [&](const Triangle& triangle) {
      const vec3 away = centre - interpolate(triangle.a, triangle.b, triangle.c, nearestOn(triangle, centre));
      const float distance = glm::length(away);
      if (distance >= least) return;
      least = distance;
      const vec3 direction = glm::normalize(distance > 0 ? away : triangle.normal());
      push = collider.placement.rotate(direction) * (body.radius * (1 + kSkinRadii) - distance);
    });
  }
  return push;
}

/// Nothing if the sphere is wedged.
std::optional<vec3> pushClear(Sphere body, std::span<const Collider> colliders) {
  for (int attempt = 0; attempt < kMostPushes; ++attempt) {
    const std::optional<vec3> push = deepestPush(body, colliders);
    if (!push) return body.centre;
    body.centre += *push;
  }
  return std::nullopt;
}

}  // namespace

vec3 slide(Sphere body, vec3 motion, std::span<const Collider> colliders) {
  const float steps = std::ceil(glm::length(motion) / (kLongestStepRadii * body.radius));
  for (int step = 0; step < static_cast<int>(steps); ++step) {
    const std::optional<vec3> next = pushClear({body.centre + motion / steps, body.radius}, colliders);
    if (!next) break;
    body.centre = *next;
  }
  return body.centre;
}

bool isClear(const Sphere& body, std::span<const Collider> colliders) { return !deepestPush(body, colliders); }

float freeDistance(const Ray& ray, std::span<const Collider> colliders) {
  float distance = kInfinity;
  for (const Collider& collider : colliders) {
    if (const auto hit = collider.shape->trace(collider.placement.toInner(ray), distance)) distance = hit->distance;
  }
  return distance;
}

}  // namespace aleph::geometry
