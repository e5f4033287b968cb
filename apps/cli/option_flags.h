#pragma once

#include "cli/command.h"
#include "core/options.h"

// A row of options as a flag.
namespace aleph::cli {

Parameter parameterOf(const Option& option);

/// What was given, checked, or else the row's default.
std::string valueOf(const Arguments& arguments, const Option& option);
/// X,Z, or a link's X,Y,Z.
dvec2 placeOf(const Arguments& arguments, const Option& option);
int integerOf(const Arguments& arguments, const Option& option);

}  // namespace aleph::cli
