#include "map/pen.h"

#include "scenery/drawing/maths.h"

namespace aleph::map {
namespace {

constexpr float kNarrowing = 0.9f;

/// The leftmost and the rightmost of a glyph's strokes.
vec2 spanOf(char character) {
  vec2 span(INFINITY, 3);
  for (const auto& [from, to] : geometry::glyphOf(character))
    span = {std::min({span.x, from.x, to.x}), std::max({span.y, from.x, to.x})};
  return {std::isfinite(span.x) ? span.x : 0, span.y};
}

}  // namespace

void drawLine(Image& picture, vec2 from, vec2 to, float halfWidth, vec3 colour) {
  fill(picture, glm::min(from, to) - halfWidth, glm::max(from, to) + halfWidth, colour,
       [&](vec2 point) { return scenery::distanceToSegment(point, from, to) - halfWidth; });
}

int Lettering::advanceOf(char character) const {
  constexpr float kSpacing = 2.3f;
  const vec2 span = spanOf(character);
  return scenery::roundToInt(((span.y - span.x) * kNarrowing + kSpacing) * unit_);
}

vec2 Lettering::sizeOf(std::string_view text) const {
  vec2 size(0, height());
  for (const char character : text) size.x += static_cast<float>(advanceOf(character));
  return size;
}

const Lettering::Stamp& Lettering::stampOf(char character) {
  constexpr vec2 kNib{0.62f, 0.45f};
  Stamp& stamp = stamps_[character & 127];
  if (stamp.size.x > 0) return stamp;
  stamp.size = ivec2(advanceOf(character), height() + 1) + 2 * margin();
  const float left = spanOf(character).x;
  for (int index = 0; index < stamp.size.x * stamp.size.y; ++index) {
    const vec2 pixel = vec2(ivec2(index % stamp.size.x, index / stamp.size.x) - margin()) / unit_;
    const vec2 point(left + pixel.x / kNarrowing, geometry::kGlyphSize.y - pixel.y);
    float least = INFINITY;
    for (const geometry::PenStroke& stroke : geometry::glyphOf(character))
      least = std::min(least, stroke.distanceTo(point, kNib));
    stamp.distances.push_back((least - 1) * kNib.y * unit_);
  }
  return stamp;
}

void Lettering::write(Image& picture, vec2 topLeft, std::string_view text, vec3 ink) {
  constexpr uint32_t kHalo = 0xf6f1e2;
  for (const bool isHalo : {true, false}) {
    ivec2 corner = ivec2(glm::floor(topLeft)) - margin();
    for (const char character : text) {
      const Stamp& stamp = stampOf(character);
      const ivec2 first = glm::max(-corner, 0), end = glm::min(picture.size - corner, stamp.size);
      for (int y = first.y; y < end.y; ++y) {
        for (int x = first.x; x < end.x; ++x) {
          const float away = stamp.distances[y * stamp.size.x + x];
          lay(picture.at(corner.x + x, corner.y + y), isHalo ? colourOf(kHalo) : ink,
              isHalo ? 0.85f * smoothstep(2 * unit_, 0.8f * unit_, away) : saturate(0.5f - away));
        }
      }
      corner.x += advanceOf(character);
    }
  }
}

}  // namespace aleph::map
