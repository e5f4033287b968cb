#pragma once

#include <string>
#include <string_view>

// RFC 4648's alphabet for URLs, without padding.
namespace aleph {

std::string toBase64(std::string_view bytes);
/// Stops at the first letter that is not of the alphabet.
std::string fromBase64(std::string_view text);

}  // namespace aleph
