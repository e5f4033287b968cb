#pragma once

#include "map/pen.h"
#include "scenery/layout/site.h"

namespace aleph::map {

/// What a picture of the map shows. North is up.
struct MapFrame {
  land::Point centre;
  float metresAPixel = 1;
  ivec2 size{1};

  vec2 pixelOf(land::Point point) const { return (point - centre) / metresAPixel + vec2(size) / 2.0f; }
  land::Point pointAt(vec2 pixel) const { return centre + (pixel - vec2(size) / 2.0f) * metresAPixel; }
  bool operator==(const MapFrame&) const = default;
};

/// What is written over the map: names, a scale, and where one stands.
class Legend {
 public:
  /// `inkScale` is the picture's pixels to one of a usual screen.
  explicit Legend(float inkScale) : inkScale_(inkScale), large_(11 * inkScale), small_(8.5f * inkScale) {}

  float inkScale() const { return inkScale_; }
  /// A name that would lie over a more important one is left out.
  void writeNames(Image& picture, const MapFrame& frame, std::vector<const scenery::Site*> sites);
  /// At the left edge, so many pixels of a usual screen above the bottom.
  void drawScale(Image& picture, const MapFrame& frame, float aboveBottom);
  void drawVisitor(Image& picture, vec2 pixel, float yawDegrees) const;

  /// Of those that were last written, the one whose name is at a pixel.
  const scenery::Site* siteNamedAt(vec2 pixel) const;

 private:
  struct Label {
    vec2 low, high;
    scenery::Site site;
  };

  float inkScale_;
  Lettering large_, small_;
  std::vector<Label> labels_;
};

}  // namespace aleph::map
