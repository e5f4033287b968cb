#pragma once

#include <string>
#include <string_view>

namespace aleph {

inline bool isGzip(std::string_view bytes) { return bytes.starts_with("\x1f\x8b"); }

/// Throws InputError for damage, and before any work for a file that says it holds more than `mostBytes`.
std::string gunzip(std::string_view bytes, size_t mostBytes);

}  // namespace aleph
