#pragma once

#include <deque>
#include <functional>

#include "core/clock.h"
#include "core/json.h"

namespace aleph::desktop {

using SendCommand = std::function<void(const Json&)>;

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
  std::deque<Notice> notices_;
};

}  // namespace aleph::desktop
