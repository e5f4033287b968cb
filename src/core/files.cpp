#include "core/files.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <random>
#include <system_error>

#include "core/error.h"
#include "core/text.h"

namespace aleph {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kDraftEnding = ".part";
constexpr const char* kOpenFiles = "/proc/self/fd";

struct CloseFile {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

std::error_code lastError() { return {errno, std::generic_category()}; }

[[noreturn]] void refuseOutput(const std::string& path, std::error_code error) {
  const std::string failure = fmt::format("cannot write {}: {}", excerpt(path), error.message());
  const int code = error.value();
  if (code == ENOSPC || code == EDQUOT || code == EFBIG) {
    throw DiskError(failure + "; free some space, choose another place, or lower the size or resolution");
  }
  if (code == EIO || code == EPIPE) throw DiskError(failure);
  refuse("{}; choose another place", failure);
}

std::string draftBeside(const fs::path& target) {
  return (target.parent_path() / fmt::format("{}{:08x}{}", kDraftPrefix, std::random_device{}(), kDraftEnding))
      .string();
}

/// A descriptor, or -1 where the system has no such files or could not name one later.
int openUnnamed([[maybe_unused]] const fs::path& folder) {
#ifdef __linux__
  constexpr mode_t kAsUmaskAllows = 0666;
  if (access(kOpenFiles, X_OK) == 0) return open(folder.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, kAsUmaskAllows);
#endif
  return -1;
}

}  // namespace

std::string readFile(const std::string& path, size_t mostBytes) {
  const File opened(path == "-" ? nullptr : std::fopen(path.c_str(), "rb"));
  std::FILE* file = path == "-" ? stdin : opened.get();
  const auto checkSize = [&](uintmax_t size) {
    if (size > mostBytes) refuse("{} is larger than the limit of {} bytes", excerpt(path), mostBytes);
  };
  std::string bytes;
  std::error_code unknown;  // A pipe has no size.
  if (const uintmax_t size = fs::file_size(path, unknown); opened && !unknown) {
    checkSize(size);
    bytes.reserve(size);
  }
  std::array<char, 65536> block;
  while (file != nullptr && std::feof(file) == 0 && std::ferror(file) == 0) {
    const size_t count = std::fread(block.data(), 1, block.size(), file);
    checkSize(bytes.size() + count);
    bytes.append(block.data(), count);
  }
  if (file == nullptr || std::ferror(file) != 0) {
    refuse("cannot read {}: {}; check the name", excerpt(path), lastError().message());
  }
  return bytes;
}

OutputFile::OutputFile(std::string path) : path_(std::move(path)) {
  std::error_code error;
  if (path_ == "-") {
    if (isatty(STDOUT_FILENO) != 0)
      refuse("standard output is a terminal; send it to a file or a pipe, or name a file");
    file_ = fdopen(dup(STDOUT_FILENO), "wb");
  } else if (fs::is_directory(path_, error)) {
    refuseOutput(path_, std::make_error_code(std::errc::is_a_directory));
  } else if (fs::is_other(path_, error)) {
    file_ = std::fopen(path_.c_str(), "wb");
  } else {
    openDraft();
  }
  check(file_ != nullptr);
}

void OutputFile::openDraft() {
  std::error_code error;
  const fs::path target = fs::weakly_canonical(fs::absolute(path_, error), error);
  if (error || target.empty()) refuseOutput(path_, error ? error : std::make_error_code(std::errc::invalid_argument));
  target_ = target.string();
  if (const int unnamed = openUnnamed(target.parent_path()); unnamed >= 0) {
    file_ = fdopen(unnamed, "wb");
  } else {
    draft_ = draftBeside(target);
    file_ = std::fopen(draft_.c_str(), "wb");
  }
  if (file_ != nullptr) flock(fileno(file_), LOCK_EX);
}

OutputFile::~OutputFile() {
  std::fclose(file_);
  if (!draft_.empty()) std::remove(draft_.c_str());
}

void OutputFile::check(bool succeeded) const {
  if (!succeeded) refuseOutput(path_, lastError());
}

void OutputFile::write(std::string_view bytes) {
  check(bytes.empty() || std::fwrite(bytes.data(), 1, bytes.size(), file_) == bytes.size());
}

void OutputFile::writeAt(uint64_t offset, std::string_view bytes) {
  check(fseeko(file_, static_cast<off_t>(offset), SEEK_SET) == 0);
  write(bytes);
}

void OutputFile::flush() { check(std::fflush(file_) == 0); }

void OutputFile::keep(Durability durability) {
  flush();
  if (target_.empty()) return;
  check(durability == Durability::Lazy || fsync(fileno(file_)) == 0);
  if (draft_.empty()) {  // A link cannot replace a file, so it takes a rename too.
    draft_ = draftBeside(target_);
    const std::string unnamed = fmt::format("{}/{}", kOpenFiles, fileno(file_));
    check(linkat(AT_FDCWD, unnamed.c_str(), AT_FDCWD, draft_.c_str(), AT_SYMLINK_FOLLOW) == 0);
  }
  check(std::rename(draft_.c_str(), target_.c_str()) == 0);
  draft_.clear();
}

void removeAbandonedDrafts(const std::string& folder) {
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
    const std::string name = entry->path().filename().string();
    std::error_code gone;
    if (!name.starts_with(kDraftPrefix) || !name.ends_with(kDraftEnding) || !entry->is_regular_file(gone)) continue;
    if (entry->file_size(gone) == 0) continue;  // Its writer may be about to lock it.
    const File draft(std::fopen(entry->path().c_str(), "r+b"));
    if (draft && flock(fileno(draft.get()), LOCK_EX | LOCK_NB) == 0) fs::remove(entry->path(), gone);
  }
}

void writeFile(const std::string& path, std::string_view bytes, Durability durability) {
  OutputFile file(path);
  file.write(bytes);
  file.keep(durability);
}

bool appendFile(const std::string& path, uint64_t size, std::string_view bytes) {
  std::error_code missing;
  if (size > 0 && !fs::exists(path, missing)) return false;
  const File file(std::fopen(path.c_str(), "ab"));
  if (!file) refuseOutput(path, lastError());
  const int descriptor = fileno(file.get());
  flock(descriptor, LOCK_EX);
  if (lseek(descriptor, 0, SEEK_END) != static_cast<off_t>(size)) return false;
  std::setvbuf(file.get(), nullptr, _IONBF, 0);
  if (std::fwrite(bytes.data(), 1, bytes.size(), file.get()) == bytes.size() && fsync(descriptor) == 0) return true;
  const std::error_code error = lastError();
  size == 0 ? void(fs::remove(path, missing)) : fs::resize_file(path, size, missing);
  refuseOutput(path, error);
}

std::string readLockedFile(const std::string& path, size_t mostBytes) {
  const File file(std::fopen(path.c_str(), "rb"));
  if (file) flock(fileno(file.get()), LOCK_SH);
  return readFile(path, mostBytes);
}

void checkWritable(const std::string& path) {
  std::error_code ignored;
  if (!fs::is_other(path, ignored)) const OutputFile trial(path);  // Opening a pipe would end it for its reader.
}

std::string endingOf(const std::string& path) {
  std::string ending = fs::path(path).filename().string();
  ending.erase(0, ending.rfind('.'));  // Unlike `extension`, this also takes a name that is all ending.
  return lowerCase(ending);
}

}  // namespace aleph
