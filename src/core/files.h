#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <string>
#include <string_view>

// These block, so they are for commands and workers, never for the frame. Each throws InputError with the cause.
namespace aleph {

/// A file's bytes; "-" is standard input. Stops reading as soon as there are more than `mostBytes`.
std::string readFile(const std::string& path, size_t mostBytes);

/// Whether a write waits until its bytes would survive a power cut.
enum class Durability { Lazy, OnDisk };

/// A file that is written whole or not at all, through a draft beside it whose name starts with `kDraftPrefix`. A
/// reader or a crash sees the old file or the new one. A pipe or a device cannot be replaced, so it is written to.
class OutputFile {
 public:
  explicit OutputFile(std::string path);
  /// Removes a draft that was not kept.
  ~OutputFile();
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;

  void write(std::string_view bytes);
  void writeAt(uint64_t offset, std::string_view bytes);
  /// Puts the draft in the file's place.
  void keep(Durability durability = Durability::Lazy);

 private:
  void check(bool succeeded) const;

  std::string path_;
  std::string target_;  ///< The path, with symbolic links followed so that they stay links.
  std::string draft_;   ///< Empty where there is none.
  std::FILE* file_ = nullptr;
};
inline constexpr std::string_view kDraftPrefix = ".aleph-";

/// Whole or not at all.
void writeFile(const std::string& path, std::string_view bytes, Durability durability = Durability::Lazy);

/// Such as ".png", in lower case.
std::string endingOf(const std::string& path);

/// Lets a command refuse an output before it does the work.
void checkWritable(const std::string& path);

}  // namespace aleph
