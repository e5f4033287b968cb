#pragma once

#include "gpu/device.h"

namespace aleph::render {

inline constexpr int kNoiseSide = 256;

/// Fractal noise that tiles, with mips; each channel lies around one half. Red is soft, for clouds and patches; green
/// is grainy; blue and alpha are the slopes of a rough surface along X and Y.
gpu::Texture createNoiseTexture(gpu::Device& device);

}  // namespace aleph::render
