// What culling and instancing each save in the Library.

#include "measure.h"
#include "scene.h"
#include "worlds/library/library_world.h"

int main() {
  using namespace aleph;
  for (const auto& [peer, open] :
       {std::pair{"no culling", library::openUnculledLibrary}, {"no instancing", library::openUninstancedLibrary}}) {
    const std::array kinds{app::WorldKind{"library", "", open}};
    bench::printHeading("A frame of the Library, at 640 x 360", peer);
    for (const auto& [view, link] : {std::pair{"a vestibule", "at=0,0,0"}, {"a room", "at=1,0,0"}}) {
      bench::Scene ours(link, {640, 360});
      bench::Scene theirs(link, {640, 360}, kinds);
      const double milliseconds = bench::bestOf(20, [&] { ours.frame(); });
      bench::printCost(view, milliseconds, bench::bestOf(5, [&] { theirs.frame(); }), "ms");
      bench::printCost("  draw calls", ours.app().drawCalls(), theirs.app().drawCalls(), "");
    }
  }
}
