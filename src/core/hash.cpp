#include "core/hash.h"

#ifdef __EMSCRIPTEN__
#include <emscripten.h>  // Before xxhash, whose SIMD headers would include it inside extern "C".
#endif

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace aleph {

uint64_t hashBytes(std::span<const std::byte> bytes, uint64_t seed) {
  return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

}  // namespace aleph
