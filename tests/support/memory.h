#pragma once

#include <malloc.h>

namespace aleph::test {

/// Megabytes that the program has allocated and not freed. It is 0 under ASan, which looks for leaks by itself.
inline double heapMegabytes() {
  const struct mallinfo2 heap = mallinfo2();
  return static_cast<double>(heap.uordblks + heap.hblkhd) / 1e6;
}

}  // namespace aleph::test
