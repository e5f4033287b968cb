#include "cli/cache_command.h"

#include <stdexcept>

#include "core/disk_cache.h"
#include "core/error.h"
#include "core/folder_storage.h"

namespace aleph::cli {
namespace {

std::string folderOf(const Arguments& arguments) {
  const auto given = arguments.find("--cache-dir");
  return given != arguments.end() ? given->second : userCacheFolder();
}

std::vector<StoredItem> entriesIn(FolderStorage& storage) {
  std::vector<StoredItem> entries;
  storage.list([&](std::vector<StoredItem> items) { entries = cacheItemsAmong(std::move(items)); });
  storage.finish();
  return entries;
}

double mebibytesOf(const std::vector<StoredItem>& entries) {
  double bytes = 0;
  for (const StoredItem& entry : entries) bytes += static_cast<double>(entry.bytes);
  return bytes / (1 << 20);
}

void printInfo(const Arguments& arguments) {
  FolderStorage storage(folderOf(arguments), Durability::Lazy);
  const std::vector<StoredItem> entries = entriesIn(storage);
  fmt::print("folder   {}\nentries  {}\nsize     {:.1f} MiB of at most {} MiB\n", folderOf(arguments), entries.size(),
             mebibytesOf(entries), kCacheCapBytes >> 20);
}

void clear(const Arguments& arguments) {
  FolderStorage storage(folderOf(arguments), Durability::Lazy);
  const std::vector<StoredItem> entries = entriesIn(storage);
  bool cleared = true;
  for (const StoredItem& entry : entries) storage.remove(entry.name, [&](bool removed) { cleared &= removed; });
  storage.finish();
  if (!cleared) {
    throw std::runtime_error(fmt::format("cannot empty {}; check its permissions", excerpt(folderOf(arguments))));
  }
  fmt::print("freed {:.1f} MiB\n", mebibytesOf(entries));
}

}  // namespace

Command cacheCommand() {
  const Parameter folder{"--cache-dir", "FOLDER", "Where the disk cache is kept"};
  return {.name = "cache",
          .help = "Look at the disk cache, or empty it",
          .subcommands = {{"info", "Show its folder and size", {folder}, printInfo},
                          {"clear", "Remove every entry; bookmarks are kept", {folder}, clear}}};
}

}  // namespace aleph::cli
