#pragma once

#include "scenery/drawing/paints.h"
#include "scenery/layout/layout.h"

namespace aleph::scene {

/// What can be told of a tree or a building from afar: how high it reaches over each point of its plan, and its
/// colours.
struct Impression {
  static constexpr float kSpacing = 0.5f;  ///< Metres.

  int reach = 0;              ///< Columns from the pivot, each way.
  std::vector<vec2> columns;  ///< The lowest and the highest of each.
  float meanTop = 0;
  float density = 1;
  /// Entries of `Impressions::palette`.
  std::array<voxel::MaterialIndex, 2> above{};
  voxel::MaterialIndex side = 0;

  /// At metres from the pivot, in its own X and Z. Null where nothing is.
  const vec2* at(vec2 point) const {
    const ivec2 cell = ivec2(glm::floor(point / kSpacing)) + reach;
    const bool isInside = std::min(cell.x, cell.y) >= 0 && std::max(cell.x, cell.y) < 2 * reach;
    const vec2* column = isInside ? &columns[cell.y * 2 * reach + cell.x] : nullptr;
    return column != nullptr && column->y > column->x ? column : nullptr;
  }
};

/// Of all the tall things that a layout may place.
class Impressions {
 public:
  Impressions(const scenery::Layout& layout, scenery::Season season);

  const Impression& of(const scenery::Specimen& specimen) const {
    const std::vector<Impression>& variants = things_[static_cast<size_t>(specimen.kind)];
    return variants[specimen.variant % variants.size()];  // A stamp may have any.
  }
  /// `soilPalette` as seen from afar, and then the things' own entries.
  const voxel::Palette& palette() const { return palette_; }
  voxel::MaterialIndex window() const { return window_; }

 private:
  voxel::MaterialIndex entryFor(const voxel::Material& material);
  void colour(Impression& impression, scenery::Kind kind, const voxel::Palette& own,
              const scenery::Silhouette& silhouette);

  std::array<std::vector<Impression>, scenery::kKinds> things_;
  voxel::Palette palette_;
  voxel::MaterialIndex window_;
};

/// A far house's window, which lights up as `glow` goes from 0 to 1.
voxel::Material farWindow(float glow);

}  // namespace aleph::scene
