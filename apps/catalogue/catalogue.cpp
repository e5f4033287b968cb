#include "catalogue/catalogue.h"

#include "app/shared_options.h"
#include "worlds/library/library_world.h"
#include "worlds/own/game_kind.h"
#include "worlds/own/own_world.h"
#include "worlds/terrain/terrain_world.h"
#include "worlds/valley/valley_world.h"
#include "worlds/vox/vox_world.h"

namespace aleph {
namespace {

/// A programmer's world takes the same flags as ours do, and warns of those that it does not read.
std::vector<app::WorldKind> declareWorlds(const app::WorldKind& own) {
  std::vector kinds{library::kind(), terrain::kind(), valley::kind(), vox::kind(), own};
  std::vector<WorldOptions> options;
  for (const app::WorldKind& kind : kinds) options.push_back({kind.name, kind.options, kind.reviewOptions});
  declareOptions(options, app::generalOptions());
  kinds.pop_back();
  return kinds;
}

std::vector<app::WorldKind>& worlds() {
  static std::vector<app::WorldKind> kinds = declareWorlds(own::kind("", {}));
  return kinds;
}

void offer(app::WorldKind own) {
  declareWorlds(own);
  worlds() = {std::move(own)};
}

[[maybe_unused]] const bool kDeclaredBeforeMain = !worlds().empty();

}  // namespace

std::span<const app::WorldKind> offeredWorlds() { return worlds(); }

void offerOnly(std::string title, WorldMaker makeWorld) { offer(own::kind(std::move(title), std::move(makeWorld))); }

void offerOnly(game::Rules rules, game::GameMaker makeGame) {
  offer(own::gameKind(std::move(rules), std::move(makeGame)));
}

}  // namespace aleph
