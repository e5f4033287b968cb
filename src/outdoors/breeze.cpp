#include "outdoors/breeze.h"

#include "scenery/drawing/canvas.h"

namespace aleph::outdoors {
namespace {

using play::waveAt;
using play::Wind;
using scenery::Kind;
using scenery::kUp;

constexpr vec3 kDownwind{Wind::kDownwind.x, 0, Wind::kDownwind.y};

voxel::Instance fallingLeaf() {
  constexpr int kVoxelsPerMetre = 70;
  constexpr uint8_t kOutline[] = {2, 8, 10, 7, 2};
  constexpr scenery::Ramp kBlade{1, 2};
  scenery::Canvas canvas(kVoxelsPerMetre);
  canvas.leaf({{0, 0, -0.06f}, {0, 0, 0.12f}, kUp, 0.08f, kOutline, kBlade.lightest(), kBlade.darkest()});
  auto palette = std::make_shared<voxel::Palette>();
  paint(*palette, kBlade, {0x94501c, 0, 0xd89428}, scenery::kLeafFinish);
  return {.model = std::make_shared<voxel::Model>(canvas.takeVoxels()),
          .palette = palette,
          .voxelSize = 1.0f / kVoxelsPerMetre,
          .role = voxel::Role::Passable};
}

/// It leans with the gust, and nods at a pace of its own, which is slower the taller it is.
void sway(play::Step& step, const scene::Fixture& plant, float flex, float chance, float gust, float away) {
  constexpr float kTrackedPixels = 2.5f;
  const float height = plant.measures->height * plant.thing->scale.y,
              hertz = (0.75f + 0.3f * chance) / std::sqrt(height + 0.4f);
  const vec2 lean = Wind::kDownwind * (0.55f + 0.45f * waveAt(step.seconds, hertz, 9 * chance)) +
                    scenery::sideways(Wind::kDownwind) * (0.25f * waveAt(step.seconds, 1.37f * hertz, 31 * chance));
  const float pixels = std::abs(flex) * step.wind.strength * height / (away * step.camera.pixelAngle);
  step.scene.sway(plant.entity, lean * (flex * gust), pixels > kTrackedPixels);
}

void smoke(play::Step& step, const scene::Fixture& house, float chance) {
  constexpr int kPuffs = 16;
  constexpr float kLife = 9;  // Seconds.
  const vec3 flue = house.thing->positionOf(house.measures->flue) - step.scene.origin();
  for (int puff = 0; puff < kPuffs; ++puff) {
    const auto age = static_cast<float>(glm::fract(step.seconds / kLife + scenery::shareOf(puff, kPuffs) + chance));
    const double born = step.seconds - age * kLife;
    const float gust = step.wind.gustAt(house.thing->place, born);
    const vec3 curl(waveAt(born, 0.31f, chance), 0, waveAt(born, 0.23f, 5 * chance));
    const vec3 drift =
        kUp * (6 * age / (1 + gust * age)) + kDownwind * (11 * gust * age * std::sqrt(age)) + curl * (0.6f * age);
    step.output.motes.push_back(
        {flue + drift, 0.34f + 1.5f * age, {0.62f, 0.64f, 0.68f}, 0.5f * square(1 - age) * saturate(30 * age)});
  }
}

void firefly(play::Step& step, const scene::Fixture& plant, float chance) {
  constexpr vec3 kGlow{2.6f, 3.4f, 0.5f};
  const float glow = smoothstep(0, 0.7f, waveAt(step.seconds, 0.25f + 0.2f * chance, 50 * chance)) *
                     smoothstep(0.3f, 0.7f, step.darkness);
  const vec3 path(waveAt(step.seconds, 0.05f, 90 * chance), 0.9f + 0.4f * waveAt(step.seconds, 0.09f, 700 * chance),
                  waveAt(step.seconds, 0.043f, 300 * chance));
  if (glow > 0)
    step.output.motes.push_back(
        {vec3(plant.thing->positionOf() - step.scene.origin()) + path, 0.022f, vec3(0), glow, kGlow});
}

}  // namespace

Breeze::Breeze(scenery::Season season) : season_(season), leaf_(fallingLeaf()) {}

void Breeze::shedLeaves(play::Step& step, const scene::Fixture& tree, uint64_t key, float gust) {
  constexpr int kLeaves = 9;
  constexpr float kFallSpeed = 0.9f;
  const float top = 0.6f * tree.measures->height * tree.thing->scale.y;
  for (int leaf = 0; leaf < kLeaves; ++leaf) {
    const double falls = step.seconds * kFallSpeed / top + scenery::shareOf(leaf, kLeaves) + unitFloat(key);
    const uint64_t ofFall = hashOf(key, leaf, static_cast<int64_t>(falls));
    Random random(ofFall);
    const float fallen = static_cast<float>(glm::fract(falls)) * top,
                swing = waveAt(step.seconds, 0.55f, random.unit());
    const vec2 start = scenery::drawInSquare(random) * tree.measures->reach * (0.6f * tree.thing->scale.x);
    const vec3 aside = scenery::heading(random.between(0, scenery::kTurn) + fallen);
    const vec3 offset = scenery::atHeight(start, top - fallen) + kDownwind * (fallen * step.wind.strength + gust) +
                        aside * (0.3f * swing);
    leaf_.axes = scenery::facing(scenery::inPlan(aside), normalize(kUp - aside * (1.4f * swing)));
    leaves_.show(step.scene, ofFall, leaf_, tree.thing->positionOf() + dvec3(offset));
  }
}

void Breeze::update(play::Step& step) {
  constexpr float kLeavesShow = 24, kFirefliesShow = 32;  // Metres.
  const land::Point eye = land::Point::under(step.camera.eye);
  const bool hasFireflies = season_ <= scenery::Season::Summer && step.darkness > 0.3f && step.wind.strength < 1;
  isStirring_ = step.wind.strength > 0 && !step.fixtures.empty();
  for (const scene::Fixture& fixture : isStirring_ ? step.fixtures : std::span<const scene::Fixture>()) {
    const scenery::Thing& thing = *fixture.thing;
    const Kind kind = thing.specimen.kind;
    const uint64_t key = hashOf(0, thing.place.x, thing.place.z);
    const float chance = unitFloat(key), flex = flexOf(thing.specimen);
    const bool hasRoom = step.output.motes.size() + 32 < scene::kMostMotes;
    if (thing.specimen.part == scenery::Part::Fixed && fixture.measures->flue.y > 0 && chance < 0.6f && hasRoom)
      smoke(step, fixture, chance);
    if (flex == 0) continue;
    const float gust = step.wind.gustAt(thing.place, step.seconds), away = length(thing.place - eye) + 1;
    sway(step, fixture, flex, chance, gust, away);
    const bool sheds = season_ == scenery::Season::Autumn && isTree(kind) && kind != Kind::Spruce && kind != Kind::Pine;
    if (sheds && away < kLeavesShow) shedLeaves(step, fixture, key, gust);
    if (hasFireflies && !isTree(kind) && away < kFirefliesShow && chance < (kind == Kind::Tufts ? 0.06f : 0.5f) &&
        hasRoom)
      firefly(step, fixture, unitFloat(key << 24));
  }
  leaves_.endStep(step.scene);
}

}  // namespace aleph::outdoors
