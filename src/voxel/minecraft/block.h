#pragma once

#include <algorithm>
#include <string>
#include <string_view>

#include "core/text.h"

namespace aleph::voxel::minecraft {

/// A block with its state, as in "minecraft:oak_stairs[facing=east,half=top]".
class Block {
 public:
  explicit Block(std::string_view text) {
    const size_t bracket = std::min(text.find('['), text.size());
    name_ = lowerCase(text.substr(0, bracket));
    if (name_.starts_with("minecraft:")) name_.erase(0, name_.find(':') + 1);
    words_ = "_" + name_.substr(name_.find(':') + 1) + "_";
    state_ = "," + replaceAll(replaceAll(text.substr(bracket), "[", ""), "]", "") + ",";
  }

  /// Only a mod's has its namespace.
  const std::string& name() const { return name_; }
  bool isModded() const { return name_.find(':') != std::string::npos; }
  bool isAir() const { return is("air cave_air void_air"); }

  // These take alternatives between spaces.

  bool is(std::string_view names) const {
    return any(names, [&](const std::string& name) { return words_ == name; });
  }
  /// As whole words of its name.
  bool has(std::string_view phrases) const {
    return any(phrases, [&](const std::string& phrase) { return words_.find(phrase) != std::string::npos; });
  }
  bool endsWith(std::string_view phrases) const {
    return any(phrases, [&](const std::string& phrase) { return words_.ends_with(phrase); });
  }

  /// Empty for one that it lacks.
  std::string_view operator[](std::string_view property) const {
    const size_t start = state_.find("," + std::string(property) + "=");
    if (start == std::string::npos) return {};
    const std::string_view rest = std::string_view(state_).substr(start + property.size() + 2);
    return rest.substr(0, rest.find(','));
  }
  bool isOn(std::string_view property) const { return (*this)[property] == "true"; }
  int number(std::string_view property, int otherwise, int most) const {
    return static_cast<int>(std::clamp<double>(parseNumber((*this)[property]).value_or(otherwise), 0, most));
  }

  /// `properties`, between commas, win over its own.
  Block with(std::string_view properties) const {
    Block changed = *this;
    changed.state_.insert(0, "," + std::string(properties));
    return changed;
  }

 private:
  static bool any(std::string_view phrases, const auto& fits) {
    std::string padded;
    for (size_t start = 0; start < phrases.size(); start += padded.size() - 1) {
      padded.assign("_").append(phrases.substr(start, phrases.find(' ', start) - start)).append("_");
      if (fits(padded)) return true;
    }
    return false;
  }

  std::string name_;
  std::string words_;  ///< Without the namespace, and with an underscore at either end.
  std::string state_;  ///< With a comma at either end.
};

}  // namespace aleph::voxel::minecraft
