#pragma once

#include "app/save.h"

namespace aleph::app {

/// A visitor's worlds. Each is one item of the storage, under its own name.
class Saves {
 public:
  static constexpr size_t kMostNameBytes = 120;

  /// `storage` may be null. Only a live view has a world of its own to open with.
  Saves(Storage* storage, std::shared_ptr<Outbox> outbox, bool isLive)
      : storage_(storage), outbox_(std::move(outbox)), isLive_(isLive) {}
  Saves(const Saves&) = delete;
  Saves& operator=(const Saves&) = delete;

  /// The world that a place names: by its file, by `edits` or `save`, or else by its seed. Throws InputError.
  std::shared_ptr<Save> open(const Destination& place);
  /// The one that was opened last. It goes on being stored while another kind of world is shown.
  const std::shared_ptr<Save>& present() const { return present_; }

  /// Takes in what other windows have added and deleted.
  void refresh();
  /// Makes an empty world, which becomes the present one, and returns its name. Throws InputError for a bad name.
  std::string create(std::string_view name, const Options& view);
  void copy(const std::string& name);
  void remove(const std::string& name);

  /// [{name, detail, isOpen}], by name.
  Json describe() const;

 private:
  /// Storage may call back after the app has closed.
  template <typename Callback>
  auto whileAlive(Callback callback) {
    return [alive = std::weak_ptr(alive_), callback = std::move(callback)](auto&& result) {
      if (!alive.expired()) callback(std::forward<decltype(result)>(result));
    };
  }

  Storage* storage_;
  std::shared_ptr<Outbox> outbox_;
  bool isLive_;
  std::shared_ptr<Save> present_;
  Save::Source opened_;             ///< How the present one was first named, before any new world took its work.
  std::vector<StoredItem> listed_;  ///< Without their endings.
  std::shared_ptr<bool> alive_ = std::make_shared<bool>();
};

}  // namespace aleph::app
