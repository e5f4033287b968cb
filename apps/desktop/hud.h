#pragma once

#include <deque>

#include "core/clock.h"
#include "desktop/bookmarks_panel.h"
#include "desktop/command.h"
#include "desktop/file_picker.h"
#include "desktop/library/panels.h"
#include "desktop/saves_panel.h"
#include "desktop/welcome.h"

namespace aleph::desktop {

/// Shows the app's state with Dear ImGui.
class Hud {
 public:
  using OpenFile = std::function<void(const std::string& path)>;

  Hud(SendCommand send, OpenFile openFile) : send_(std::move(send)), openFile_(std::move(openFile)) {}

  void show(const Json& state);
  void notice(std::string words);
  bool hasNotices() const { return !notices_.empty(); }
  void welcome() { welcomes_ = true; }
  void dismissWelcome() { welcomes_ = false; }

 private:
  struct Notice {
    std::string words;
    Stopwatch age;
  };

  void showNotices(float fromBottom);
  void showControls(const Json& state);

  SendCommand send_;
  OpenFile openFile_;
  FilePicker picker_;
  LibraryPanels library_;
  BookmarksPanel bookmarks_;
  SavesPanel saves_;
  std::string_view panel_;  ///< That was open in the last frame.
  bool welcomes_ = false;
  std::optional<Welcome> welcome_;
  std::deque<Notice> notices_;
};

}  // namespace aleph::desktop
