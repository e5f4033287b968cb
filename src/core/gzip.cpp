#include "core/gzip.h"

#include <cstdint>

#include "core/error.h"

// Each returns whether the stream was sound, and filled the room exactly.
#ifdef __EMSCRIPTEN__
#include <emscripten.h>

// clang-format off
EM_JS(bool, inflateInto, (const char* packed, size_t count, char* room, size_t size), {
  const stream = new globalThis.pako.Inflate();
  let filled = 0;
  stream.onData = (chunk) => {
    new Uint8Array(wasmMemory.buffer, room >>> 0, size).set(chunk, filled);
    filled += chunk.length;
  };
  try {
    stream.push(new Uint8Array(wasmMemory.buffer, packed >>> 0, count), true);
  } catch {
    return false;
  }
  return stream.ended && !stream.err && filled == size;
});
// clang-format on
#else
#define ZLIB_CONST
#include <zlib.h>

namespace {

bool inflateInto(const char* packed, size_t count, char* room, size_t size) {
  constexpr int kGzipWindow = 16 + MAX_WBITS;
  z_stream stream{.next_in = reinterpret_cast<const Bytef*>(packed), .avail_in = static_cast<uInt>(count)};
  stream.next_out = reinterpret_cast<Bytef*>(room);
  stream.avail_out = static_cast<uInt>(size);
  if (inflateInit2(&stream, kGzipWindow) != Z_OK) throw std::bad_alloc();
  const bool isWhole = inflate(&stream, Z_FINISH) == Z_STREAM_END && stream.avail_out == 0;
  inflateEnd(&stream);
  return isWhole;
}

}  // namespace
#endif

namespace aleph {

std::string gunzip(std::string_view bytes, size_t mostBytes) {
  constexpr uint64_t kBestRatio = 1032;  // Of Deflate.
  uint32_t size = 0;                     // The last four bytes state it (RFC 1952).
  if (bytes.size() > sizeof size) bytes.copy(reinterpret_cast<char*>(&size), sizeof size, bytes.size() - sizeof size);
  const bool isPossible = size <= kBestRatio * bytes.size();
  if (isPossible && size > mostBytes)
    refuse("it unpacks to more than the limit of {} MiB, or else is cut off", mostBytes >> 20);
  std::string unpacked(isPossible ? size : 0, '\0');
  if (!isPossible || !inflateInto(bytes.data(), bytes.size(), unpacked.data(), unpacked.size()))
    refuse("its packed data is damaged or cut off; copy or download it again");
  return unpacked;
}

}  // namespace aleph
