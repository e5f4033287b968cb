// Thatch, tiles, slates and shingles, and chimneys.

#include "scenery/buildings/house.h"

namespace aleph::scenery {
namespace {

constexpr float kHipPitch = 1.25f;

/// A point in the terms of the slope that it is on.
struct OnSlope {
  float sideHeight;  // Of the two planes that meet at a hip.
  float hipHeight;
  float fromRidge;  // In plan.
  vec2 laid;        // Along the eave, and up from it in plan.
};

OnSlope locate(const Wing& wing, vec2 point) {
  const int along = wing.ridgeAxis;
  const vec2 local = point - wing.centre;
  const vec2 inward = wing.half - abs(local);
  const float hipFoot = wing.hip > 0 ? blend(wing.ridge(), wing.eave, wing.hip) : 2 * wing.ridge();
  const float hipPitch = wing.role == Wing::Role::Tower ? wing.pitch : kHipPitch;
  const vec2 rise = glm::max(inward, 0.0f), fall = glm::min(inward, 0.0f);  // A spire's eaves flare.
  const float sag =
      wing.sag * saturate(1 - square(local[along] / wing.half[along])) * rise[1 - along] / wing.half[1 - along];
  OnSlope on{wing.eave + wing.pitch * rise[1 - along] + std::min(wing.pitch, kHipPitch) * fall[1 - along] - sag,
             hipFoot + hipPitch * rise[along] + std::min(hipPitch, kHipPitch) * fall[along],
             std::abs(local[1 - along])};
  const int level = on.sideHeight < on.hipHeight ? along : 1 - along;
  on.laid = {local[level], (inward[1 - level] + wing.overhang) * std::max(wing.pitch / kHipPitch, 1.0f)};
  return on;
}

/// The roof's outline in plan. Negative inside.
float distanceToEdge(const HousePlan& plan, const Wing& wing, vec2 point) {
  const float rounding = plan.roofing == Roofing::Thatch ? wing.overhang : 0;
  return distanceToRectangle(point - wing.centre, wing.half + wing.overhang - rounding) - rounding;
}

bool isMossy(vec2 point, float chance) {
  constexpr float kPatchSize = 1.3_m;
  return mottle(point / kPatchSize) + chance / 2 - point.y / 14_m > 1.02f;
}

/// A raised cap with a scalloped edge, pinned by rods that cross.
std::optional<Relief> thatchCapAt(const Canvas& canvas, const Wing& wing, const OnSlope& on, float drop) {
  constexpr float kScallop = 64_cm;
  constexpr Range kRods{30_cm, 58_cm};  // Below the ridge.
  constexpr float kProud = 9_cm;
  if (wing.role != Wing::Role::Range || drop > 72_cm + 22_cm * arch(fraction(on.laid.x / kScallop))) return {};
  const float zigzag = std::abs(2 * fraction(on.laid.x / kScallop) - 1);
  const float share = (drop - kRods.least) / (kRods.most - kRods.least);
  const float fromRod =
      std::min({std::abs(share), std::abs(share - 1), std::abs(share - zigzag), std::abs(1 - share - zigzag)});
  if (canvas.resolves(2_cm) && fromRod < 0.07f) return Relief{kProud + 2_cm, kRoofing.at(0.12f)};
  return Relief{kProud, kRoofing.at(0.68f + mottle(on.laid / vec2(25_mm, 40_cm)) / 5)};
}

/// Straws run down the slope, in courses, and the eave is rounded off.
Relief thatchAt(const Canvas& canvas, const Wing& wing, vec2 point, float height, float fromEdge) {
  constexpr vec2 kStraw{22_mm, 26_cm};
  constexpr vec2 kBundle{16_cm, 70_cm};
  constexpr float kCourse = 42_cm;
  constexpr float kRounding = 22_cm;
  const OnSlope on = locate(wing, point);
  if (const auto cap = thatchCapAt(canvas, wing, on, wing.ridge() - height)) return *cap;
  const float straw = mottle(on.laid / kStraw);
  const float bundle = mottle(on.laid / kBundle);
  const float course = fraction(height / kCourse + bundle / 5 + straw / 8);
  const float rise = 12_mm * (straw + bundle) - 3_cm * course - kRounding * square(saturate(1 - fromEdge / kRounding));
  const float shade = 0.62f + straw / 6 + bundle / 10 - square(course) / 5 + mottle(point / 1.7_m) / 9;
  return {rise, isMossy(point, straw * 0.4f + bundle * 0.3f + 0.3f) ? kRoofMoss.at(shade) : kRoofing.at(shade)};
}

/// Each lies on the row below, which it shades.
Relief tileAt(const Bond& bond, const Wing& wing, vec2 point, Roofing roofing) {
  constexpr float kRidgeRadius = 12_cm;
  constexpr float kRidgeTile = 36_cm;
  const OnSlope on = locate(wing, point);
  const float fromHip = std::abs(on.sideHeight - on.hipHeight) / std::max(1.6f, 1.4f * wing.pitch);
  const float fromCrest = on.sideHeight < on.hipHeight ? std::min(on.fromRidge, fromHip) : fromHip;
  if (fromCrest < kRidgeRadius) {
    const float lap = fraction(point[wing.ridgeAxis] / kRidgeTile);
    const float round = std::sqrt(square(kRidgeRadius) - square(fromCrest));
    return {0.7f * round + 0.75f * fromCrest - 2_cm * lap, kRidge.at(lap > 0.92f ? 0 : 0.5f + (1 - lap) / 4)};
  }
  const Unit tile = bond.at(on.laid);
  const bool isTile = roofing == Roofing::Tiles;
  const float shade = 0.48f + 0.3f * tile.chance + mottle(point / 1.4_m) / 7;
  const float shadow = tile.within.y > (isTile ? 0.74f : 0.84f) ? 0.3f : tile.onSide ? 0.24f : 0;
  const float rise = (isTile ? 22_mm : 14_mm) * (1 - tile.within.y);
  return {rise, isMossy(point, tile.chance) ? kRoofMoss.at(shade - 2 * shadow) : kRoofing.at(shade - shadow)};
}

/// Boards on rafters, or the butt ends of the straw.
Relief soffitAt(const HousePlan& plan, const Wing& wing, vec2 point) {
  constexpr float kRafterSpacing = 56_cm;
  constexpr float kRafterShare = 0.18f;
  constexpr float kRafterDepth = 6_cm;
  if (plan.roofing == Roofing::Thatch) return {0, kRoofing.at(0.36f + mottle(point / 3_cm) / 5)};
  const bool onRafter = fraction(point[wing.ridgeAxis] / kRafterSpacing) < kRafterShare;
  const Ramp wood = plan.roofing == Roofing::Slates ? kTrim : kTimber;
  return {onRafter && wing.role == Wing::Role::Range ? kRafterDepth : 0, wood.at(onRafter ? 0.3f : 0.6f)};
}

}  // namespace

float HousePlan::roofHeight(const Wing& wing, vec2 point) const {
  constexpr float kRidgeRounding = 50_cm;
  constexpr float kHipRounding = 90_cm;
  constexpr float kEyebrowHalfWidth = 1.9_m;
  constexpr float kEyebrowPitch = 0.36f;
  const OnSlope on = locate(wing, point);
  if (roofing != Roofing::Thatch) return std::min(on.sideHeight, on.hipHeight);
  const float side = softMin(on.sideHeight, 2 * wing.ridge() - on.sideHeight, kRidgeRounding);
  float height = softMin(side, on.hipHeight, kHipRounding);
  if (wing.role != Wing::Role::Range || point.y < 0) return height;
  const float lift = kEyebrowLift - (wing.pitch - kEyebrowPitch) * (wing.half.y - point.y);
  for (const float x : eyebrows) {
    height += softMax(lift, 0, kRidgeRounding) * smoothstep(kEyebrowHalfWidth, 25_cm, std::abs(point.x - x));
  }
  return height;
}

float HousePlan::buriedTo(const Wing& wing, vec2 point, float inset) const {
  float height = -kFootingDepth;
  for (const Wing& other : wings) {
    if (&other == &wing || other.role != Wing::Role::Range || other.distanceTo(point) > -inset) continue;
    height = std::max(height, roofHeight(other, point));
  }
  return height;
}

vec3 HousePlan::roofNormal(vec2 point) const {
  constexpr float kStep = 2_cm;
  constexpr float kBeyondEdge = 10_cm;
  const auto rank = [&](const Wing& wing) {
    const float outside = distanceToEdge(*this, wing, point);
    return outside < 0 ? roofHeight(wing, point) : outside < kBeyondEdge ? 0 : -outside;
  };
  const Wing& top = *std::ranges::max_element(wings, {}, rank);
  const auto fall = [&](vec2 step) { return roofHeight(top, point - step) - roofHeight(top, point + step); };
  return normalize(vec3(fall({kStep, 0}), 2 * kStep, fall({0, kStep})));
}

void addRoof(Canvas& canvas, const HousePlan& plan, const Wing& wing) {
  // Along the eave, and up the slope as seen in plan.
  constexpr vec2 kTile{18_cm, 71_mm};
  constexpr vec2 kSlate{24_cm, 16_cm};
  constexpr float kOverlap = 20_cm;  // Into the other wings, and of the soffit into the walls.
  const Bond bond(canvas, plan.roofing == Roofing::Tiles ? kTile : kSlate);
  const Rect outline = Rect::about(wing.centre, wing.half + wing.overhang);
  const float thickness = plan.roofThickness() * (wing.role == Wing::Role::Range ? 1 : 0.75f);
  const auto cover = [&](vec3 out, float rim, float deepest, const auto& reliefAt) {
    Sheet sheet(canvas, Sheet::Plane::level(out), outline);
    sheet.fill(outline, [&](vec2 point) {
      const float fromEdge = -distanceToEdge(plan, wing, point);
      if (fromEdge < 0 || fromEdge > deepest) return Relief{};
      const float height = plan.roofHeight(wing, point);
      if (height < plan.buriedTo(wing, point, kOverlap) - kOverlap) return Relief{};
      const Relief relief = reliefAt(point, height, fromEdge);
      return Relief{relief.rise + height * out.y, relief.material};
    });
    sheet.emboss(rim);
  };
  const float soffitWidth = wing.role == Wing::Role::Porch ? geometry::kInfinity : wing.overhang + kOverlap;
  const float soffitRim = plan.roofing == Roofing::Thatch ? thickness / 2 : thickness;
  cover(-kUp, soffitRim - 2_cm, soffitWidth, [&](vec2 point, float, float) {
    const Relief soffit = soffitAt(plan, wing, point);
    return Relief{soffit.rise + thickness - canvas.voxel(), soffit.material};
  });
  cover(kUp, thickness / 3, geometry::kInfinity, [&](vec2 point, float height, float fromEdge) {
    return plan.roofing == Roofing::Thatch ? thatchAt(canvas, wing, point, height, fromEdge)
                                           : tileAt(bond, wing, point, plan.roofing);
  });
}

void addChimney(Canvas& canvas, const HousePlan& plan, vec2 place) {
  constexpr vec2 kHalf{36_cm, 48_cm};
  constexpr float kPotHeight = 42_cm;
  constexpr Range kPotRadius{14_cm, 11_cm};
  constexpr float kSooty = 55_cm;
  constexpr float kCapHeight = 10_cm;
  constexpr float kCapOverhang = 6_cm;
  const Wing& range = plan.wings.front();
  const float top = range.ridge() + kChimneyHeight - kPotHeight - kCapHeight;
  const float foot = plan.roofHeight(range, place + glm::sign(place + 1_mm) * kHalf) - 2 * kRoofRelief;
  addPier(canvas, {atHeight(place - kHalf, foot), atHeight(place + kHalf, top)}, plan.chimneyMasonry, kSooty);
  addSlab(canvas,
          {atHeight(place - kHalf - kCapOverhang, top), atHeight(place + kHalf + kCapOverhang, top + kCapHeight)});
  for (const float hand : {-1.0f, 1.0f}) {
    const vec3 base = atHeight(place + vec2(0, hand * kHalf.y / 2), top + kCapHeight);
    const auto distanceTo = [&](vec3 point) {
      return length(inPlan(point - base)) - kPotRadius.at((point.y - base.y) / kPotHeight);
    };
    const Box bounds{base - atHeight(vec2(kPotRadius.least), 0),
                     base + atHeight(vec2(kPotRadius.least), kPotHeight - 1_mm)};
    canvas.solid(bounds, 1_cm, distanceTo,
                 [&](vec3 point, float) { return kClay.at(1.8f * (1 - (point.y - base.y) / kPotHeight) + 0.1f); });
  }
}

}  // namespace aleph::scenery
