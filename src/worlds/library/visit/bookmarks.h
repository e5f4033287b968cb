#pragma once

#include <functional>
#include <memory>

#include "aleph/babel.h"
#include "app/outbox.h"
#include "core/json.h"
#include "core/storage.h"

namespace aleph::library {

/// Each bookmark is a stored item of its own, written whole, so neither a crash nor a second window loses another.
/// One is listed only once it is stored.
class Bookmarks {
 public:
  /// `changed` is called whenever the list has.
  Bookmarks(Storage* storage, app::Outbox& outbox, std::function<void()> changed);
  Bookmarks(const Bookmarks&) = delete;
  Bookmarks& operator=(const Bookmarks&) = delete;

  /// Takes in what other windows have added and removed.
  void refresh();
  /// An empty name is replaced by `suggestName`'s.
  void add(const babel::Location& location, std::string_view name);
  void remove(const std::string& id);
  void open(const std::string& id, std::function<void(const babel::Location&)> opened);

  static std::string idOf(const babel::Location& location);
  static std::string suggestName(const babel::Location& location);
  bool has(const std::string& id) const;
  /// [{id, name, detail}], the newest first.
  Json describe() const;

 private:
  struct Bookmark {
    std::string id;
    std::string name;
    std::string detail;
    std::string link;  ///< Empty where a .babel file is stored beside it.
    double addedAt = 0;
  };

  /// Storage may call back after the world has closed.
  template <typename Callback>
  auto whileAlive(Callback callback) const;
  void load(const std::string& id);
  void store(const Bookmark& bookmark);
  void list(Bookmark bookmark);

  Storage* storage_;
  app::Outbox& outbox_;
  std::function<void()> changed_;
  std::vector<Bookmark> bookmarks_;
  std::shared_ptr<bool> alive_ = std::make_shared<bool>();
};

}  // namespace aleph::library
