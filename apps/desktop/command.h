#pragma once

#include <functional>

#include "core/json.h"

namespace aleph::desktop {

using SendCommand = std::function<void(const Json&)>;

inline Json act(std::string_view action) { return Json().set("action", action); }

}  // namespace aleph::desktop
