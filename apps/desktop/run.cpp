#include "catalogue/catalogue.h"
#include "cli/root_command.h"
#include "desktop/shell.h"

int aleph::run(int argc, char** argv, std::string title, WorldMaker makeWorld) {
  offerOnly(std::move(title), std::move(makeWorld));
  return cli::runCommandLine(cli::rootCommand(desktop::runShell), {argv, static_cast<size_t>(argc)});
}
