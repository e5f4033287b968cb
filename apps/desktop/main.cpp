#include "cli/root_command.h"
#include "desktop/shell.h"

int main(int count, char** arguments) {
  using namespace aleph;
  return cli::runCommandLine(cli::rootCommand(desktop::runShell), {arguments, static_cast<size_t>(count)});
}
