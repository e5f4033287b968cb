#include "scenery/layout/vantage.h"

#include <fmt/format.h>

namespace aleph::scenery {
namespace {

constexpr float kAim = 4_m;         // Of the orbit's centre, above the ground.
constexpr float kHalfWidth = 0.9f;  // The tangent of half the view's width.
constexpr float kNearSide = 208_m;

/// An hour, and the way to the sun then.
struct Sun {
  float hour;
  vec3 way;
};

/// The first is the hour that a world opens at.
constexpr Sun kSuns[] = {
    {15.75f, {-0.83f, 0.41f, 0.37f}}, {14, {-0.5f, 0.64f, 0.58f}}, {10, {0.5f, 0.64f, 0.58f}}, {12, {0, 0.74f, 0.67f}}};

/// Where the eye might be.
struct Stance {
  float yaw, pitch, distance;  ///< Degrees, degrees downward and metres.

  vec2 ahead() const { return {sine(radians(yaw)), -cosine(radians(yaw))}; }
  /// Y is above the ground at the village's centre.
  vec3 eye() const {
    return atHeight(ahead() * (-distance * cosine(radians(pitch))), kAim + distance * sine(radians(pitch)));
  }
  /// Across the picture, from -1 to 1, and metres away.
  vec2 see(vec2 point) const {
    const vec2 offset = point - inPlan(eye());
    return {dot(offset, sideways(ahead())) / (kHalfWidth * std::max(dot(offset, ahead()), 1_cm)), dot(offset, ahead())};
  }
};

class Critic {
 public:
  Critic(const Layout& layout, const Village& village)
      : village_(village),
        near_(layout.survey(coarseGrid(village.centre + vec2(-kNearSide / 2), 4, 0, static_cast<int>(kNearSide) / 4))),
        far_(layout.land(), coarseGrid(village.centre, 400, -30, 30)) {
    for (const Thing& thing : layout.tallThingsOn(near_, kNearSide)) {
      // Every device gets the same view, whichever variants of a tree it has.
      const Measures measures =
          measure({thing.specimen.kind, isTree(thing.specimen.kind) ? 0 : thing.specimen.variant, thing.specimen.seed});
      if (isTree(thing.specimen.kind) || isBuilding(thing.specimen.kind)) {
        masses_.push_back({thing.place - village.centre, measures.reach.x * thing.scale.x,
                           thing.height + measures.height * thing.scale.y - village.height});
      }
    }
  }

  bool isSunlit(const Sun& sun) const {
    constexpr float kClearance = 0.8f;  // The survey rounds off the crests.
    for (int step = 1; step <= 16; ++step) {
      const vec3 point = sun.way * (300_m * static_cast<float>(step));
      if (far_.heightAt(inPlan(point)) - village_.height > kClearance * point.y) return false;
    }
    return true;
  }

  float meritOf(const Stance& stance, const Sun& sun) const {
    const float lighting = -std::abs(dot(stance.ahead(), -normalize(inPlan(sun.way))) - 0.45f);
    return 1.2f * lighting + 1.4f * landmarksFrom(stance) + 1.3f * waterFrom(stance) + 1.2f * mountainsFrom(stance) +
           housesFrom(stance) - hindrancesFrom(stance);
  }

 private:
  struct Mass {
    vec2 place;
    float radius, top;
  };

  float groundAt(vec2 point) const { return near_.heightAt(point + kNearSide / 2) - village_.height; }

  /// From 1 where nothing stands between the eye and a point, to 0.
  float visibility(const Stance& stance, vec3 point) const {
    const vec3 eye = stance.eye();
    const vec2 run = inPlan(point - eye);
    float clear = 1;
    for (const Mass& mass : masses_) {
      const float share = dot(mass.place - inPlan(eye), run) / dot(run, run);
      const bool isBetween = share > 0 && share < 1 && distance(mass.place, inPlan(point)) > mass.radius;
      if (isBetween && distance(inPlan(eye) + run * share, mass.place) < mass.radius &&
          blend(eye.y, point.y, share) < mass.top)
        clear *= 0.3f;
    }
    return clear;
  }

  float landmarksFrom(const Stance& stance) const {
    float merit = 0, weight = 1;
    for (const Thing& landmark : village_.landmarks) {
      const vec2 place = landmark.place - village_.centre, seen = stance.see(place);
      const float height = measure(landmark.specimen).height;
      const float showsItsFace = landmark.specimen.kind == Kind::MillWheel
                                     ? saturate(dot(stance.ahead(), inPlan(landmark.rotation[2])) + 0.5f)
                                     : 1;
      const float framing = smoothstep(0.9f, 0.5f, std::abs(seen.x)) * (1 - std::abs(std::abs(seen.x) - 0.33f)) *
                            smoothstep(14_m + height, 24_m + 1.4f * height, seen.y);
      if (framing > 0)
        merit += weight * showsItsFace * framing * visibility(stance, atHeight(place, groundAt(place) + 0.6f * height));
      weight *= 0.6f;
    }
    return merit;
  }

