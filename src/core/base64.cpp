#include "core/base64.h"

#include <cstdint>

namespace aleph {
namespace {

constexpr std::string_view kAlphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

}  // namespace

std::string toBase64(std::string_view bytes) {
  std::string text;
  uint32_t bits = 0, count = 0;
  for (const char byte : bytes) {
    bits = bits << 8 | static_cast<uint8_t>(byte);
    for (count += 8; count >= 6; count -= 6) text += kAlphabet[bits >> (count - 6) & 63];
  }
  if (count > 0) text += kAlphabet[bits << (6 - count) & 63];
  return text;
}

std::string fromBase64(std::string_view text) {
  std::string bytes;
  uint32_t bits = 0, count = 0;
  for (const char letter : text.substr(0, text.find_first_not_of(kAlphabet))) {
    bits = bits << 6 | static_cast<uint32_t>(kAlphabet.find(letter));
    for (count += 6; count >= 8; count -= 8) bytes += static_cast<char>(bits >> (count - 8));
  }
  return bytes;
}

}  // namespace aleph
