#pragma once

#include <string>

#include "desktop/command.h"

namespace aleph::desktop {

/// Shows `state.saves`.
class SavesPanel {
 public:
  /// `appears` is true in its first frame.
  void show(const Json& saves, bool appears, const SendCommand& send);

 private:
  void showItem(const Json& item, const SendCommand& send);

  std::string name_;
  std::string doomed_;  ///< The world whose deletion is yet to be confirmed.
};

}  // namespace aleph::desktop
