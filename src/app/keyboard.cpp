#include "app/keyboard.h"

#include <fmt/ranges.h>

#include <cctype>
#include <set>

#include "app/controls.h"
#include "core/text.h"

namespace aleph::app {
namespace {

constexpr std::string_view kLetterKey = "Key";

std::string characterInTheUs(std::string_view code) {
  if (code.starts_with(kLetterKey)) return lowerCase(code.substr(kLetterKey.size()));
  return code == "Slash" ? "/" : "";
}

std::string positionInTheUs(char letter) { return fmt::format("{}{:c}", kLetterKey, std::toupper(letter)); }

bool isBoundByPosition(std::string_view code) {
  static const std::set<std::string_view> kBindings = [] {
    std::set<std::string_view> bindings;
    for (const Control& control : WorldControls().table()) {
      for (const std::string_view binding : split(control.bindings, ' ')) bindings.insert(binding);
    }
    return bindings;
  }();
  return kBindings.contains(code);
}

}  // namespace

void Keyboard::claim(std::span<const Control> controls) {
  claimed_.clear();
  for (const Control& control : controls) {
    for (const std::string_view binding : split(control.bindings, ' ')) {
      if (binding.starts_with(kOwn)) claimed_.emplace(binding.substr(kOwn.size()));
    }
  }
}

void Keyboard::learn(std::string_view code, std::string_view character) {
  characters_.insert_or_assign(std::string(code), std::string(character));
}

std::string Keyboard::characterOf(std::string_view code) const {
  const auto learnt = characters_.find(code);
  return learnt == characters_.end() ? characterInTheUs(code) : learnt->second;
}

std::string Keyboard::letterOf(std::string_view code) const {
  const std::string character = characterOf(code);
  const bool isAscii = character.size() == 1;
  return isAscii ? character : characterInTheUs(code);
}

std::string Keyboard::bindingOf(std::string_view code) const {
  if (isClaimed(code)) return std::string(kOwn).append(code);
  // These have no letter, so they too go by position. Shells send Ctrl+Z and Ctrl+Y as the last two.
  const bool isPlain = code.starts_with("Digit") || code.starts_with('F') || code == "Enter" || code == "Minus" ||
                       code == "Equal" || code == "Backslash" || code == "Undo" || code == "Redo";
  const std::string letter = letterOf(code);
  const bool typesBinding =
      letter == "/" || (!letter.empty() && std::isalpha(static_cast<unsigned char>(letter[0])) != 0);
  return isBoundByPosition(code) || (isPlain && !typesBinding) ? std::string(code) : letter;
}

std::string Keyboard::keycapOf(std::string_view binding) const {
  std::string code = binding.size() == 1 ? positionInTheUs(binding[0])
                                         : std::string(binding.substr(binding.starts_with(kOwn) ? kOwn.size() : 0));
  for (auto key = characters_.begin(); bindingOf(code) != binding; ++key) {
    if (key == characters_.end()) return "";
    code = key->first;
  }
  std::string keycap = characterOf(code);
  if (keycap.size() == 1) keycap[0] = static_cast<char>(std::toupper(keycap[0]));
  return keycap;
}

std::string Keyboard::label(std::string_view text) const {
  std::vector<std::string> alternatives;
  for (const std::string_view alternative : split(text, ',')) {
    const std::vector<std::string_view> pieces = split(trim(alternative), '{');
    std::string labelled(pieces[0]);
    bool reachable = true;
    for (const std::string_view piece : std::span(pieces).subspan(1)) {
      const size_t end = piece.find('}');
      const std::string keycap = keycapOf(piece.substr(0, end));
      reachable = reachable && !keycap.empty();
      labelled.append(keycap).append(piece.substr(end + 1));
    }
    if (reachable) alternatives.push_back(std::move(labelled));
  }
  return fmt::to_string(fmt::join(alternatives, ", "));
}

}  // namespace aleph::app
