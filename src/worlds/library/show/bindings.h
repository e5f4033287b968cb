#pragma once

#include "core/math.h"

namespace aleph::library {

/// How a book looks, and how it stands on its shelf.
struct Binding {
  vec3 leather{};
  vec2 tooling{};  ///< The corner of its spine in the layer of spines, which also sets its wear.
  vec3 scale{1};
  float pushedIn = 0;  ///< Metres.
};

/// From a hash of the book's address.
Binding bindingOf(uint64_t hash);

}  // namespace aleph::library
