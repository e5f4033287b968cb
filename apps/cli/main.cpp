#include "cli/root_command.h"

int main(int count, char** arguments) {
  using namespace aleph::cli;
  return runCommandLine(rootCommand(nullptr), {arguments, static_cast<size_t>(count)});
}
