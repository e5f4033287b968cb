#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <string>
#include <string_view>

#include "aleph/error.h"

// These block, so they are for commands and workers, never for the frame. Each throws InputError with the cause.
namespace aleph {

/// A write that failed through no fault of its path, as on a full disk. Commands exit with 1 for it, not 2.
class DiskError : public InputError {
 public:
  using InputError::InputError;
};

/// A file's bytes; "-" is standard input. Stops reading as soon as there are more than `mostBytes`.
std::string readFile(const std::string& path, size_t mostBytes);

/// Whether a write waits until its bytes would survive a power cut.
enum class Durability { Lazy, OnDisk };

/// A file that is written whole or not at all, through a draft. A reader or a crash sees the old file or the new one.
/// A pipe, a device and "-", which is standard output, cannot be replaced, so they are written to.
///
/// Where the file system allows it the draft has no name, so that even a killed program leaves nothing. Elsewhere its
/// name starts with `kDraftPrefix`, and it is locked while in use.
class OutputFile {
 public:
  explicit OutputFile(std::string path);
  /// Removes a draft that was not kept.
  ~OutputFile();
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;

  void write(std::string_view bytes);
  void writeAt(uint64_t offset, std::string_view bytes);
  void flush();
  /// Puts the draft in the file's place.
  void keep(Durability durability = Durability::Lazy);

 private:
  void openDraft();
  void check(bool succeeded) const;

  std::string path_;
  std::string target_;  ///< The path, with symbolic links followed so that they stay links. Empty for a pipe.
  std::string draft_;   ///< Empty while it has no name.
  std::FILE* file_ = nullptr;
};
inline constexpr std::string_view kDraftPrefix = ".aleph-";

/// Removes the drafts that killed programs left in a folder.
void removeAbandonedDrafts(const std::string& folder);

/// Whole or not at all.
void writeFile(const std::string& path, std::string_view bytes, Durability durability = Durability::Lazy);

/// Adds all of the bytes or none, and waits until they would survive a power cut. It does so only to a file of this
/// size, or at 0 to none, and returns whether it was that. Programs that append to one file take turns.
bool appendFile(const std::string& path, uint64_t size, std::string_view bytes);

/// As `readFile`, but never in the middle of an append.
std::string readLockedFile(const std::string& path, size_t mostBytes);

/// Such as ".png", in lower case.
std::string endingOf(const std::string& path);

/// Lets a command refuse an output before it does the work.
void checkWritable(const std::string& path);

}  // namespace aleph
