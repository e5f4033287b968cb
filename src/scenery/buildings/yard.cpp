// What stands against a house's walls, or grows on them.

#include "scenery/buildings/house.h"

namespace aleph::scenery {
namespace {

constexpr uint8_t kHeartLeaf[] = {5, 10, 9, 6, 3, 1};

void addLeaf(Canvas& canvas, Random& random, vec3 base, vec3 facing, float size, float shade) {
  const vec3 tilted = normalize(facing + drawInBall(random) * 0.6f);
  const vec3 toTip = around(tilted, random.between(0, kTurn)) * size;
  const MaterialIndex blade = kCreeper.at(shade + drawWithin(random, 0.3f));
  canvas.leaf(
      {.base = base, .toTip = toTip, .facing = tilted, .width = 0.9f * size, .outline = kHeartLeaf, .blade = blade});
}

void addBloom(Canvas& canvas, vec3 centre, float shade, Season season) {
  constexpr float kRadius = 3_cm;
  if (season != Season::Winter && canvas.keeps(2 * kRadius, centre)) canvas.ball(centre, kRadius, kBlooms.at(shade));
}

}  // namespace

void addWindowBox(Canvas& canvas, Random random, const Sheet::Plane& wall, const Rect& window, Season season) {
  constexpr vec2 kTrough{20_cm, 16_cm};
  constexpr float kOut = 16_cm;
  constexpr vec3 kMound{6_cm, 17_cm, 15_cm};
  constexpr int kLeavesPerMetre = 260;
  constexpr int kLeavesPerBloom = 6;
  const float rim = window.low.y - 8_cm;
  const vec3 left = wall.pointAt({window.low.x, rim}, kOut);
  const vec3 right = wall.pointAt({window.high.x, rim}, kOut);
  addBeam(canvas, left - kUp * (kTrough.y / 2), right - kUp * (kTrough.y / 2), kTrough, kPlank);
  const int leaves = roundToInt(kLeavesPerMetre * window.size().x);
  for (int leaf = 0; leaf < leaves; ++leaf) {
    const vec3 way = drawDirection(random);
    const vec3 outward =
        wall.across * (way.x * kMound.x) + kUp * (way.y * kMound.y) + wall.out * (std::abs(way.z) * kMound.z);
    const vec3 place = mix(left, right, shareOf(leaf, leaves)) + kUp * (kMound.y / 3) + outward;
    addLeaf(canvas, random, place, normalize(outward), 7_cm, 0.55f);
    if (leaf % kLeavesPerBloom == 0 && way.y > -0.5f)
      addBloom(canvas, place + outward / 5.0f, chanceAt(leaf, 0), season);
  }
}

void addCreeper(Canvas& canvas, Random random, const Sheet::Plane& wall, const Rect& area,
                std::span<const Rect> openings, Season season) {
  constexpr int kStems = 22;
  constexpr float kStep = 5_cm;
  constexpr int kLeavesPerStep = 3;
  constexpr float kLeafSize = 10_cm;
  constexpr float kLeafSpread = 17_cm;
  constexpr Range kOut{6_cm, 17_cm};
  constexpr float kBloomChance = 0.035f;
  const auto isOpen = [&](vec2 at) {
    const auto covers = [&](const Rect& rect) {
      return distanceToRectangle(at - rect.centre(), rect.size() / 2.0f) < kLeafSize / 2;
    };
    return std::ranges::any_of(openings, covers);
  };
  // It is rooted near the wall's corner, and fans out from there.
  const vec2 root(area.centre().x + std::copysign(area.size().x * 0.38f, area.centre().x), 0);
  for (int stem = 0; stem < kStems; ++stem) {
    const float tipAcross = blend(area.low.x + kLeafSpread, area.high.x - kLeafSpread, shareOf(stem, kStems - 1));
    const float tallest = (area.size().y - kLeafSpread) * (1 - square((tipAcross - root.x) / area.size().x));
    const vec3 tip(tipAcross, tallest * random.between(0.55f, 1), 0);
    const Curve path{vec3(root, 0), {blend(root.x, tip.x, 0.1f), tip.y * 0.7f, 0}, tip};
    const int steps = roundToInt(distance(path.start, tip) / kStep);
    for (int step = 0; step < steps; ++step) {
      const float share = shareOf(step, steps);
      const vec2 at(path.at(share));
      if (stem % 3 == 0 && !isOpen(at)) {
        canvas.line(wall.pointAt(at, kOut.least), wall.pointAt(path.at(shareOf(step + 1, steps)), kOut.least),
                    kTimber.lightest());
      }
      for (int leaf = 0; leaf < kLeavesPerStep; ++leaf) {
        Random ofLeaf(random.next());
        const vec2 base = at + vec2(drawInBall(ofLeaf)) * kLeafSpread;
        const float out = ofLeaf.unit();
        if (isOpen(base) || base.y < kLeafSize || ofLeaf.unit() > 3 * share) continue;
        addLeaf(canvas, ofLeaf, wall.pointAt(base, kOut.at(out)), wall.out + kUp / 2.0f, kLeafSize, 0.25f + out / 2);
        if (ofLeaf.unit() < kBloomChance) addBloom(canvas, wall.pointAt(base, kOut.most + 2_cm), out, season);
      }
    }
  }
}

void addWoodpile(Canvas& canvas, Random random, const Sheet::Plane& wall, float across) {
  constexpr float kSpacing = 16_cm;
  constexpr int kRows = 6;
  constexpr int kLongestRow = 13;
  constexpr Range kRadius{65_mm, 9_cm};
  constexpr Range kEnd{50_cm, 62_cm};
  for (int row = 0; row < kRows; ++row) {
    for (int index = 0; index < kLongestRow - row; ++index) {
      const vec2 at(across + kSpacing * (index - (kLongestRow - row - 1) / 2.0f), kSpacing * (0.3f + 0.87f * row));
      const float radius = kRadius.draw(random);
      const float end = kEnd.draw(random);
      const float shade = random.unit();
      const vec3 start = wall.pointAt(at, 8_cm);
      const vec3 tip = wall.pointAt(at, end);
      const auto fromAxis = [&](vec3 point) { return length(cross(point - start, wall.out)); };
      const auto distanceTo = [&](vec3 point) {
        return std::max(fromAxis(point) - radius, dot(point - tip, wall.out));
      };
      const vec3 girth = (1.0f - abs(wall.out)) * radius;
      canvas.solid({glm::min(start, tip) - girth, glm::max(start, tip) + girth}, 0, distanceTo, [&](vec3 point, float) {
        const bool isCut = dot(tip - point, wall.out) < canvas.voxel() && fromAxis(point) < radius - 14_mm;
        return isCut ? kEndGrain.at(shade / 2 + fromAxis(point) / radius / 2) : kTimber.at(0.4f + shade / 2);
      });
    }
  }
}

void addBarrel(Canvas& canvas, const Sheet::Plane& wall, float across) {
  constexpr float kHeight = 92_cm;
  constexpr Range kRadius{26_cm, 32_cm};  // At the ends and at the belly.
  constexpr float kStave = 9_cm;
  constexpr float kWaterLevel = 0.9f;  // A share of the height.
  const vec3 foot = wall.pointAt({across, 0}, kRadius.most + 8_cm);
  const auto outsideBy = [&](vec3 point) { return length(inPlan(point - foot)) - kRadius.at(arch(point.y / kHeight)); };
  const Box bounds{foot - atHeight(vec2(kRadius.most), 0), foot + atHeight(vec2(kRadius.most), kHeight)};
  canvas.solid(bounds, 2_cm, outsideBy, [&](vec3 point, float) {
    const float hoop = std::abs(std::abs(point.y / kHeight - 0.5f) - 0.3f);
    if (hoop > 0.075f && hoop < 0.125f) return kIron.middle();
    const vec2 way = normalize(inPlan(point - foot)) * (kRadius.most / kStave);
    return kPlank.at(0.15f + 0.6f * chanceAt(floorToInt(way.x), floorToInt(way.y)));
  });
  const Box water{atHeight(inPlan(bounds.low), kWaterLevel * kHeight),
                  atHeight(inPlan(bounds.high), kWaterLevel * kHeight)};
  canvas.box(water, [&](vec3 point) { return outsideBy(point) < -2_cm ? kIron.middle() : MaterialIndex{0}; });
}

void addBench(Canvas& canvas, const Sheet::Plane& wall, float across) {
  constexpr float kHalfLength = 68_cm;
  constexpr float kSeatHeight = 44_cm;
  constexpr float kOut = 38_cm;
  constexpr vec2 kSeat{36_cm, 6_cm};
  const auto at = [&](float along, float height, float out) { return wall.pointAt({across + along, height}, out); };
  addBeam(canvas, at(-kHalfLength, kSeatHeight, kOut), at(kHalfLength, kSeatHeight, kOut), kSeat, kPlank);
  for (const float along : {-0.75f * kHalfLength, 0.75f * kHalfLength}) {
    for (const float splay : {-10_cm, 10_cm}) {
      addBeam(canvas, at(along * 1.1f, -10_cm, kOut + 1.6f * splay), at(along, kSeatHeight, kOut + splay), vec2(6_cm),
              kTimber);
    }
  }
}

}  // namespace aleph::scenery
