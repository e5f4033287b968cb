#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>

namespace aleph {

/// Values that are made when they are first asked for, by whichever thread asks. Once there are `most`, those that have
/// gone unasked for longest are forgotten.
template <typename Key, typename Value>
class Memo {
 public:
  explicit Memo(size_t most) : most_(most) {}

  std::shared_ptr<const Value> get(const Key& key, const auto& make) {
    const std::shared_ptr<Entry> entry = entryFor(key);
    const std::scoped_lock lock(entry->making);
    if (!entry->value) entry->value.emplace(make());
    return {entry, &*entry->value};
  }

  void forget(const Key& key) {
    const std::scoped_lock lock(mutex_);
    newer_.erase(key);
    older_.erase(key);
  }

 private:
  struct Entry {
    std::mutex making;
    std::optional<Value> value;
  };

  std::shared_ptr<Entry> entryFor(const Key& key) {
    const std::scoped_lock lock(mutex_);
    if (const auto known = newer_.find(key); known != newer_.end()) return known->second;
    const auto old = older_.extract(key);
    if (2 * newer_.size() >= most_) older_.clear(), older_.swap(newer_);
    return newer_[key] = old ? old.mapped() : std::make_shared<Entry>();
  }

  size_t most_;
  std::mutex mutex_;
  std::map<Key, std::shared_ptr<Entry>> newer_, older_;
};

}  // namespace aleph
