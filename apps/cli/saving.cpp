#include "cli/saving.h"

#include <fmt/format.h>

#include <filesystem>

#include "exports/png_writer.h"

namespace aleph::cli {

void savePng(const std::string& path, const Image& image) {
  OutputFile file(path);
  exports::PngWriter png(file, image.size, exports::PngWriter::Pixel::Rgba8WithoutAlpha);
  for (int y = 0; y < image.size.y; ++y) png.writeRow(std::as_bytes(std::span(&image.at(0, y), image.size.x)));
  file.keep();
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
