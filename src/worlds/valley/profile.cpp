#include "worlds/valley/profile.h"

#include <fmt/format.h>

#include "render/voxels/scene_store.h"

namespace aleph::valley {
namespace {

/// Fitted to measurements of `scene_mb`. Only surfaces are stored, so it grows with the square of the scale.
double bytesFor(int voxelsPerMetre, int variants) {
  constexpr double kGroundBytes = 50e6;
  constexpr double kVariantBytesAtOneAMetre = 7200;
  return kGroundBytes + kVariantBytesAtOneAMetre * voxelsPerMetre * voxelsPerMetre * variants;
}

double capacityOf(const app::WorldContext& context) {
  constexpr double kPhoneBytes = 200e6;
  constexpr double kUsableShare = 0.85;  // A model does not span two pages.
  uint64_t pageBytes = voxel::kMostModelBytes;
  if (context.renderer != nullptr)
    pageBytes = std::min(pageBytes, context.renderer->device().adapter().mostStorageBytes);
  const double pages = kUsableShare * render::SceneStore::kMostPages * static_cast<double>(pageBytes);
  return context.phone ? std::min(pages, kPhoneBytes) : pages;
}

scenery::Season seasonOf(const Options& options) {
  constexpr std::array<std::string_view, 4> kNames{"spring", "summer", "autumn", "winter"};
  return static_cast<scenery::Season>(std::ranges::find(kNames, options.text("season")) - kNames.begin());
}

/// The tiles begin where the voxels end, so their finest ring is a coarse one.
scene::TileLayout tilesFor(const app::WorldContext& context) {
  scene::TileLayout tiles{.finestSpan = 512 * land::kUnitsPerMetre, .segments = 28, .texels = context.phone ? 84 : 112};
  if (context.quality == Quality::High) tiles = {.finestSpan = tiles.finestSpan, .segments = 96, .texels = 160};
  return tiles.with({});
}

}  // namespace

Profile::Profile(const app::WorldContext& context, const Options& options)
    : tiles(tilesFor(context)),
      variants(options.integer("variants", context.phone ? 1 : 3)),
      rats(options.integer("rats", context.phone ? 20 : 60)),
      usualVoxelsPerMetre(context.phone ? 20 : 50) {
  constexpr float kPhoneRadius = 16;
  constexpr scene::ThingReach kPhoneReach{220, 100};
  const int askedScale = land.voxelsPerMetre = options.integer("vpm", usualVoxelsPerMetre);
  const int askedVariants = variants;
  while (variants > 1 && bytesFor(land.voxelsPerMetre, variants) > capacityOf(context)) --variants;
  while (land.voxelsPerMetre > 20 && bytesFor(land.voxelsPerMetre, variants) > capacityOf(context)) {
    land.voxelsPerMetre = land.voxelsPerMetre == 100 ? 50 : 20;
  }
  if (land.voxelsPerMetre != askedScale || variants != askedVariants) {
    context.outbox.notice(fmt::format("This device cannot hold {} variants at {} cm, so it shows {} at {} cm.",
                                      askedVariants, 100 / askedScale, variants, 100 / land.voxelsPerMetre));
  }
  land.season = seasonOf(options);
  land.coarseFirst = options.has("coarse") ? options.isOn("coarse") : !context.phone && land.voxelsPerMetre > 20;
  land.near = static_cast<float>(options.number("near"));
  if (options.has("radius") || context.phone) land.radius = static_cast<float>(options.number("radius", kPhoneRadius));
  if (context.phone) land.things = kPhoneReach;
}

int Profile::otherVoxelsPerMetre() const {
  if (land.voxelsPerMetre != usualVoxelsPerMetre) return usualVoxelsPerMetre;
  return usualVoxelsPerMetre == 20 ? 50 : 100;
}

}  // namespace aleph::valley
