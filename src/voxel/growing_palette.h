#pragma once

#include "voxel/palette.h"

namespace aleph::voxel {

/// A palette that takes on materials as they are asked for. Once it is full, it gives the nearest that it has.
class GrowingPalette {
 public:
  /// The entries of `first` are kept, and never given: their owner may repaint them.
  explicit GrowingPalette(Palette first = Palette(1)) : palette_(std::move(first)), kept_(palette_.size()) {}

  MaterialIndex entryFor(const Material& material) {
    Recent& recent = recent_[(material.colour[0] * 31 + material.colour[1] * 7 + material.colour[2]) % recent_.size()];
    if (recent.entry == 0 || recent.material != material) recent = {material, findOrAdd(material)};
    return recent.entry;
  }

  /// An entry of its own, even where another has the same material.
  MaterialIndex add(const Material& material);

  const Palette& palette() const { return palette_; }

 private:
  struct Recent {
    Material material;
    MaterialIndex entry = 0;
  };

  MaterialIndex findOrAdd(const Material& material);

  Palette palette_;
  size_t kept_;
  std::array<Recent, 128> recent_{};
};

/// How unlike two materials look. One that is see-through is far from any that is not, and so is one that glows.
int distanceBetween(const Material& one, const Material& other);

/// The entry, other than 0, that looks most like a material.
MaterialIndex nearestIn(const Palette& palette, const Material& material);

}  // namespace aleph::voxel
