#pragma once

#include "babel/limbs.h"

namespace aleph::babel {

/// The index of the first byte that is not one of the 29 symbols, or npos.
size_t findForeign(std::string_view text);

/// Five symbols to a limb, the first as its highest digit. The text is whole limbs of nothing but symbols.
Limbs limbsOf(std::string_view text);

/// The reverse. `text` has room for five symbols a limb.
void spell(std::span<const Limb> limbs, std::span<char> text);

}  // namespace aleph::babel
