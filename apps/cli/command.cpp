#include "cli/command.h"

#include <fmt/ranges.h>

#include <CLI/CLI.hpp>
#include <csignal>
#include <cstdio>
#include <system_error>

#include "core/error.h"
#include "core/files.h"
#include "core/options.h"

namespace aleph::cli {
namespace {

constexpr int kFailed = 1;
constexpr int kBadInput = 2;

std::string lastName(const Parameter& parameter) { return parameter.name.substr(parameter.name.rfind(',') + 1); }

void declare(CLI::App& parser, const Command& command) {
  for (const Parameter& parameter : command.parameters) {
    if (parameter.value.empty() && parameter.name.starts_with('-')) {
      parser.add_flag(parameter.name)->description(parameter.help);
    } else {
      CLI::Option* option = parser.add_option(parameter.name)->description(parameter.help);
      option->type_name(parameter.value)->required(parameter.required);
      if (parameter.name.starts_with('-')) option->take_last();
      if (parameter.isList) option->expected(1, -1)->allow_extra_args();
    }
  }
  parser.require_subcommand(command.run ? 0 : 1, 1);
  for (const Command& subcommand : command.subcommands) {
    declare(*parser.add_subcommand(subcommand.name, subcommand.help), subcommand);
  }
}

void runWithinMemory(const Command& command, const Arguments& arguments) {
  const std::runtime_error outOfMemory(  // Made while there is still room for it.
      fmt::format("there is not enough memory; {}",
                  command.memoryAdvice.empty() ? "close other programs" : command.memoryAdvice));
  try {
    command.run(arguments);
  } catch (const std::bad_alloc&) {
    throw std::runtime_error(outOfMemory);
  } catch (const std::system_error& error) {
    const bool noRoomForThread = error.code() == std::errc::resource_unavailable_try_again;
    if (noRoomForThread || error.code() == std::errc::not_enough_memory) throw std::runtime_error(outOfMemory);
    throw;
  }
}

void run(const CLI::App& parser, const Command& command) {
  Arguments arguments;
  for (const Parameter& parameter : command.parameters) {
    const CLI::Option* option = parser.get_option(lastName(parameter));
    if (option->count() == 0) continue;
    const std::string given = parameter.isList ? fmt::to_string(fmt::join(option->results(), std::string(1, '\0')))
                                               : option->results().back();
    arguments[lastName(parameter)] = option->get_expected_max() == 0 && given == "true" ? "1" : given;
  }
  for (const Command& subcommand : command.subcommands) {
    if (!parser.got_subcommand(subcommand.name)) continue;
    if (!arguments.empty()) refuse("put {} after \"{}\"", arguments.begin()->first, subcommand.name);
    run(*parser.get_subcommand(subcommand.name), subcommand);
    return;
  }
  runWithinMemory(command, arguments);
}

int report(std::string message, int status) {
  std::ranges::replace(message, '\n', ' ');
  warn(message);
  return status;
}

}  // namespace

std::string flagOf(std::string_view name) { return "--" + spellingOf(name); }

void warn(const std::string& message) { fmt::print(stderr, "aleph: {}\n", message); }

int runCommandLine(const Command& root, std::span<char*> arguments) {
  std::signal(SIGXFSZ, SIG_IGN);  // A limit on file size then fails the write, as a full disk does.
  CLI::App parser(root.help, root.name);
  try {
    parser.set_help_flag("-h," + flagOf("help"), "Print this help message and exit");
    parser.set_version_flag(flagOf("version"), ALEPH_VERSION);
    declare(parser, root);
    parser.parse(static_cast<int>(arguments.size()), arguments.data());
    run(parser, root);
    return std::fflush(stdout) == 0 ? 0 : report("could not write to standard output", kFailed);
  } catch (const CLI::Success& request) {
    return parser.exit(request);
  } catch (const CLI::ParseError& error) {
    return report(fmt::format("{}; see --help", error.what()), kBadInput);
  } catch (const DiskError& error) {
    return report(error.what(), kFailed);
  } catch (const InputError& error) {
    return report(error.what(), kBadInput);
  } catch (const std::exception& error) {
    return report(error.what(), kFailed);
  } catch (...) {
    return report("the program threw something that is no std::exception", kFailed);
  }
}

}  // namespace aleph::cli
