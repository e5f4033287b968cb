#include "core/disk_cache.h"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>
#include <mutex>
#include <utility>

#include "core/hash.h"

namespace aleph {
namespace {

constexpr std::string_view kSuffix = ".aleph-cache";

std::string nameOf(uint64_t id) { return fmt::format("{:016x}{}", id, kSuffix); }

/// Follows an entry's contents. The id is part of it, so that an entry under another's name is not sound.
std::string sealOf(std::string_view contents, uint64_t id) { return fmt::format("{:016x}", hashRange(contents, id)); }
constexpr size_t kSealBytes = 16;

void evictDownTo(uint64_t capBytes, std::vector<StoredItem> items, Storage& storage) {
  std::ranges::sort(items, std::greater(), &StoredItem::usedAt);
  uint64_t bytes = 0;
  for (const StoredItem& item : items) {
    bytes += item.bytes;
    if (bytes > capBytes) storage.remove(item.name, [](bool) {});
  }
}

}  // namespace

struct DiskCache::Shared {
  std::atomic<int> hits = 0;
  std::atomic<int> misses = 0;
  std::mutex mutex;
  std::vector<std::pair<uint64_t, std::string>> unwritten;
};

std::optional<std::string> DiskCache::Entry::take() {
  assert(arrived_);
  std::string bytes = std::exchange(sealed_, std::nullopt).value_or("");
  const size_t size = bytes.size() - std::min(bytes.size(), kSealBytes);
  if (!bytes.ends_with(sealOf(std::string_view(bytes).substr(0, size), id_))) {
    ++shared_->misses;
    return std::nullopt;
  }
  ++shared_->hits;
  bytes.resize(size);
  return bytes;
}

void DiskCache::Entry::store(std::string contents) const {
  contents += sealOf(contents, id_);
  const std::scoped_lock lock(shared_->mutex);
  shared_->unwritten.emplace_back(id_, std::move(contents));
}

DiskCache::DiskCache(Storage* storage, uint64_t capBytes, uint64_t build)
    : storage_(storage), capBytes_(capBytes), build_(build), shared_(std::make_shared<Shared>()) {}

DiskCache::~DiskCache() { update(); }

std::shared_ptr<DiskCache::Entry> DiskCache::open(std::string_view key) {
  auto entry = std::make_shared<Entry>(shared_, hashRange(key, build_));
  if (storage_ == nullptr) {
    entry->arrived_ = true;
    return entry;
  }
  storage_->read(nameOf(entry->id_), [entry](std::optional<std::string> bytes) {
    entry->sealed_ = std::move(bytes);
    entry->arrived_ = true;
  });
  return entry;
}

void DiskCache::update() {
  std::unique_lock lock(shared_->mutex);
  auto unwritten = std::exchange(shared_->unwritten, {});
  lock.unlock();
  if (storage_ == nullptr) return;
  storage_->poll();
  if (unwritten.empty()) return;
  for (auto& [id, sealed] : unwritten) {
    if (sealed.size() <= capBytes_) storage_->write(nameOf(id), std::move(sealed), [](bool) {});
  }
  // The storage is asked each time, since other programs add to it too.
  storage_->list([storage = storage_, capBytes = capBytes_](std::vector<StoredItem> items) {
    evictDownTo(capBytes, cacheItemsAmong(std::move(items)), *storage);
  });
}

int DiskCache::hits() const { return shared_->hits; }
int DiskCache::misses() const { return shared_->misses; }

std::vector<StoredItem> cacheItemsAmong(std::vector<StoredItem> items) {
  std::erase_if(items, [](const StoredItem& item) { return !item.name.ends_with(kSuffix); });
  return items;
}

}  // namespace aleph
