#pragma once

#include <span>
#include <string>

// OpenEXR at its plainest: one uncompressed channel of floats, "R", in scan lines. A file is its head, then its rows.
namespace aleph::exports {

std::string exrHead(int side);
std::string exrRow(int y, std::span<const float> values);

}  // namespace aleph::exports
