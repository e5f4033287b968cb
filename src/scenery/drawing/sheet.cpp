#include "scenery/drawing/sheet.h"

namespace aleph::scenery {

Sheet::Sheet(Canvas& canvas, const Plane& plane, const Rect& bounds)
    : canvas_(canvas),
      plane_(plane),
      bounds_(bounds),
      corner_(snapped(bounds.low)),
      size_(glm::max(snapped(bounds.high) - corner_, 1)),
      spans_(size_.x, {0, size_.y}),
      texels_(static_cast<size_t>(size_.x + 2) * (size_.y + 2)) {}

void Sheet::confine(const std::function<Range(float)>& spanAt) {
  for (int x = 0; x < size_.x; ++x) {
    const Range span = spanAt((static_cast<float>(corner_.x + x) + 0.5f) * canvas_.voxel());
    spans_[x] = snapped({span.least, span.most}) - corner_.y;
  }
}

// A narrow area rounds its size, so that equal bars stay equal. A wide one rounds its far edge, to meet its neighbours.
std::pair<ivec2, ivec2> Sheet::cellsOf(const Rect& area) const {
  constexpr int kNarrow = 4;  // Voxels.
  const ivec2 first = snapped(area.low);
  const ivec2 size = glm::max(snapped(area.size()), 1);
  ivec2 end = snapped(area.high);
  for (int axis = 0; axis < 2; ++axis) end[axis] = size[axis] <= kNarrow ? first[axis] + size[axis] : end[axis];
  return {glm::max(first - corner_, 0), glm::min(end - corner_, size_)};
}

void Sheet::cut(const Rect& area) {
  const auto [first, end] = cellsOf(area);
  for (int x = first.x; x < end.x; ++x) {
    for (int y = first.y; y < end.y; ++y) texelAt(x, y) = {};
  }
}

void Sheet::detail(const Rect& area, Relief relief) {
  if (canvas_.resolves(std::min(area.size().x, area.size().y))) fill(area, relief);
}

/// Of a texel that does not rise.
ivec3 Sheet::cellOf(int x, int y) const {
  const ivec3 across(plane_.across), up(plane_.up), out(plane_.out);
  const ivec3 origin = canvas_.cellAt(plane_.origin + canvas_.voxel() / 2) + glm::min(across + up - out, 0);
  return origin + across * (corner_.x + x) + up * (corner_.y + y);
}

void Sheet::back(float depth, MaterialIndex material) const {
  for (int x = 0; x < size_.x && canvas_.fillsCores(); ++x) {
    for (int y = 0; y < size_.y; ++y) {
      const Texel texel = texels_[indexOf(x, y)];
      if (texel.material == 0 || texel.rise < 0) continue;
      for (int rise = 1 - canvas_.voxelsIn(depth); rise < texel.rise; ++rise) {
        canvas_.setCore(cellOf(x, y) + ivec3(plane_.out) * rise, material);
      }
    }
  }
}

void Sheet::emboss(float rim) const {
  const ivec3 out(plane_.out), across(plane_.across), up(plane_.up), origin = cellOf(0, 0);
  const int rimVoxels = std::max(canvas_.voxelsIn(rim), 1);
  for (int x = 0; x < size_.x; ++x) {
    for (int y = 0; y < size_.y; ++y) {
      const Texel texel = texels_[indexOf(x, y)];
      if (texel.material == 0) continue;
      int lowest = texel.rise;
      for (const size_t index : {indexOf(x - 1, y), indexOf(x + 1, y), indexOf(x, y - 1), indexOf(x, y + 1)}) {
        const Texel beside = texels_[index];
        lowest = std::min(lowest, 1 + (beside.material != 0 ? beside.rise : texel.rise - rimVoxels));
      }
      const ivec3 cell = origin + across * x + up * y;
      for (int rise = lowest; rise <= texel.rise; ++rise) canvas_.set(cell + out * rise, texel.material);
    }
  }
}

}  // namespace aleph::scenery
