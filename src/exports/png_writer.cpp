#include "exports/png_writer.h"

#include <png.h>

#include <stdexcept>

namespace aleph::exports {

struct PngWriter::Encoder {
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
  png_infop info = png_create_info_struct(png);
  std::string bytes;  ///< Encoded and not yet written: a file's errors may not be thrown through libpng.

  ~Encoder() { png_destroy_write_struct(&png, &info); }

  /// libpng reports an error by a jump, so `calls` owns nothing.
  template <typename Calls>
  void guarded(Calls calls) {
    if (info == nullptr || setjmp(png_jmpbuf(png)) != 0) throw std::runtime_error("could not encode the picture");
    calls();
  }
};

PngWriter::PngWriter(std::function<void(std::string_view)> write, ivec2 size, Pixel pixel,
                     std::span<const Rgba> palette)
    : write_(std::move(write)), rowsLeft_(size.y), encoder_(std::make_unique<Encoder>()) {
  constexpr int kCompression = 3;  // The default takes three times as long, for files a few per cent smaller.
  constexpr int kColourTypes[] = {PNG_COLOR_TYPE_GRAY, PNG_COLOR_TYPE_GRAY, PNG_COLOR_TYPE_PALETTE,
                                  PNG_COLOR_TYPE_RGB,  PNG_COLOR_TYPE_RGBA, PNG_COLOR_TYPE_RGB};
  std::vector<png_color> colours;
  for (const Rgba colour : palette) colours.push_back({colour.r, colour.g, colour.b});
  const auto collect = [](png_structp from, png_bytep bytes, size_t count) {
    static_cast<std::string*>(png_get_io_ptr(from))->append(reinterpret_cast<const char*>(bytes), count);
  };
  encoder_->guarded([&] {
    png_structp png = encoder_->png;
    png_set_write_fn(png, &encoder_->bytes, collect, [](png_structp) {});
    png_set_compression_level(png, kCompression);
    png_set_IHDR(png, encoder_->info, size.x, size.y, pixel == Pixel::Grey16 ? 16 : 8,
                 kColourTypes[static_cast<int>(pixel)], PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT,
                 PNG_FILTER_TYPE_DEFAULT);
    if (!colours.empty()) png_set_PLTE(png, encoder_->info, colours.data(), static_cast<int>(colours.size()));
    if (pixel == Pixel::Rgba8WithoutAlpha || pixel == Pixel::Rgba8)
      png_set_sRGB(png, encoder_->info, PNG_sRGB_INTENT_PERCEPTUAL);
    png_write_info(png, encoder_->info);
    if (pixel == Pixel::Grey16) png_set_swap(png);
    if (pixel == Pixel::Rgba8WithoutAlpha) png_set_filler(png, 0, PNG_FILLER_AFTER);
  });
}

PngWriter::~PngWriter() = default;

void PngWriter::writeRow(std::span<const std::byte> row) {
  encoder_->guarded([&] {
    png_write_row(encoder_->png, reinterpret_cast<png_const_bytep>(row.data()));
    if (--rowsLeft_ == 0) png_write_end(encoder_->png, nullptr);
  });
  write_(encoder_->bytes);
  encoder_->bytes.clear();
}

}  // namespace aleph::exports
