#include "cli/option_flags.h"

#include "core/text.h"

namespace aleph::cli {

Parameter parameterOf(const Option& option) {
  return {std::string("--").append(option.name), std::string(option.value), describe(option)};
}

std::string valueOf(const Arguments& arguments, const Option& option) {
  const auto given = arguments.find(parameterOf(option).name);
  return given == arguments.end() ? std::string(option.fallback) : checkedValue(option, given->second);
}

int integerOf(const Arguments& arguments, const Option& option) {
  return static_cast<int>(parseNumber(valueOf(arguments, option)).value());
}

}  // namespace aleph::cli
