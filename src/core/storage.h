#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace aleph {

struct StoredItem {
  std::string name;
  uint64_t bytes = 0;
  int64_t usedAt = 0;  ///< When it was last read or written, on any clock that all programs share.
};

/// Named bytes that outlive the program. A shell supplies two: one for the disk cache, which may lose anything, and
/// a durable one for what the user made. Other programs may use the same store at the same time.
///
/// Calls are for the main thread, never block or throw, and take effect in order. Each calls back once, later, on the
/// main thread. A name would do for a file, and does not start with a dot. Natively, a whole path names a file
/// anywhere.
class Storage {
 public:
  using Done = std::function<void(bool succeeded)>;

  enum class Appended { Whole, Conflict, Failed };

  virtual ~Storage() = default;

  /// Gives nothing for an item that is missing or cannot be read.
  virtual void read(const std::string& name, std::function<void(std::optional<std::string>)> done) = 0;
  /// Whole or not at all.
  virtual void write(const std::string& name, std::string bytes, Done done) = 0;
  /// Adds all of the bytes or none, and only to an item of this size. One that is missing has size 0.
  virtual void append(const std::string& name, uint64_t size, std::string bytes,
                      std::function<void(Appended)> done) = 0;
  virtual void remove(const std::string& name, Done done) = 0;
  virtual void list(std::function<void(std::vector<StoredItem>)> done) = 0;

  /// Runs the callbacks that are due, where the platform does not do so by itself.
  virtual void poll() = 0;
};

}  // namespace aleph
