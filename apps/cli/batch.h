#pragma once

#include "cli/command.h"

namespace aleph::cli {

/// Does `work` for each of the values of a list parameter. With several, or with an `output` that is a folder or ends
/// in a slash, each gets a file there with the `ending`. A folder among them stands for the model files in it. A bad
/// one then stops nothing but itself, and a summary follows: as an InputError, if any failed.
void forEachInput(std::string_view inputs, const std::string& output, std::string_view ending,
                  const std::function<void(const std::string& input, const std::string& output)>& work);

}  // namespace aleph::cli
