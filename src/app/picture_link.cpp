#include "app/picture_link.h"

#include <map>

#include "core/error.h"

namespace aleph::app {
namespace {

constexpr std::string_view kVersionKey = "Aleph version", kLinkKey = "Aleph link", kFileKey = "Aleph file";
constexpr std::string_view kVersion = "1";
constexpr std::string_view kPlainText{"\0\0\0\0\0", 5};  // Ends the keyword. Not compressed, and in no language.
constexpr size_t kBytesAroundData = 12;

std::string bigEndian(uint32_t value) {
  return {static_cast<char>(value >> 24), static_cast<char>(value >> 16), static_cast<char>(value >> 8),
          static_cast<char>(value)};
}

/// A page has no zlib to do it.
uint32_t crcOf(std::string_view bytes) {
  uint32_t crc = ~0U;
  for (const char byte : bytes) {
    crc ^= static_cast<uint8_t>(byte);
    for (int bit = 0; bit < 8; ++bit) crc = crc >> 1 ^ (crc & 1) * 0xedb88320;
  }
  return ~crc;
}

std::string textChunk(std::string_view keyword, std::string_view text) {
  const std::string typed = fmt::format("iTXt{}{}{}", keyword, kPlainText, text);
  return bigEndian(static_cast<uint32_t>(typed.size()) - 4) + typed + bigEndian(crcOf(typed));
}

/// Programs that pass a picture on may turn one kind of text chunk into the other.
std::map<std::string_view, std::string_view> textsIn(std::string_view png) {
  std::map<std::string_view, std::string_view> texts;
  for (png.remove_prefix(std::min(kPngHeadBytes, png.size())); png.size() >= kBytesAroundData;) {
    size_t size = 0;
    for (const char byte : png.substr(0, 4)) size = size << 8 | static_cast<uint8_t>(byte);
    if (size > png.size() - kBytesAroundData) break;
    const std::string_view type = png.substr(4, 4), data = png.substr(8, size),
                           keyword = data.substr(0, data.find('\0'));
    const std::string_view gap = kPlainText.substr(0, type == "tEXt" ? 1 : kPlainText.size());
    const bool isOurs = keyword == kVersionKey || keyword == kLinkKey || keyword == kFileKey;
    if ((type == "iTXt" || type == "tEXt") && isOurs && data.substr(keyword.size()).starts_with(gap))
      texts[keyword] = data.substr(keyword.size() + gap.size());
    png.remove_prefix(size + kBytesAroundData);
  }
  return texts;
}

}  // namespace

std::string pngChunksOf(const Destination& place) {
  return textChunk(kVersionKey, kVersion) + textChunk(kLinkKey, place.link()) +
         (place.file ? textChunk(kFileKey, place.file->name) : "");
}

PictureLink linkIn(const OpenedFile& png) {
  auto texts = textsIn(png.bytes);
  if (!texts.contains(kLinkKey))
    refuse("{} carries no link: Aleph did not save it, or another program has saved it since", excerpt(png.name));
  if (texts[kVersionKey] != kVersion) refuse("{} comes from a later Aleph; update this one", excerpt(png.name));
  const std::string_view file = texts[kFileKey];
  return {std::string(texts[kLinkKey]), std::string(file.substr(file.rfind('/') + 1))};
}

}  // namespace aleph::app
