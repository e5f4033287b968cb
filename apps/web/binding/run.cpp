#include "catalogue/catalogue.h"

// The module runs `main` before the page makes its engine.
int aleph::run(int /*argc*/, char** /*argv*/, std::string title, WorldMaker makeWorld) {
  offerOnly(std::move(title), std::move(makeWorld));
  return 0;
}
