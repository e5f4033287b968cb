#pragma once

#include <map>
#include <optional>

#include "gpu/device.h"

namespace aleph::gpu {

/// A storage buffer that is shared out first fit, and grows as it must.
class Arena {
 public:
  static constexpr uint64_t kAlignment = 16;

  struct Range {
    uint64_t offset = 0;
    uint64_t size = 0;
  };

  Arena(Device& device, uint64_t mostBytes);

  /// Nothing if it cannot fit. `comingBytes` more are expected soon, and if it grows it makes room for those too.
  std::optional<Range> allocate(uint64_t bytes, uint64_t comingBytes = 0);
  void release(Range range);

  /// Another one after it has grown.
  const Buffer& buffer() const { return buffer_; }

 private:
  void growTo(uint64_t bytes);

  Device* device_;
  uint64_t mostBytes_;
  Buffer buffer_;
  std::map<uint64_t, uint64_t> gaps_;  ///< Sizes by offset. The last reaches to the limit.
};

}  // namespace aleph::gpu
