#include "catalogue/catalogue.h"

// The module runs `main` before the page makes its engine.
int aleph::run(int /*argc*/, char** /*argv*/, std::string title, WorldMaker makeWorld) {
  offerOnly(std::move(title), std::move(makeWorld));
  return 0;
}

int aleph::game::run(int /*argc*/, char** /*argv*/, Rules rules, GameMaker makeGame) {
  offerOnly(std::move(rules), std::move(makeGame));
  return 0;
}
