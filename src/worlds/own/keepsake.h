#pragma once

#include <memory>

#include "app/outbox.h"
#include "core/storage.h"

namespace aleph::own {

/// What a game saves, in the user's storage. docs/formats.md describes it.
class Keepsake {
 public:
  /// Without a storage, it is empty and keeps nothing.
  Keepsake(Storage* storage, std::string_view title);
  ~Keepsake() { flush(); }
  Keepsake(const Keepsake&) = delete;
  Keepsake& operator=(const Keepsake&) = delete;

  /// Nothing until it has been read.
  const std::optional<std::string>& found() const { return state_->found; }
  void set(std::string bytes) { due_ = std::move(bytes); }
  /// Each frame. It writes only once the last write is done, and tells the visitor of a failure.
  void update(app::Outbox& outbox);
  void flush();

 private:
  /// The storage may answer after the keepsake has gone.
  struct State {
    std::optional<std::string> found;
    std::string warning;
    bool isForeign = false;
    bool isFailing = false;
    int writes = 0;  ///< That are under way.
  };

  Storage* storage_;
  std::string name_;
  std::shared_ptr<State> state_ = std::make_shared<State>();
  std::optional<std::string> due_;
};

}  // namespace aleph::own
