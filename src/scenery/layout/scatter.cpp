// What grows and lies about. A region is cut into squares, and each square draws one thing, or none.
#include "scenery/layout/layout.h"
#include "scenery/layout/tract.h"
#include "scenery/layout/woods.h"

namespace aleph::scenery {
namespace {

struct Odds {
  Kind kind;
  float inWoods;
  float atWoodsEdge;
  float inMeadow;
  float onShore = 0;
  float onRock = 0;
  Range scale{0.7f, 1};
};

// For squares of 3.2 m. Among the low things, a tree is a sapling.
constexpr Odds kLowOdds[] = {
    {Kind::Bush, 0.08f, 0.42f, 0.006f, 0.03f, 0, {0.7f, 1.3f}},
    {Kind::Bramble, 0.07f, 0.2f, 0.003f},
    {Kind::Fern, 0.3f, 0.1f, 0.002f, 0.02f, 0, {0.7f, 1.2f}},
    {Kind::Grass, 0.04f, 0.08f, 0, 0.16f},
    {Kind::Flowers, 0.01f, 0.06f, 0, 0.05f},
    {Kind::MossyRock, 0.03f, 0.01f, 0.001f, 0.03f},
    {Kind::Boulder, 0.008f, 0.004f, 0.001f, 0.02f, 0.08f},
    {Kind::Pebbles, 0.004f, 0, 0.002f, 0.06f, 0.05f},
    {Kind::Outcrop, 0.003f, 0, 0.0004f, 0, 0.03f},
    {Kind::FallenTrunk, 0.022f, 0.004f, 0, 0, 0, {0.7f, 1.2f}},
    {Kind::Stump, 0.018f, 0.008f, 0, 0, 0, {0.6f, 1.2f}},
    {Kind::Birch, 0.03f, 0.03f, 0, 0, 0, {0.2f, 0.42f}},
    {Kind::Spruce, 0.025f, 0.01f, 0, 0, 0, {0.12f, 0.36f}},
};

const Odds* lowThingFor(const Habitat& habitat, Random& random) {
  constexpr float kInADrift = 0.75f;
  const float shore = smoothstep(3.5_m, 1.5_m, habitat.shore), edge = arch(smoothstep(0.2f, 1, habitat.forest));
  float chance = random.unit();
  for (const Odds& odds : kLowOdds) {
    // Tall grass and flowers stand close together, each in drifts of its own.
    const float mood = odds.kind == Kind::Flowers ? habitat.mood : odds.kind == Kind::Grass ? -habitat.mood : 0;
    const float open = odds.inMeadow + kInADrift * smoothstep(0.27f, 0.36f, mood);
    const float inland =
        blend(blend(open, odds.inWoods, smoothstep(0.3f, 0.9f, habitat.forest)), odds.atWoodsEdge, edge);
    chance -= blend(blend(inland, odds.onShore, shore), odds.onRock, habitat.rock);
    if (chance < 0) return &odds;
  }
  return nullptr;
}

/// Reeds in the shallows, and boulders in the stream.
std::optional<Thing> waterThingAt(const Tract& tract, vec2 point, const Habitat& habitat, Random& random) {
  constexpr float kDeepestForReeds = 45_cm;
  const float freeboard = tract.survey.freeboardAt(point), chance = random.unit();
  const bool hasReeds = habitat.mood > 0.02f && freeboard > -kDeepestForReeds && chance < 0.8f;
  const bool hasBoulder = !hasReeds && chance < 0.09f &&
                          tract.survey.valueAt(tract.survey.shape.halfWidth, point) < 8_m && habitat.shore < 0;
  if (!(hasReeds || hasBoulder) || !tract.works.hasRoomFor(point, 1_m, 1.2_m)) return std::nullopt;
  const float scale = hasReeds ? random.between(0.75f, 1.1f) : random.between(0.4f, 0.9f);
  return Thing{
      {hasReeds ? Kind::Reeds : Kind::MossyRock, 0, tract.seed}, 0,          tract.works.origin + point, habitat.height,
      facing(inPlan(heading(random.between(0, kTurn)))),         vec3(scale)};
}

void forEachSquare(const Tract& tract, land::Point regionCorner, int squares, const auto& visit) {
  const Region region = Region::under(regionCorner);
  for (int index = 0; index < squares * squares; ++index) {
    Random random(hashOf(tract.seed, squares, region.x, region.z, index));
    const vec2 inSquare = 0.5f + 0.38f * drawInSquare(random);
    const vec2 point = (vec2(index % squares, index / squares) + inSquare) * shareOf(Region::kMetres, squares) +
                       (regionCorner - tract.works.origin);
    if (tract.holds(point)) visit(point, random);
  }
}

}  // namespace

std::optional<Thing> Tract::stand(Kind kind, vec2 point, float scale, Random& random) const {
  constexpr int kColourVariants = 4;
  constexpr float kSteepest = 0.72f;  // The cosine of 44 degrees.
  // Each variant takes memory and time, so the rarer kinds have fewer.
  const int choices = kind < Kind::Lamp || categoryOf(kind) == Category::Trifle ? variants : (variants + 1) / 2;
  Thing thing{.specimen = {kind, static_cast<int>(random.below(choices)), seed},
              .colourVariant = static_cast<int>(random.below(kColourVariants)),
              .place = works.origin + point,
              .scale = vec3(scale)};
  // The third is the stoutest. So the same things stand however many variants there are.
  const vec2 reach = glm::max(measure({kind, 2, seed}).reach, measure({kind, 0, seed}).reach);
  const float spread = std::max(reach.x, reach.y) * scale,
              foot = isTree(kind) ? std::min(1.2_m, spread) : spread * (kind == Kind::Tufts ? 0.2f : 0.8f);
  const vec3 normal = survey.normalAt(point, foot);
  const bool fits = normal.y > kSteepest && survey.valueAt(survey.cover.snow, point) < 0.5f &&
                    isDry(point, isTree(kind) ? 2_m : foot / 2 + 20_cm);
  if (!fits || !works.hasRoomFor(point, foot, spread)) return std::nullopt;
  // What is tall stands upright, and so sinks until its lower side is covered.
  thing.height = heightAt(point) - length(inPlan(normal)) * (isTall(kind) ? 70_cm : 12_cm) * std::min(scale, 1.0f);
  const vec2 front = inPlan(heading(random.between(0, kTurn)));
  thing.rotation = facing(front, isTall(kind) ? kUp : normal, random.below(2) == 0);
  return thing;
}

void scatterTrees(const Tract& tract, land::Point regionCorner, const land::Field& moods, std::vector<Thing>& things) {
  forEachSquare(
      tract, regionCorner, static_cast<int>(Region::kMetres / kTreeSquareMetres), [&](vec2 point, Random& random) {
        const Habitat habitat = habitatAt(tract.survey, moods, point);
        const std::optional<Kind> kind = treeFor(habitat, random);
        if (const auto tree = kind ? tract.stand(*kind, point, growthFor(habitat, random), random) : std::nullopt)
          things.push_back(*tree);
      });
}

void scatterUndergrowth(const Tract& tract, land::Point regionCorner, const land::Field& moods,
                        std::vector<Thing>& things) {
  forEachSquare(tract, regionCorner, 20, [&](vec2 point, Random& random) {
    const Habitat habitat = habitatAt(tract.survey, moods, point);
    std::optional<Thing> thing;
    if (tract.survey.freeboardAt(point) < 20_cm && (habitat.shore < 1_m || habitat.height < 20_cm)) {
      thing = waterThingAt(tract, point, habitat, random);
    } else if (const Odds* odds = habitat.crop == Crop::None ? lowThingFor(habitat, random) : nullptr) {
      thing = tract.stand(odds->kind, point, odds->scale.draw(random), random);
    }
    if (thing) things.push_back(*thing);
  });
}

void scatterTrifles(const Tract& tract, land::Point regionCorner, const land::Field& moods,
                    std::vector<Thing>& things) {
  constexpr float kMushroomShare = 0.02f;
  forEachSquare(tract, regionCorner, 52, [&](vec2 point, Random& random) {
    const Habitat habitat = habitatAt(tract.survey, moods, point);
    const float chance = random.unit(),
                rankness = saturate(0.5f - 1.4f * habitat.mood) * (habitat.crop == Crop::None ? 1 : 0.4f);
    const float grassy =
        (0.25f + 0.6f * rankness) * (1 - 0.9f * smoothstep(0.5f, 0.8f, habitat.forest)) * (1 - habitat.rock);
    if (isSown(habitat.crop) || tract.survey.valueAt(tract.survey.cover.sand, point) > 0.5f) return;
    std::optional<Thing> thing;
    if (chance < grassy) {
      thing = tract.stand(Kind::Tufts, point, random.between(0.24f, 0.34f) + 0.24f * rankness, random);
    } else if (1 - chance < kMushroomShare * habitat.forest * habitat.forest) {
      thing = tract.stand(Kind::Mushrooms, point, random.between(0.22f, 0.4f), random);
    }
    if (thing) things.push_back(*thing);
  });
}

}  // namespace aleph::scenery
