#pragma once

#include <array>

#include "aleph/babel.h"
#include "core/query.h"

namespace aleph::babel {

/// What a link into the Library may hold beside `world`, `at` and the options of every world.
inline constexpr std::array<std::string_view, 8> kLinkParameters{"find", "in",   "pick", "jump",
                                                                 "walk", "book", "page", "babel"};

/// Reads `world`, `at` and `kLinkParameters`. Without any of them it gives 0,0,0. Throws InputError.
Location readLink(const Query& query);

/// Nothing where only a .babel file can name the place.
std::optional<Query> writeLink(const Location& location);

}  // namespace aleph::babel
