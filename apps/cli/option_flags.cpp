#include "cli/option_flags.h"

#include "core/error.h"
#include "core/text.h"

namespace aleph::cli {

Parameter parameterOf(const Option& option) {
  return {flagOf(option.name), std::string(option.value), describe(option)};
}

std::string valueOf(const Arguments& arguments, const Option& option) {
  const auto given = arguments.find(parameterOf(option).name);
  return given == arguments.end() ? std::string(option.fallback) : checkedValue(option, given->second);
}

dvec2 placeOf(const Arguments& arguments, const Option& option) {
  const std::string text = valueOf(arguments, option);
  const std::vector<double> numbers = parseNumbers(text);
  if (numbers.size() != 2 && numbers.size() != 3)
    refuse("{} cannot be {}; use X,Z in metres", option.name, excerpt(text));
  return {numbers.front(), numbers.back()};
}

int integerOf(const Arguments& arguments, const Option& option) {
  return static_cast<int>(parseNumber(valueOf(arguments, option)).value());
}

}  // namespace aleph::cli
