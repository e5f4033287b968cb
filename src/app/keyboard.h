#pragma once

#include <map>
#include <set>
#include <span>
#include <string>
#include <string_view>

namespace aleph::app {

struct Control;

/// The user's keyboard layout. A control is bound either to a key's position, by its `KeyboardEvent.code` ("KeyW"), or
/// to the character that a key types ("m"). Movement goes by position, and shortcuts go by character.
class Keyboard {
 public:
  /// Before a code, it binds a game's action. The key then has no other meaning.
  static constexpr std::string_view kOwn = "Own";

  /// Notes the keys that are a game's own.
  void claim(std::span<const Control> controls);
  bool isClaimed(std::string_view code) const { return claimed_.contains(code); }

  /// Says what a key types, in lower case. Until then it types what it does in the US.
  void learn(std::string_view code, std::string_view character);

  /// What a key stands for in shortcuts. One with a letter of another script stands for the Latin one.
  std::string letterOf(std::string_view code) const;
  /// That, but a key that moves is no shortcut, whatever it types.
  std::string bindingOf(std::string_view code) const;

  /// Replaces each binding in braces with what is printed on its key. Of alternatives between commas, it leaves out
  /// those that no key stands for.
  std::string label(std::string_view text) const;

 private:
  std::string characterOf(std::string_view code) const;
  std::string keycapOf(std::string_view binding) const;

  std::map<std::string, std::string, std::less<>> characters_;
  std::set<std::string, std::less<>> claimed_;
};

}  // namespace aleph::app
