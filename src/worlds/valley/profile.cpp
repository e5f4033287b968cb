#include "worlds/valley/profile.h"

#include <fmt/format.h>

#include "render/voxels/scene_store.h"

namespace aleph::valley {
namespace {

/// Fitted to measurements of `scene_mb`. Only surfaces are stored, so it grows with the square of the scale.
double bytesFor(int voxelsPerMetre, int variants) {
  constexpr double kGroundBytes = 50e6;
  constexpr double kVariantBytesAtOneAMetre = 4800;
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

}  // namespace

Profile::Profile(const app::WorldContext& context, const Options& options)
    : land(scene::VoxelLandSettings::usual(context.phone)),
      variants(context.save->isSet() ? context.save->world().setting().variants
                                     : options.integer("variants", context.phone ? 1 : 3)),
      rats(options.integer("rats", context.phone ? 20 : 60)),
      usualVoxelsPerMetre(land.ground.voxelsPerMetre) {
  const int askedScale = land.ground.voxelsPerMetre = options.integer("vpm", usualVoxelsPerMetre);
  const int askedVariants = variants;
  // A saved world decides which oak stands where, and leaves a device only the resolution.
  while (!context.save->isSet() && variants > 1 && bytesFor(land.ground.voxelsPerMetre, variants) > capacityOf(context))
    --variants;
  while (land.ground.voxelsPerMetre > 20 && bytesFor(land.ground.voxelsPerMetre, variants) > capacityOf(context)) {
    land.ground.voxelsPerMetre = land.ground.voxelsPerMetre == 100 ? 50 : 20;
  }
  if (land.ground.voxelsPerMetre != askedScale || variants != askedVariants) {
    context.outbox.notice(fmt::format("This device cannot hold {} variants at {} cm, so it shows {} at {} cm.",
                                      askedVariants, 100 / askedScale, variants, 100 / land.ground.voxelsPerMetre));
  }
  land.season = scenery::seasonNamed(options.text("season"));
  land.coarseFirst = options.has("coarse") ? options.isOn("coarse") : !context.phone && land.ground.voxelsPerMetre > 20;
  land.ground.near = static_cast<float>(options.number("near"));
  if (options.has("radius")) land.ground.radius = static_cast<float>(options.number("radius"));
}

int Profile::otherVoxelsPerMetre() const {
  if (land.ground.voxelsPerMetre != usualVoxelsPerMetre) return usualVoxelsPerMetre;
  return usualVoxelsPerMetre == 20 ? 50 : 100;
}

}  // namespace aleph::valley
