#include "catalogue/catalogue.h"
#include "cli/root_command.h"
#include "desktop/shell.h"

int aleph::run(int argc, char** argv, std::string title, WorldMaker makeWorld) {
  offerOnly(std::move(title), std::move(makeWorld));
  return cli::runCommandLine(cli::rootCommand(desktop::runShell), {argv, static_cast<size_t>(argc)});
}

int aleph::game::run(int argc, char** argv, Rules rules, GameMaker makeGame) {
  try {
    offerOnly(std::move(rules), std::move(makeGame));
  } catch (const InputError& error) {
    cli::warn(error.what());
    return EXIT_FAILURE;
  }
  return cli::runCommandLine(cli::rootCommand(desktop::runShell), {argv, static_cast<size_t>(argc)});
}
