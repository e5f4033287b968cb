#pragma once

#include <cctype>
#include <string>
#include <utility>
#include <vector>

#include "aleph/error.h"
#include "core/image.h"

namespace aleph::app {

/// Something that only a shell can do.
struct Effect {
  enum class Kind {
    Notice,  ///< Show `text` for a few seconds.
    Log,     ///< Write `text` to the console.
    CopyText,
    ShareLink,    ///< `text` is a query. Make it a URL, and copy or share that.
    SaveFile,     ///< `text` is its bytes.
    SavePicture,  ///< As a PNG, with the chunks in `text` after its head.
    LockPointer,
    FreePointer,
    ToggleFullScreen,
  };

  Kind kind = Kind::Notice;
  std::string text;
  std::string fileName;
  Image picture;
};

/// Refusals are worded for the command line, where they follow the program's name.
inline std::string asSentence(std::string text) {
  if (text.empty()) return text;
  text[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(text[0])));
  return text.ends_with('.') || text.ends_with('?') ? text : text + '.';
}

class Outbox {
 public:
  void send(Effect effect) { effects_.push_back(std::move(effect)); }
  void notice(std::string text) { send({Effect::Kind::Notice, std::move(text)}); }
  /// Does some work, and turns its refusal of bad input into a notice.
  void noticeRefusal(const auto& work) {
    try {
      work();
    } catch (const InputError& error) {
      notice(asSentence(error.what()));
    }
  }
  std::vector<Effect> take() { return std::exchange(effects_, {}); }

 private:
  std::vector<Effect> effects_;
};

}  // namespace aleph::app
