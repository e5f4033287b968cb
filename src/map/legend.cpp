#include "map/legend.h"

#include <fmt/format.h>

#include "scenery/drawing/maths.h"

namespace aleph::map {
namespace {

constexpr uint32_t kInk = 0x2c241c, kFaintInk = 0x5c4c3c, kPaper = 0xf6f1e2, kRed = 0xd03828;

}  // namespace

void Legend::writeNames(Image& picture, const MapFrame& frame, std::vector<const scenery::Site*> sites) {
  constexpr float kCoarsestWithFarms = 9;  // Metres a pixel of a usual screen.
  constexpr float kFinestWithDots = 12;
  constexpr float kVillageRadius = 60;
  const float scale = frame.metresAPixel * inkScale_;
  std::ranges::sort(sites, {}, [](const scenery::Site* site) { return std::pair(site->setting, site->centre); });
  labels_.clear();
  for (const scenery::Site* site : sites) {
    Lettering& lettering = site->isVillage() ? large_ : small_;
    const vec2 pixel = frame.pixelOf(site->centre), size = lettering.sizeOf(site->name);
    const float above = std::clamp(kVillageRadius / scale, 7.0f, 24.0f) * inkScale_;
    const vec2 corner = pixel - vec2(size.x / 2, above + size.y);
    const Label label{corner - 4 * inkScale_, corner + size + vec2(4, scale > kFinestWithDots ? 14 : 4) * inkScale_,
                      *site};
    const auto overlaps = [&](const Label& other) {
      return label.low.x < other.high.x && label.low.y < other.high.y && other.low.x < label.high.x &&
             other.low.y < label.high.y;
    };
    const bool isCutOff = corner != glm::clamp(corner, vec2(0), glm::max(vec2(picture.size) - size, 0.0f));
    if ((!site->isVillage() && scale > kCoarsestWithFarms) || isCutOff || std::ranges::any_of(labels_, overlaps))
      continue;
    if (scale > kFinestWithDots) {
      drawLine(picture, pixel, pixel, 4 * inkScale_, colourOf(kPaper));
      drawLine(picture, pixel, pixel, 2.8f * inkScale_, colourOf(0x944c38));
    }
    lettering.write(picture, corner, site->name, colourOf(site->isVillage() ? kInk : kFaintInk));
    labels_.push_back(label);
  }
}

const scenery::Site* Legend::siteNamedAt(vec2 pixel) const {
  const auto label =
      std::ranges::find_if(labels_, [&](const Label& any) { return pixel == glm::clamp(pixel, any.low, any.high); });
  return label == labels_.end() ? nullptr : &label->site;
}

void Legend::drawScale(Image& picture, const MapFrame& frame, float aboveBottom) {
  constexpr float kLongest = 130;
  int metres = 1;
  for (int step = 0; static_cast<float>(metres) * 2.5f < kLongest * inkScale_ * frame.metresAPixel; ++step)
    metres = step % 3 == 1 ? metres * 5 / 2 : metres * 2;
  const vec2 start(20 * inkScale_, static_cast<float>(picture.size.y) - aboveBottom * inkScale_),
      end = start + vec2(static_cast<float>(metres) / frame.metresAPixel, 0);
  for (const auto& [halfWidth, colour] : {std::pair(2.4f, kPaper), {0.9f, kInk}}) {
    drawLine(picture, start, end, halfWidth * inkScale_, colourOf(colour));
    for (const vec2 tick : {start, end})
      drawLine(picture, tick, tick - vec2(0, 5 * inkScale_), halfWidth * inkScale_, colourOf(colour));
  }
  large_.write(picture, start + vec2(7, -19) * inkScale_,
               metres < 1000 ? fmt::format("{} m", metres) : fmt::format("{} km", metres / 1000), colourOf(kInk));
}

// An arrowhead, as two triangles about its axis.
void Legend::drawVisitor(Image& picture, vec2 pixel, float yawDegrees) const {
  constexpr vec2 kTip{0, 11}, kBarb{7.5f, -8}, kNotch{0, -3.5f};
  const vec2 ahead = scenery::inPlan(Look{yawDegrees}.ahead());
  const auto distanceTo = [&](vec2 point) {
    const vec2 own =
        vec2(std::abs(dot(point - pixel, scenery::sideways(ahead))), dot(point - pixel, ahead)) / inkScale_;
    const bool isInside =
        dot(own - kTip, scenery::sideways(kBarb - kTip)) < 0 && dot(own - kBarb, scenery::sideways(kNotch - kBarb)) < 0;
    return std::min(scenery::distanceToSegment(own, kTip, kBarb), scenery::distanceToSegment(own, kBarb, kNotch)) *
           (isInside ? -inkScale_ : inkScale_);
  };
  for (const auto& [grown, colour] : {std::pair(2.0f, 0xffffffU), {0.0f, kRed}}) {
    fill(picture, pixel - 15 * inkScale_, pixel + 15 * inkScale_, colourOf(colour),
         [&](vec2 point) { return distanceTo(point) - grown * inkScale_; });
  }
}

}  // namespace aleph::map
