#pragma once

#include "core/image.h"
#include "worlds/library/model/materials.h"
#include "worlds/library/textures/drawing.h"

namespace aleph::library {

/// Paints the rows from `first` up to `end` of a square image with `render::materialTexel`s.
void paintLayer(Layer layer, int first, int end, Image& image);

Texel texelOf(Layer layer, vec2 uv);
Texel carvingTexel(vec2 uv);
Texel spineTexel(vec2 uv);

}  // namespace aleph::library
