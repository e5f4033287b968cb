#pragma once

#include <functional>
#include <map>
#include <span>
#include <string>
#include <vector>

namespace aleph::cli {

struct Parameter {
  std::string name;   ///< "--mode", "-o,--output", or "TEXT" for a positional one.
  std::string value;  ///< What the help calls its value; empty for a switch.
  std::string help;
  bool required = false;
  bool isList = false;  ///< A positional one that takes any number of values. `Arguments` has a zero byte between them.
};

/// What the user gave, by each parameter's last name: "--output", "TEXT". A switch has the value "1".
using Arguments = std::map<std::string, std::string, std::less<>>;

struct Command {
  std::string name;
  std::string help;
  std::vector<Parameter> parameters;
  std::function<void(const Arguments&)> run;  ///< Empty where a subcommand is required.
  std::vector<Command> subcommands;
  std::string memoryAdvice;  ///< What to lower where memory runs out.
};

/// One line on standard error.
void warn(const std::string& message);

/// Parses and runs. Returns the exit status: 0 done, 1 failed, 2 bad usage or input.
int runCommandLine(const Command& root, std::span<char*> arguments);

/// "--NAME", unless a game has taken that for an option of its own.
std::string flagOf(std::string_view name);

}  // namespace aleph::cli