  float waterFrom(const Stance& stance) const {
    float share = 0;
    for (int sample = 0; sample < 60; ++sample) {
      const int row = sample / 5;
      const float away = stance.eye().y * 1.4f + 3_m * static_cast<float>(row),
                  across = 0.35f * static_cast<float>(sample % 5 - 2);
      const vec2 point =
          inPlan(stance.eye()) + (stance.ahead() + sideways(stance.ahead()) * across) * away + kNearSide / 2;
      share += near_.shoreAt(point) < 1.5_m || near_.heightAt(point) < 0 ? 1.0f / 9 : 0;
    }
    return std::min(share, 1.0f);
  }

  float mountainsFrom(const Stance& stance) const {
    float merit = 0;
    for (const float across : {-0.5f, 0.0f, 0.5f}) {
      float skyline = 0, grandeur = 0;
      for (int step = 1; step <= 26; ++step) {
        const float away = 400_m * static_cast<float>(step);
        const float height =
            far_.heightAt((stance.ahead() + sideways(stance.ahead()) * across) * away) - village_.height;
        if (height / away <= skyline) continue;
        skyline = height / away;
        grandeur = saturate(skyline * 7) * saturate(0.3f + height / 1400_m);
      }
      merit += grandeur * saturate((radians(27 - stance.pitch) - skyline) * 20) / 3;
    }
    return merit;
  }

  float housesFrom(const Stance& stance) const {
    const auto isInView = [&](const Thing& building) {
      const vec2 seen = stance.see(building.place - village_.centre);
      return std::abs(seen.x) < 0.95f && seen.y > 18_m;
    };
    return static_cast<float>(std::ranges::count_if(village_.buildings, isInView)) /
           static_cast<float>(village_.buildings.size() + 1);
  }

  /// What looms in front of the eye, or is around it.
  float hindrancesFrom(const Stance& stance) const {
    const vec3 eye = stance.eye();
    float sum = 3 * saturate(groundAt(inPlan(eye)) + 6_m - eye.y);
    for (const Mass& mass : masses_) {
      const float away = distance(mass.place, inPlan(eye)) - mass.radius,
                  looming = (mass.top - eye.y) / std::max(away, 1_m) + 0.5f;
      if (away < 2_m && mass.top > eye.y - 3_m) sum += 3;
      if (away < 22_m && std::abs(stance.see(mass.place).x) < 1)
        sum += saturate(looming) * (1.3f - std::abs(stance.see(mass.place).x)) * (1.2f - away / 22_m);
    }
    return sum;
  }

  const Village& village_;
  Survey near_, far_;
  std::vector<Mass> masses_;
};

}  // namespace

Vantage vantageOf(const Layout& layout, const Village& village) {
  constexpr vec2 kPitchesAndDistances[] = {{5, 50_m}, {8, 66_m}, {12, 44_m}, {14, 76_m}, {18, 58_m}};
  constexpr int kYawStep = 12;
  const Critic critic(layout, village);
  Random random(hashOf(layout.land().seed(), village.centre.x, 18));
  const Sun* sun = std::find_if(kSuns, std::end(kSuns) - 1, [&](const Sun& any) { return critic.isSunlit(any); });
  Stance best{};
  float bestMerit = -INFINITY;
  for (const vec2 pitchAndDistance : kPitchesAndDistances) {
    const float taste = 0.5f * random.unit();  // So that villages alike are not seen alike.
    for (int yaw = -180; yaw < 180; yaw += kYawStep) {
      const Stance stance{static_cast<float>(yaw), pitchAndDistance.x, pitchAndDistance.y};
      const float merit = critic.meritOf(stance, *sun) + taste;
      if (merit > bestMerit) best = stance;
      bestMerit = std::max(bestMerit, merit);
    }
  }
  return {village.centre.at(village.height + kAim),
          {best.yaw, -best.pitch},
          best.distance,
          sun == kSuns ? std::nullopt : std::optional(sun->hour)};
}

Query Vantage::query() const {
  Query options{{"camera", "orbit"},
                {"at", formatPosition(centre)},
                {"look", formatLook(look)},
                {"distance", fmt::format("{}", distance)}};
  if (hour) options.emplace_back("time", fmt::format("{}", *hour));
  return options;
}

}  // namespace aleph::scenery
