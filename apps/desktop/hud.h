#pragma once

#include <deque>

#include "core/clock.h"
#include "desktop/command.h"
#include "desktop/file_picker.h"
#include "desktop/library/panels.h"

namespace aleph::desktop {

/// Shows the app's state with Dear ImGui.
class Hud {
 public:
  using OpenFile = std::function<void(const std::string& path)>;

  Hud(SendCommand send, OpenFile openFile) : send_(std::move(send)), openFile_(std::move(openFile)) {}

  void show(const Json& state);
  void notice(std::string words);

 private:
  struct Notice {
    std::string words;
    Stopwatch age;
  };

  void showNotices();

  SendCommand send_;
  OpenFile openFile_;
  FilePicker picker_;
  LibraryPanels library_;
  std::deque<Notice> notices_;
};

}  // namespace aleph::desktop
