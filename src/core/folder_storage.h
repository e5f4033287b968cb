#pragma once

#include <memory>

#include "core/files.h"
#include "core/storage.h"

namespace aleph {

/// The native shells' storage: a file an item, read and written by a thread of its own. The folder is made at the
/// first write.
class FolderStorage final : public Storage {
 public:
  FolderStorage(std::string folder, Durability durability);
  /// Completes what was asked, but calls nothing back.
  ~FolderStorage() override;
  FolderStorage(const FolderStorage&) = delete;
  FolderStorage& operator=(const FolderStorage&) = delete;

  void read(const std::string& name, std::function<void(std::optional<std::string>)> done) override;
  void write(const std::string& name, std::string bytes, Done done) override;
  void append(const std::string& name, uint64_t size, std::string bytes, std::function<void(Appended)> done) override;
  void remove(const std::string& name, Done done) override;
  void list(std::function<void(std::vector<StoredItem>)> done) override;
  void poll() override;

  /// Waits for all that was asked, and for all that its callbacks go on to ask.
  void finish();

 private:
  struct Worker;

  std::string folder_;
  Durability durability_;
  std::unique_ptr<Worker> worker_;
};

/// Where this user's Aleph keeps its cache, and what the user made, by the XDG Base Directory Specification.
std::string userCacheFolder();
std::string userDataFolder();

}  // namespace aleph
