#include "render/shader_source.h"

#include <cassert>
#include <set>

#include "core/text.h"

namespace aleph {
std::string_view shaderFile(std::string_view fileName);
}

namespace aleph::render {
namespace {

void append(std::string_view fileName, std::set<std::string_view>& included, std::string& code) {
  if (!included.insert(fileName).second) return;
  assert(!shaderFile(fileName).empty());
  for (const std::string_view line : split(shaderFile(fileName), '\n')) {
    if (line.starts_with("#include")) {
      append(split(line, '"').at(1), included, code);
    } else {
      code.append(line).push_back('\n');
    }
  }
}

}  // namespace

std::string shaderSource(std::initializer_list<std::string_view> fileNames) {
  std::set<std::string_view> included;
  std::string code;
  for (const std::string_view fileName : fileNames) append(fileName, included, code);
  return code;
}

}  // namespace aleph::render
