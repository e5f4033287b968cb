#pragma once

#include <functional>
#include <memory>
#include <span>

#include "core/files.h"
#include "core/image.h"

namespace aleph::exports {

/// Writes a PNG row by row. The last row ends it.
class PngWriter {
 public:
  enum class Pixel { Grey8, Grey16, Indexed8, Rgba8WithoutAlpha, Rgba8, Data8 };  // The last is RGB that is no colour.

  /// `palette` is for `Indexed8`. 16-bit values are in the machine's byte order.
  PngWriter(std::function<void(std::string_view)> write, ivec2 size, Pixel pixel, std::span<const Rgba> palette = {});
  PngWriter(OutputFile& file, ivec2 size, Pixel pixel, std::span<const Rgba> palette = {})
      : PngWriter([&file](std::string_view bytes) { file.write(bytes); }, size, pixel, palette) {}
  ~PngWriter();
  PngWriter(const PngWriter&) = delete;
  PngWriter& operator=(const PngWriter&) = delete;

  void writeRow(std::span<const std::byte> row);

 private:
  struct Encoder;

  std::function<void(std::string_view)> write_;
  int rowsLeft_;
  std::unique_ptr<Encoder> encoder_;
};

}  // namespace aleph::exports
