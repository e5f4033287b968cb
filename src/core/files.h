#pragma once

#include <cstddef>
#include <string>
#include <string_view>

// These block, so they are for commands and workers, never for the frame. Each throws InputError with the cause.
namespace aleph {

/// A file's bytes; "-" is standard input. Stops reading as soon as there are more than `mostBytes`.
std::string readFile(const std::string& path, size_t mostBytes);

/// Whether a write waits until its bytes would survive a power cut.
enum class Durability { Lazy, OnDisk };

/// Writes the file whole or not at all, through a draft beside it whose name starts with `kDraftPrefix`.
void writeFile(const std::string& path, std::string_view bytes, Durability durability = Durability::Lazy);
inline constexpr std::string_view kDraftPrefix = ".aleph-";

/// Lets a command refuse an output before it does the work.
void checkWritable(const std::string& path);

}  // namespace aleph
