#include "app/loudness.h"

#include <utility>

#include "aleph/error.h"
#include "core/math.h"

namespace aleph::app {
namespace {

constexpr const char* kFileName = "sound.json";
constexpr int kVersion = 1;

}  // namespace

Loudness::Loudness(Storage* storage) : storage_(storage) {
  setting_->isRead = storage == nullptr;
  if (storage == nullptr) return;
  storage->read(kFileName, [setting = setting_](const std::optional<std::string>& bytes) {
    if (std::exchange(setting->isRead, true) || !bytes) return;
    try {
      const Json kept = Json::parse(*bytes);
      *setting = {saturate(static_cast<float>(kept["volume"].number())), kept["muted"].boolean(), true};
    } catch (const InputError&) {
      *setting = {.isRead = true};
    }
  });
}

Json Loudness::describe() const {
  return Json().set("volume", std::round(setting_->volume * 100) / 100.0).set("muted", setting_->isMuted);
}

void Loudness::toggleMute() {
  setting_->isMuted = !setting_->isMuted;
  keep();
}

void Loudness::setVolume(double volume) {
  setting_->volume = saturate(static_cast<float>(volume));
  setting_->isMuted = false;
  keep();
}

void Loudness::keep() {
  setting_->isRead = true;
  if (storage_ != nullptr) storage_->write(kFileName, describe().set("version", kVersion).dump(), [](bool) {});
}

}  // namespace aleph::app
