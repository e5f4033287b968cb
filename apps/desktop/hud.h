#pragma once

#include <deque>

#include "core/clock.h"
#include "desktop/command.h"
#include "desktop/library/panels.h"

namespace aleph::desktop {

/// Shows the app's state with Dear ImGui.
class Hud {
 public:
  explicit Hud(SendCommand send) : send_(std::move(send)) {}

  void show(const Json& state);
  void notice(std::string words);

 private:
  struct Notice {
    std::string words;
    Stopwatch age;
  };

  void showNotices();

  SendCommand send_;
  LibraryPanels library_;
  std::deque<Notice> notices_;
};

}  // namespace aleph::desktop
