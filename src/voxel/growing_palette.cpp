#include "voxel/growing_palette.h"

namespace aleph::voxel {

int distanceBetween(const Material& one, const Material& other) {
  int sum = (one.isSeeThrough() == other.isSeeThrough() ? 0 : 1 << 20) +
            ((one.emission > 0) == (other.emission > 0) ? 0 : 1 << 18);
  for (int channel = 0; channel < 3; ++channel)
    sum += (one.colour[channel] - other.colour[channel]) * (one.colour[channel] - other.colour[channel]);
  return sum;
}

MaterialIndex nearestIn(const Palette& palette, const Material& material) {
  const auto distance = [&](const Material& other) { return distanceBetween(material, other); };
  return static_cast<MaterialIndex>(std::ranges::min_element(palette.begin() + 1, palette.end(), {}, distance) -
                                    palette.begin());
}

MaterialIndex GrowingPalette::add(const Material& material) {
  if (palette_.size() > UINT8_MAX) return nearestIn(palette_, material);
  palette_.push_back(material);
  return static_cast<MaterialIndex>(palette_.size() - 1);
}

MaterialIndex GrowingPalette::findOrAdd(const Material& material) {
  const auto entry = std::find(palette_.begin() + static_cast<ptrdiff_t>(kept_), palette_.end(), material);
  return entry == palette_.end() ? add(material) : static_cast<MaterialIndex>(entry - palette_.begin());
}

}  // namespace aleph::voxel
