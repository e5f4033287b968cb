// The parts of a signpost. A board and a letter are drawn large, so that they are exact at any scale, and stood up
// small.

#include "geometry/lettering.h"
#include "scenery/buildings/stuffs.h"

namespace aleph::scenery {
namespace {

constexpr float kPostHeight = 2.6_m;
constexpr vec3 kBoard{2_m, 40_cm, 10_cm};  // Z is half its thickness.
constexpr float kGlyphUnit = 10_cm;

void addSignpost(Canvas& canvas, Random&, Season) {
  addBeam(canvas, -kUp * 30_cm, kUp * (kPostHeight - 10_cm), vec2(12_cm), kTrim);
  addBeam(canvas, -kUp * 30_cm, kUp * 50_cm, vec2(16_cm), kSoot);
  canvas.ball(kUp * (kPostHeight - 9_cm), 9_cm, kSoot.darkest());
}

/// It points along +X from its pivot, which is at the foot of its root.
void addFingerboard(Canvas& canvas, Random&, Season) {
  constexpr float kPoint = 20_cm;
  const auto distanceTo = [](vec3 point) {
    const float fromMiddle = std::abs(point.y - kBoard.y / 2);
    return std::max({-point.x, fromMiddle - kBoard.y / 2, std::abs(point.z) - kBoard.z,
                     (point.x - kBoard.x + fromMiddle * (2 * kPoint / kBoard.y) - 1_cm) * 0.7f});
  };
  canvas.solid({{0, 0, -kBoard.z}, kBoard}, 0, distanceTo, [](vec3, float) { return kTrim.lightest(); });
}

/// It faces +Z, and its pivot is its lower left corner.
void addLetter(Canvas& canvas, char letter) {
  constexpr vec2 kNib{0.8f, 0.6f};
  const Box bounds{{-kGlyphUnit, -kGlyphUnit, 0}, vec3((geometry::kGlyphSize + 2.0f) * kGlyphUnit, canvas.voxel())};
  canvas.box(bounds, [&](vec3 point) {
    const auto inks = [&](const geometry::PenStroke& stroke) {
      return stroke.distanceTo(vec2(point) / kGlyphUnit - 0.5f, kNib) < 1;
    };
    return std::ranges::any_of(geometry::glyphOf(letter), inks) ? kSoot.darkest() : MaterialIndex{0};
  });
}

}  // namespace

std::unique_ptr<Design> designSignpost(int, Random&) {
  return designFrom({{.reach = vec2(10_cm), .height = kPostHeight, .depth = 30_cm, .footprint = vec2(8_cm)},
                     addSignpost,
                     buildingPalette});
}

std::unique_ptr<Design> designFingerboard(int, Random&) {
  return designFrom({{.reach = inPlan(kBoard), .height = kBoard.y}, addFingerboard, buildingPalette});
}

std::unique_ptr<Design> designLetter(int variant, Random&) {
  const vec2 size = (geometry::kGlyphSize + 1.0f) * kGlyphUnit;
  return designFrom(
      {{.reach = {size.x, kGlyphUnit}, .height = size.y},
       [variant](Canvas& canvas, Random&, Season) { addLetter(canvas, static_cast<char>('a' + variant)); },
       buildingPalette});
}

}  // namespace aleph::scenery
