#pragma once

#include "scenery/drawing/canvas.h"

namespace aleph::scenery {

struct Rect {
  vec2 low{}, high{};

  /// By the middle of its lower edge.
  static Rect standing(vec2 foot, vec2 size) { return {foot - vec2(size.x / 2, 0), foot + vec2(size.x / 2, size.y)}; }
  static Rect about(vec2 centre, vec2 half) { return {centre - half, centre + half}; }

  bool holds(vec2 point) const { return distanceToRectangle(point - centre(), size() / 2.0f) < 0; }
  vec2 size() const { return high - low; }
  vec2 centre() const { return (low + high) / 2.0f; }
  Rect grown(vec2 by) const { return {low - by, high + by}; }
  Rect grown(float by) const { return grown(vec2(by)); }
  /// A strip along its top, or under its bottom, that is `beyond` longer at each end.
  Rect over(float height, float beyond) const { return {{low.x - beyond, high.y}, high + vec2(beyond, height)}; }
  Rect under(float height, float beyond) const { return {low - vec2(beyond, height), {high.x + beyond, low.y}}; }
};

/// A point of a surface: how far it stands out of its plane, and what it is made of. Material 0 is no change.
struct Relief {
  float rise = 0;
  MaterialIndex material = 0;
};

/// A wall or a roof: a picture with depth, which is painted layer on layer and then becomes a closed skin of voxels.
class Sheet {
 public:
  /// Its directions are along the axes.
  struct Plane {
    vec3 origin{}, across{}, up{}, out{};

    static Plane upright(vec3 origin, vec3 out) { return {origin, cross(kUp, out), kUp, out}; }
    /// Points are X and Z. Seen from below, a rise is a depth.
    static Plane level(vec3 out) { return {{}, {1, 0, 0}, {0, 0, 1}, out}; }
    vec3 pointAt(vec2 at, float rise = 0) const { return origin + across * at.x + up * at.y + out * rise; }
  };

  Sheet(Canvas& canvas, const Plane& plane, const Rect& bounds);

  Canvas& canvas() const { return canvas_; }
  const Plane& plane() const { return plane_; }
  const Rect& bounds() const { return bounds_; }

  /// Keeps later paint, at each place across, within the range that `spanAt` gives.
  void confine(const std::function<Range(float)>& spanAt);

  /// At least a voxel wide and high. `reliefAt(point)` gives a `Relief`.
  void fill(const Rect& area, const auto& reliefAt) {
    const auto [first, end] = cellsOf(area);
    for (int x = first.x; x < end.x; ++x) {
      for (int y = std::max(first.y, spans_[x][0]); y < std::min(end.y, spans_[x][1]); ++y) {
        canvas_.spend();
        const Relief relief = reliefAt(pointOf(x, y));
        if (relief.material != 0)
          texelAt(x, y) = {static_cast<int16_t>(canvas_.voxelsIn(relief.rise)), relief.material};
      }
    }
  }
  void fill(const Rect& area, Relief relief) {
    fill(area, [&](vec2) { return relief; });
  }
  /// Changes the material of what is there, and not its relief. `materialAt(point)` gives 0 to leave it.
  void stain(const Rect& area, const auto& materialAt) {
    const auto [first, end] = cellsOf(area);
    for (int x = first.x; x < end.x; ++x) {
      for (int y = first.y; y < end.y; ++y) {
        Texel& texel = texelAt(x, y);
        const MaterialIndex material = texel.material == 0 ? 0 : materialAt(pointOf(x, y));
        if (material != 0) texel.material = material;
      }
    }
  }
  /// Makes a hole.
  void cut(const Rect& area);
  /// Left out where the voxels are too coarse for it.
  void detail(const Rect& area, Relief relief);

  /// Draws it. Its edges turn in by `rim`.
  void emboss(float rim) const;
  /// Gives it a core, down to `depth` behind its plane. A recess, such as a door or a window, gets none.
  void back(float depth, MaterialIndex material) const;

 private:
  struct Texel {
    int16_t rise = 0;  // Voxels.
    MaterialIndex material = 0;
  };

  ivec2 snapped(vec2 point) const { return {canvas_.voxelsIn(point.x), canvas_.voxelsIn(point.y)}; }
  vec2 pointOf(int x, int y) const { return (vec2(corner_ + ivec2(x, y)) + 0.5f) * canvas_.voxel(); }
  ivec3 cellOf(int x, int y) const;
  std::pair<ivec2, ivec2> cellsOf(const Rect& area) const;
  size_t indexOf(int x, int y) const { return static_cast<size_t>(x + 1) * (size_.y + 2) + y + 1; }
  Texel& texelAt(int x, int y) { return texels_[indexOf(x, y)]; }

  Canvas& canvas_;
  Plane plane_;
  Rect bounds_;
  ivec2 corner_;
  ivec2 size_;
  std::vector<ivec2> spans_;
  std::vector<Texel> texels_;  // By columns, with an empty border.
};

}  // namespace aleph::scenery
