#pragma once

#include "aleph/scenery.h"
#include "core/memo.h"
#include "scene/model_shelf.h"
#include "voxel/instance.h"

namespace aleph::runtime {

inline constexpr std::array<std::string_view, 5> kCreatures{"sheep", "hen", "duck", "rook", "rat"};

/// A generator's model, by number.
struct Design {
  /// Throws InputError.
  explicit Design(const game::Generated& model);

  bool isCreature() const { return generator >= scenery::kKinds; }
  /// For a creature: it is not worth showing where a pixel is wider than this, in metres.
  float leastPixel() const;

  int generator;  ///< A `scenery::Kind`, or so far past those into `kCreatures`.
  int variant;
  int frame;
  int glow;  ///< Of 255.
};

/// Makes what designs need, for one land in one season. Any thread may use it.
class Designs {
 public:
  Designs(uint64_t seed, scenery::Season season) : seed_(seed), season_(season) {}

  scenery::Specimen specimenOf(const Design& design) const {
    return {static_cast<scenery::Kind>(design.generator), design.variant, seed_};
  }
  /// `usual` is the viewer's choice. Creatures have their own.
  static int voxelsPerMetre(const Design& design, int usual);
  /// One for each frame.
  std::vector<scene::ModelOrder> ordersFor(const Design& design, int usualVoxelsPerMetre) const;
  std::shared_ptr<const voxel::Palette> paletteOf(const Design& design);

  /// What queries meet, with its palette, at the origin. It is made at once if need be.
  voxel::Instance bodyOf(const Design& design);
  voxel::Instance bodyOf(const scenery::Specimen& specimen);
  /// No point of it is farther from its pivot.
  float radiusOf(const Design& design) const;

 private:
  uint64_t seed_;
  scenery::Season season_;
  Memo<std::array<int, 3>, voxel::Palette> palettes_{256};
  Memo<scenery::Specimen, voxel::Instance> bodies_{2048};
  Memo<int, voxel::Model> creatures_{2 * kCreatures.size() + 2};
};

}  // namespace aleph::runtime
