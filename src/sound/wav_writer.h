#pragma once

#include <span>

#include "core/files.h"
#include "core/math.h"

namespace aleph::sound {

/// Stereo, at 16 bits.
class WavWriter {
 public:
  /// For so many samples in all.
  WavWriter(std::string path, uint32_t samples);

  void write(std::span<const vec2> samples);
  void keep() { file_.keep(); }

 private:
  OutputFile file_;
};

}  // namespace aleph::sound
