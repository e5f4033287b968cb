#pragma once

#include "app/controls.h"
#include "app/destination.h"
#include "edit/saved_world.h"
#include "life/toolbox.h"

namespace aleph::valley {

/// The keys, buttons and sliders that choose a builder's tools. docs/architecture.md lists its commands.
class ToolPanel {
 public:
  static void addControls(app::WorldControls& controls);
  static std::string_view hintFor(app::InputDevice device);

  /// The world must outlive it.
  explicit ToolPanel(edit::SavedWorld& world) : world_(world) {}

  /// Returns whether the command was its own. Throws InputError for a bad value.
  bool command(std::string_view action, const Json& command);
  /// Makes a .vox file the stamp. Throws InputError.
  /// Returns its warnings.
  std::vector<std::string> take(const app::OpenedFile& file);
  /// apps/web/src/state.ts has its shape.
  Json describe() const;

  life::Toolbox& tools() { return tools_; }
  const life::Toolbox& tools() const { return tools_; }

 private:
  bool choose(std::string_view action, const Json& command);
  /// With the last plain colour that was chosen.
  edit::Fill fill() const;
  void setFill(const edit::Fill& fill);
  Vector sizeOfStamp();
  void handOverStamp();

  edit::SavedWorld& world_;
  life::Toolbox tools_;
  std::array<uint8_t, 3> colour_{0xc8, 0x50, 0x40};
  edit::Stamp stamp_;
  std::map<int, Vector> fileSizes_;
};

}  // namespace aleph::valley
