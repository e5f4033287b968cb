#pragma once

#include "app/panel.h"
#include "core/options.h"
#include "render/view.h"

namespace aleph::vox {

/// The options stage and background.
class Setting {
 public:
  enum class Stage { Floor, Plinth, None };

  static std::span<const Option> options();

  /// Throws InputError for a background that is none.
  explicit Setting(const Options& options);

  Stage stage() const { return stage_; }
  /// Of the floor too. sRGB.
  std::array<uint8_t, 3> backdrop() const;
  void applyTo(render::View& view) const;
  void writePlace(Options& options) const;

  void addButtons(app::Panel& panel) const;
  void command(std::string_view action);

  bool operator==(const Setting&) const = default;

 private:
  Stage usualStage() const { return background_ == "sky" ? Stage::Plinth : Stage::Floor; }

  std::string background_;
  Stage stage_;
};

}  // namespace aleph::vox
