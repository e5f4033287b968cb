#pragma once

#include <fmt/format.h>

#include <string>
#include <string_view>

#include "aleph/error.h"

namespace aleph {

/// Refuses bad input. A caller's mistake asserts instead; asserts stay on in every build.
template <typename... Args>
[[noreturn]] void refuse(fmt::format_string<Args...> message, Args&&... args) {
  throw InputError(fmt::format(message, std::forward<Args>(args)...));
}

/// A user's text as a message may show it: in quotes, on one line, escaped, and cut short if long.
std::string excerpt(std::string_view text);

}  // namespace aleph
