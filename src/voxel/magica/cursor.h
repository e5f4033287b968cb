#pragma once

#include <cstring>
#include <map>
#include <string_view>

#include "core/error.h"

namespace aleph::voxel::magica {

using Dictionary = std::map<std::string_view, std::string_view>;

/// The value of a key, or nothing.
inline std::string_view lookUp(const Dictionary& dictionary, std::string_view key) {
  const auto found = dictionary.find(key);
  return found == dictionary.end() ? std::string_view() : found->second;
}

/// Reads little-endian values from one chunk, and refuses to pass its end.
class Cursor {
 public:
  Cursor(std::string_view chunk, std::string_view bytes) : chunk_(chunk), rest_(bytes) {}

  size_t left() const { return rest_.size(); }

  std::string_view take(size_t count) {
    if (count > rest_.size()) refuseAsShort();
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(count);
    return taken;
  }

  template <typename Value = int32_t>
  Value next() {
    Value value;
    take(sizeof value).copy(reinterpret_cast<char*>(&value), sizeof value);
    return value;
  }

  /// A number of items to come, each of at least `itemBytes`. It is safe to allocate that many.
  size_t count(size_t itemBytes) {
    const size_t items = next<uint32_t>();
    if (items > rest_.size() / itemBytes) refuseAsShort();
    return items;
  }

  Dictionary dictionary() {
    Dictionary entries;
    for (size_t pairs = count(8); pairs > 0; --pairs) {
      const std::string_view key = take(count(1));
      entries[key] = take(count(1));
    }
    return entries;
  }

 private:
  [[noreturn]] void refuseAsShort() const {
    refuse("its {} chunk is shorter than what it holds, so it is damaged; save it again", excerpt(chunk_));
  }

  std::string_view chunk_;
  std::string_view rest_;
};

}  // namespace aleph::voxel::magica
