#include "core/files.h"

#include <unistd.h>

#include <array>
#include <cctype>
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
  if (fs::is_directory(path_, error)) refuseOutput(path_, std::make_error_code(std::errc::is_a_directory));
  if (!fs::is_other(path_, error)) {
    const fs::path target = fs::weakly_canonical(path_, error);
    if (error) refuseOutput(path_, error);
    target_ = target.string();
    draft_ = (target.parent_path() / fmt::format("{}{:08x}.part", kDraftPrefix, std::random_device{}())).string();
  }
  file_ = std::fopen((draft_.empty() ? path_ : draft_).c_str(), "wb");
  check(file_ != nullptr);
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

void OutputFile::keep(Durability durability) {
  check(std::fflush(file_) == 0);
  if (draft_.empty()) return;
  check(durability == Durability::Lazy || fsync(fileno(file_)) == 0);
  check(std::rename(draft_.c_str(), target_.c_str()) == 0);
  draft_.clear();
}

void writeFile(const std::string& path, std::string_view bytes, Durability durability) {
  OutputFile file(path);
  file.write(bytes);
  file.keep(durability);
}

void checkWritable(const std::string& path) {
  std::error_code ignored;
  if (!fs::is_other(path, ignored)) const OutputFile trial(path);  // Opening a pipe would end it for its reader.
}

std::string endingOf(const std::string& path) {
  std::string ending = fs::path(path).filename().string();
  ending.erase(0, ending.rfind('.'));  // Unlike `extension`, this also takes a name that is all ending.
  for (char& letter : ending) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return ending;
}

}  // namespace aleph
