#include "catalogue/catalogue.h"

#include "worlds/library/library_world.h"
#include "worlds/terrain/terrain_world.h"
#include "worlds/valley/valley_world.h"
#include "worlds/vox/vox_world.h"

namespace aleph {

std::span<const app::WorldKind> shippedWorlds() {
  static constexpr app::WorldKind kWorlds[] = {
      {"library", "Library", library::openLibrary, ".babel"},
      {"terrain", "Terrain", terrain::openTerrain},
      {"valley", "Valley", valley::openValley},
      {"vox", "MagicaVoxel file", vox::openVox, ".vox", true},
  };
  return kWorlds;
}

}  // namespace aleph
