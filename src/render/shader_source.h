#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

namespace aleph::render {

/// Files of src/render, one after another. A line `#include "name.wgsl"` brings in another, once.
std::string shaderSource(std::initializer_list<std::string_view> fileNames);

}  // namespace aleph::render
