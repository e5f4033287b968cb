#pragma once

#include <atomic>
#include <mutex>
#include <utility>

#include "aleph/step.h"

namespace aleph::runtime {

/// What a game has asked to be done in the background.
class Errand {
 public:
  using Sequel = std::function<void(game::Step&)>;

  Errand(std::function<Sequel()> work, double dueAt) : work_(std::move(work)), dueAt_(dueAt) {}

  /// On any thread. Only the first call does the work, and any other waits for it.
  void run() {
    const std::scoped_lock lock(mutex_);
    if (isDone_) return;
    try {
      sequel_ = std::exchange(work_, {})();
    } catch (...) {
      sequel_ = [error = std::current_exception()](game::Step&) { std::rethrow_exception(error); };
    }
    isDone_ = true;
  }

  bool isDone() const { return isDone_; }
  double dueAt() const { return dueAt_; }

  void finish(game::Step& step) {
    run();
    if (sequel_) sequel_(step);
  }

 private:
  std::mutex mutex_;
  std::function<Sequel()> work_;
  Sequel sequel_;
  double dueAt_;
  std::atomic<bool> isDone_ = false;
};

}  // namespace aleph::runtime
