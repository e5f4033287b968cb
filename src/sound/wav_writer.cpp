#include "sound/wav_writer.h"

#include "sound/voice.h"

namespace aleph::sound {
namespace {

void append(std::string& bytes, uint32_t value, int width) {
  for (int byte = 0; byte < width; ++byte) bytes += static_cast<char>(value >> 8 * byte);
}

}  // namespace

WavWriter::WavWriter(std::string path, uint32_t samples) : file_(std::move(path)) {
  constexpr uint32_t kPcm = 1, kChannels = 2, kBits = 16, kBytesASample = kChannels * kBits / 8;
  std::string header = "RIFF";
  append(header, 36 + samples * kBytesASample, 4);
  header += "WAVEfmt ";
  for (const auto& [value, width] : {std::pair{16u, 4},
                                     {kPcm, 2},
                                     {kChannels, 2},
                                     {kSampleRate, 4},
                                     {kSampleRate * kBytesASample, 4},
                                     {kBytesASample, 2},
                                     {kBits, 2}}) {
    append(header, value, width);
  }
  header += "data";
  append(header, samples * kBytesASample, 4);
  file_.write(header);
}

void WavWriter::write(std::span<const vec2> samples) {
  std::string bytes;
  for (const vec2 sample : samples) {
    for (const float value : {sample.x, sample.y}) append(bytes, static_cast<uint32_t>(std::lround(value * 32767)), 2);
  }
  file_.write(bytes);
}

}  // namespace aleph::sound
