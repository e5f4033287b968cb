#pragma once

#include <string>
#include <utility>
#include <vector>

#include "core/image.h"

namespace aleph::app {

/// Something that only a shell can do.
struct Effect {
  enum class Kind {
    Notice,  ///< Show `text` for a few seconds.
    Log,     ///< Write `text` to the console.
    CopyText,
    ShareLink,  ///< `text` is a query. Make it a URL, and copy or share that.
    SaveFile,   ///< `text` is its bytes.
    SavePicture,
    LockPointer,
    FreePointer,
    ToggleFullScreen,
  };

  Kind kind = Kind::Notice;
  std::string text;
  std::string fileName;
  Image picture;
};

class Outbox {
 public:
  void send(Effect effect) { effects_.push_back(std::move(effect)); }
  void notice(std::string text) { send({Effect::Kind::Notice, std::move(text)}); }
  std::vector<Effect> take() { return std::exchange(effects_, {}); }

 private:
  std::vector<Effect> effects_;
};

}  // namespace aleph::app
