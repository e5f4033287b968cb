#include "core/files.h"

#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <random>
#include <system_error>

#include "core/error.h"

namespace aleph {
namespace {

namespace fs = std::filesystem;

struct CloseFile {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

std::error_code lastError() { return {errno, std::generic_category()}; }

[[noreturn]] void refuseOutput(const std::string& path, std::error_code error) {
  refuse("cannot write {}: {}; choose another place", excerpt(path), error.message());
}

std::error_code writeBytes(const fs::path& path, std::string_view bytes, Durability durability = Durability::Lazy) {
  const File file(std::fopen(path.string().c_str(), "wb"));
  const bool written = file && std::fwrite(bytes.data(), 1, bytes.size(), file.get()) == bytes.size() &&
                       std::fflush(file.get()) == 0 &&
                       (durability == Durability::Lazy || fsync(fileno(file.get())) == 0);
  return written ? std::error_code() : lastError();
}

/// Writes beside the target and, if `keep`, renames: a reader or a crash sees the old file or the new one.
void writeThroughDraft(const std::string& path, std::string_view bytes, bool keep, Durability durability) {
  std::error_code error;
  if (fs::is_directory(path, error)) refuseOutput(path, std::make_error_code(std::errc::is_a_directory));
  if (fs::is_other(path, error)) {  // A pipe or a device cannot be replaced.
    if (keep) error = writeBytes(path, bytes);
    if (error) refuseOutput(path, error);
    return;
  }
  const fs::path target = fs::weakly_canonical(path, error);  // A symbolic link stays one.
  if (error) refuseOutput(path, error);
  const fs::path draft = target.parent_path() / fmt::format("{}{:08x}.part", kDraftPrefix, std::random_device{}());
  error = writeBytes(draft, bytes, durability);
  if (!error && keep) fs::rename(draft, target, error);
  std::error_code ignored;
  fs::remove(draft, ignored);
  if (error) refuseOutput(path, error);
}

}  // namespace

std::string readFile(const std::string& path, size_t mostBytes) {
  const File opened(path == "-" ? nullptr : std::fopen(path.c_str(), "rb"));
  std::FILE* file = path == "-" ? stdin : opened.get();
  std::string bytes;
  std::array<char, 65536> block;
  while (file != nullptr && std::feof(file) == 0 && std::ferror(file) == 0) {
    bytes.append(block.data(), std::fread(block.data(), 1, block.size(), file));
    if (bytes.size() > mostBytes) refuse("{} is larger than the limit of {} bytes", excerpt(path), mostBytes);
  }
  if (file == nullptr || std::ferror(file) != 0) {
    refuse("cannot read {}: {}; check the name", excerpt(path), lastError().message());
  }
  return bytes;
}

void writeFile(const std::string& path, std::string_view bytes, Durability durability) {
  writeThroughDraft(path, bytes, true, durability);
}

void checkWritable(const std::string& path) { writeThroughDraft(path, "", false, Durability::Lazy); }

}  // namespace aleph
