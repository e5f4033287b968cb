#include "core/folder_storage.h"

#include <condition_variable>
#include <cstdlib>
#include <deque>
#include <filesystem>
#include <mutex>
#include <thread>
#include <utility>

#include "aleph/error.h"

namespace aleph {
namespace {

namespace fs = std::filesystem;
using Callback = std::function<void()>;

constexpr size_t kMostItemBytes = size_t{1} << 30;

std::optional<std::string> readAndTouch(const fs::path& path) {
  std::error_code error;
  if (!fs::is_regular_file(path, error)) return std::nullopt;
  fs::last_write_time(path, fs::file_time_type::clock::now(), error);
  try {
    return readLockedFile(path.string(), kMostItemBytes);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

bool writeInFolder(const fs::path& path, std::string_view bytes, Durability durability) {
  std::error_code error;
  fs::create_directories(path.parent_path(), error);
  try {
    writeFile(path.string(), bytes, durability);
    return true;
  } catch (const InputError&) {
    return false;
  }
}

std::vector<StoredItem> listAndSweep(const fs::path& folder) {
  removeAbandonedDrafts(folder.string());
  std::vector<StoredItem> items;
  std::error_code error;
  for (fs::directory_iterator file(folder, error), end; !error && file != end; file.increment(error)) {
    std::error_code gone;
    const std::string name = file->path().filename().string();
    const fs::file_time_type usedAt = file->last_write_time(gone);
    const uint64_t bytes = file->file_size(gone);
    if (gone || name.starts_with('.')) continue;
    items.push_back({name, bytes, static_cast<int64_t>(usedAt.time_since_epoch().count())});
  }
  return items;
}

std::string userFolder(const char* variable, const char* underHome) {
  const char* chosen = std::getenv(variable);
  if (chosen != nullptr && fs::path(chosen).is_absolute()) return (fs::path(chosen) / "aleph").string();
  const char* home = std::getenv("HOME");
  return (fs::path(home != nullptr ? home : ".") / underHome / "aleph").string();
}

}  // namespace

struct FolderStorage::Worker {
  std::mutex mutex;
  std::condition_variable changed;
  std::deque<std::function<Callback()>> requests;  ///< The first stays here while it runs.
  std::vector<Callback> due;
  bool closing = false;
  std::thread thread{[this] { serve(); }};

  void serve() {
    for (std::unique_lock lock(mutex);;) {
      changed.wait(lock, [&] { return closing || !requests.empty(); });
      if (requests.empty()) return;
      const auto& request = requests.front();
      lock.unlock();
      Callback callback = request();
      lock.lock();
      requests.pop_front();
      due.push_back(std::move(callback));
      changed.notify_all();
    }
  }

  /// Does `work` on the thread, and hands its result to `done` in `poll`.
  void ask(auto work, auto done) {
    const std::scoped_lock lock(mutex);
    requests.emplace_back([work = std::move(work), done = std::move(done)]() mutable -> Callback {
      return [result = work(), done = std::move(done)]() mutable { done(std::move(result)); };
    });
    changed.notify_all();
  }
};

FolderStorage::FolderStorage(std::string folder, Durability durability)
    : folder_(std::move(folder)), durability_(durability), worker_(std::make_unique<Worker>()) {}

FolderStorage::~FolderStorage() {
  std::unique_lock lock(worker_->mutex);
  worker_->closing = true;
  lock.unlock();
  worker_->changed.notify_all();
  worker_->thread.join();
}

void FolderStorage::read(const std::string& name, std::function<void(std::optional<std::string>)> done) {
  worker_->ask([path = fs::path(folder_) / name] { return readAndTouch(path); }, std::move(done));
}

void FolderStorage::write(const std::string& name, std::string bytes, Done done) {
  worker_->ask([path = fs::path(folder_) / name, bytes = std::move(bytes),
                durability = durability_] { return writeInFolder(path, bytes, durability); },
               std::move(done));
}

void FolderStorage::append(const std::string& name, uint64_t size, std::string bytes,
                           std::function<void(Appended)> done) {
  const auto work = [path = fs::path(folder_) / name, size, bytes = std::move(bytes)] {
    std::error_code error;
    fs::create_directories(path.parent_path(), error);
    try {
      return appendFile(path.string(), size, bytes) ? Appended::Whole : Appended::Conflict;
    } catch (const InputError&) {
      return Appended::Failed;
    }
  };
  worker_->ask(work, std::move(done));
}

void FolderStorage::remove(const std::string& name, Done done) {
  const auto work = [path = fs::path(folder_) / name] {
    std::error_code error;
    fs::remove(path, error);
    return !error;
  };
  worker_->ask(work, std::move(done));
}

void FolderStorage::list(std::function<void(std::vector<StoredItem>)> done) {
  worker_->ask([folder = folder_] { return listAndSweep(folder); }, std::move(done));
}

void FolderStorage::poll() {
  std::unique_lock lock(worker_->mutex);
  const std::vector<Callback> due = std::exchange(worker_->due, {});
  lock.unlock();
  for (const Callback& callback : due) callback();
}

void FolderStorage::finish() {
  for (;;) {
    std::unique_lock lock(worker_->mutex);
    worker_->changed.wait(lock, [&] { return worker_->requests.empty(); });
    if (worker_->due.empty()) return;
    lock.unlock();
    poll();
  }
}

std::string userCacheFolder() { return userFolder("XDG_CACHE_HOME", ".cache"); }
std::string userDataFolder() { return userFolder("XDG_DATA_HOME", ".local/share"); }

}  // namespace aleph
