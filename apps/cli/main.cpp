#include "cli/babel_command.h"
#include "cli/cache_command.h"
#include "cli/command.h"

int main(int count, char** arguments) {
  using namespace aleph::cli;
  Command root{.name = "aleph", .help = "Endless worlds that are computed, never stored."};
  root.subcommands.push_back(babelCommand());
  root.subcommands.push_back(cacheCommand());

  return runCommandLine(root, {arguments, static_cast<size_t>(count)});
}
