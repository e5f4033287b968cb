#pragma once

#include <atomic>
#include <memory>
#include <string_view>

#include "core/storage.h"

namespace aleph {

/// A hash of the sources and the compiler.
uint64_t buildHash();

inline constexpr uint64_t kCacheCapBytes = uint64_t{2560} << 20;

/// Keeps what is slow to generate. Whatever goes wrong with the storage is a miss, and costs only time.
class DiskCache {
  struct Shared;

 public:
  /// What the cache holds, or will hold, for one key. It may go to a worker, and may outlive the cache.
  class Entry {
   public:
    Entry(std::shared_ptr<Shared> shared, uint64_t id) : shared_(std::move(shared)), id_(id) {}

    /// Whether the storage has answered.
    bool arrived() const { return arrived_; }
    /// Once it has arrived: its contents if they are sound, and only once. This reads every byte.
    std::optional<std::string> take();
    void store(std::string contents) const;

   private:
    friend class DiskCache;

    std::shared_ptr<Shared> shared_;
    uint64_t id_;
    std::optional<std::string> sealed_;
    std::atomic<bool> arrived_ = false;
  };

  /// With no storage, everything is a miss. The storage outlives the cache.
  explicit DiskCache(Storage* storage, uint64_t capBytes = kCacheCapBytes, uint64_t build = buildHash());
  ~DiskCache();
  DiskCache(const DiskCache&) = delete;
  DiskCache& operator=(const DiskCache&) = delete;

  /// The key spells out every parameter that the contents depend on, but for the build.
  std::shared_ptr<Entry> open(std::string_view key);

  /// Once a frame: hands new entries to the storage, and evicts the least recently used down to the cap.
  void update();

  int hits() const;
  int misses() const;

 private:
  Storage* storage_;
  uint64_t capBytes_;
  uint64_t build_;
  std::shared_ptr<Shared> shared_;
};

/// The cache's own items among those of a storage, which may be a folder that holds other files too.
std::vector<StoredItem> cacheItemsAmong(std::vector<StoredItem> items);

}  // namespace aleph
