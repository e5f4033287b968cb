#pragma once

#include <string>

#include "aleph/babel.h"

namespace aleph::babel {

inline constexpr std::string_view kFileEnding = ".babel";

/// Leaves room to tell a later version from a stray file.
inline constexpr size_t kMostFileBytes = size_t{4} << 20;

/// By its name or its first bytes: chat programs rename files.
bool isBabelFile(std::string_view name, std::string_view bytes);

/// A location as a command line gives it: written out, or as a .babel file's name. It blocks. Throws InputError.
Location loadLocation(const std::string& text);

}  // namespace aleph::babel
