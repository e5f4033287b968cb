#include "cli/saving.h"

#include <fmt/format.h>
#include <png.h>

#include <filesystem>
#include <stdexcept>

#include "core/files.h"

namespace aleph::cli {

void savePng(const std::string& path, const Image& image) {
  std::vector<uint8_t> colours;
  colours.reserve(image.pixels.size() * 3);
  for (const Rgba& pixel : image.pixels) colours.insert(colours.end(), {pixel.r, pixel.g, pixel.b});
  png_image png{.version = PNG_IMAGE_VERSION,
                .width = static_cast<png_uint_32>(image.size.x),
                .height = static_cast<png_uint_32>(image.size.y),
                .format = PNG_FORMAT_RGB};
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
  std::string bytes(size, '\0');
  if (png_image_write_to_memory(&png, bytes.data(), &size, 0, colours.data(), 0, nullptr) == 0) {
    throw std::runtime_error(fmt::format("could not encode the picture: {}", png.message));
  }
  bytes.resize(size);
  writeFile(path, bytes);
}

std::string unusedPath(const std::string& name) {
  const std::filesystem::path wanted = std::filesystem::current_path() / std::filesystem::path(name).filename();
  std::filesystem::path path = wanted;
  for (int number = 2; std::filesystem::exists(path); ++number) {
    path.replace_filename(fmt::format("{}-{}{}", wanted.stem().string(), number, wanted.extension().string()));
  }
  return path.string();
}

}  // namespace aleph::cli
