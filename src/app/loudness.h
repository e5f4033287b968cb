#pragma once

#include <memory>

#include "core/json.h"
#include "core/storage.h"

namespace aleph::app {

/// The volume and the mute, which are kept with the user's data.
class Loudness {
 public:
  /// `storage` may be null.
  explicit Loudness(Storage* storage);

  /// From 0 to 1. It is 0 until what was kept has been read.
  float level() const { return setting_->isRead && !setting_->isMuted ? setting_->volume : 0; }
  bool isMuted() const { return setting_->isMuted; }
  Json describe() const;

  void toggleMute();
  /// It also ends a mute.
  void setVolume(double volume);

 private:
  struct Setting {
    float volume = 0.8f;
    bool isMuted = false;
    bool isRead = false;
  };

  void keep();

  Storage* storage_;
  std::shared_ptr<Setting> setting_ = std::make_shared<Setting>();  ///< The storage may answer after the app has gone.
};

}  // namespace aleph::app
