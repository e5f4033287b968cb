#pragma once

#include <stdexcept>

namespace aleph {

/// Thrown for bad input: a flag, a link, a text or a file. `what()` is one line that names the cause and the remedy.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace aleph
