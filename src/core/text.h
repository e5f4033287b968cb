#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace aleph {

/// Without the ASCII white space at either end.
std::string_view trim(std::string_view text);

/// Of the ASCII letters.
std::string lowerCase(std::string_view text);

std::string replaceAll(std::string_view text, std::string_view from, std::string_view to);

/// Without a byte order mark, and with each line ended by a line feed alone.
std::string withPlainLines(std::string_view text);

/// Empty pieces are kept.
std::vector<std::string_view> split(std::string_view text, char separator);

/// A finite decimal number, such as "-1.5" or "1e12", and nothing else but spaces around it.
std::optional<double> parseNumber(std::string_view text);

}  // namespace aleph
