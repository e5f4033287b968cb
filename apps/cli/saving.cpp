#include "cli/saving.h"

#include <turbojpeg.h>

#include <filesystem>

#include "app/picture_link.h"
#include "core/error.h"
#include "exports/exr.h"
#include "exports/png_writer.h"

namespace aleph::cli {
namespace {

constexpr std::string_view kJpegEndings[] = {".jpg", ".jpeg", ".jpe", ".jfif"};
constexpr std::string_view kUnwrittenEndings[] = {
    ".avif", ".bmp", ".dds", ".dib", ".dng", ".dpx", ".eps",  ".gif", ".hdr",  ".heic", ".heif", ".icns",
    ".ico",  ".j2k", ".jp2", ".jxl", ".jxr", ".ktx", ".ktx2", ".pam", ".pbm",  ".pcx",  ".pdf",  ".pfm",
    ".pgm",  ".pnm", ".ppm", ".psd", ".qoi", ".svg", ".tga",  ".tif", ".tiff", ".webp", ".xcf",  ".xpm"};

void saveJpeg(const std::string& path, const Image& image) {
  constexpr int kQuality = 92;
  const std::unique_ptr<void, decltype(&tj3Destroy)> encoder(tj3Init(TJINIT_COMPRESS), tj3Destroy);
  if (!encoder) throw std::bad_alloc();
  tj3Set(encoder.get(), TJPARAM_QUALITY, kQuality);
  tj3Set(encoder.get(), TJPARAM_SUBSAMP, TJSAMP_444);  // Subsampled colour would bleed over the voxels' edges.
  unsigned char* bytes = nullptr;
  size_t size = 0;
  const int status =
      tj3Compress8(encoder.get(), &image.pixels.data()->r, image.size.x, 0, image.size.y, TJPF_RGBX, &bytes, &size);
  const std::unique_ptr<unsigned char, decltype(&tj3Free)> owner(bytes, tj3Free);
  if (status != 0)
    throw std::runtime_error(fmt::format("could not encode the picture: {}", tj3GetErrorStr(encoder.get())));
  writeFile(path, {reinterpret_cast<const char*>(bytes), size});
}

/// Where the light is no longer known, this undoes the sRGB curve (IEC 61966-2-1).
std::vector<vec4> lightOf(const Image& image) {
  std::array<float, 256> linear;
  for (size_t level = 0; level < linear.size(); ++level) {
    const float encoded = static_cast<float>(level) / 255;
    linear[level] = encoded <= 0.04045f ? encoded / 12.92f : std::pow((encoded + 0.055f) / 1.055f, 2.4f);
  }
  std::vector<vec4> light;
  for (const Rgba pixel : image.pixels) light.emplace_back(linear[pixel.r], linear[pixel.g], linear[pixel.b], 1);
  return light;
}

void saveExr(const std::string& path, const Image& image, const std::vector<vec4>& light) {
  const std::string_view channels = image.isOpaque() ? "BGR" : "ABGR";
  OutputFile file(path);
  file.write(exports::exrHead(image.size, channels));
  std::vector<float> row;
  for (int y = 0; y < image.size.y; ++y) {
    row.clear();
    for (auto channel = static_cast<int>(channels.size()); channel-- > 0;) {
      for (int x = 0; x < image.size.x; ++x) row.push_back(light[static_cast<size_t>(y) * image.size.x + x][channel]);
    }
    file.write(exports::exrRow(y, row));
  }
  file.keep();
}

}  // namespace

void savePng(const std::string& path, const Image& image, std::string_view chunks) {
  using enum exports::PngWriter::Pixel;
  OutputFile file(path);
  const auto write = [&](std::string_view bytes) {  // The first call has all of the head.
    const std::string_view head = bytes.substr(0, app::kPngHeadBytes);
    for (const std::string_view part : {head, std::exchange(chunks, ""), bytes.substr(head.size())}) file.write(part);
  };
  exports::PngWriter png(write, image.size, image.isOpaque() ? Rgba8WithoutAlpha : Rgba8);
  for (int y = 0; y < image.size.y; ++y) png.writeRow(std::as_bytes(std::span(&image.at(0, y), image.size.x)));
  file.keep();
}

void checkPictureFormat(const std::string& path) {
  if (std::ranges::count(kUnwrittenEndings, endingOf(path)) > 0) {
    refuse("cannot write {}: Aleph writes no {} pictures; end its name with .png, .jpg or .exr", excerpt(path),
           endingOf(path));
  }
}

void savePicture(const std::string& path, const Picture& picture) {
  const auto& [image, radiance, pngChunks] = picture;
  const std::string ending = endingOf(path);
  if (std::ranges::count(kJpegEndings, ending) > 0) return saveJpeg(path, overWhite(image));
  if (ending == ".exr") return radiance.empty() ? saveExr(path, image, lightOf(image)) : saveExr(path, image, radiance);
  savePng(path, image, pngChunks);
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
