#pragma once

#include <algorithm>

#include "core/json.h"

namespace aleph::app {

/// The bar that the shells show for the tools and the photo mode. `Build` in apps/web/src/state.ts has its shape.
struct Panel {
  Json::Array options;  ///< Buttons, before the sliders,
  Json::Array sliders;
  Json::Array tools;  ///< and in the row below them.

  static Json button(std::string_view action, std::string_view label, std::string_view hint, bool isChosen = false) {
    return Json().set("action", action).set("label", label).set("hint", hint).set("chosen", isChosen);
  }

  /// It sends {action, value}, with a value below `count`. So does a list.
  static Json slider(std::string_view action, std::string_view label, int value, size_t count,
                     const std::string& text) {
    return Json()
        .set("action", action)
        .set("label", label)
        .set("value", value)
        .set("most", count - 1)
        .set("text", text);
  }

  static Json list(std::string_view action, std::string_view label, Json::Array names, int chosen) {
    return Json().set("action", action).set("label", label).set("names", std::move(names)).set("chosen", chosen);
  }

  static int indexIn(const Json& command, size_t count) {
    return static_cast<int>(std::clamp(command["value"].number(), 0.0, static_cast<double>(count) - 1));
  }

  Json describe() const { return Json().set("tools", tools).set("options", options).set("sliders", sliders); }
};

}  // namespace aleph::app
