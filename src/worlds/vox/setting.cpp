#include "worlds/vox/setting.h"

#include <charconv>

#include "core/error.h"
#include "core/text.h"
#include "worlds/vox/exhibit.h"

namespace aleph::vox {
namespace {

// clang-format off
constexpr Option kOptions[] = {
  {"stage", Option::Kind::Choice, "floor|plinth|none", "What a model stands on; by default a floor, and a plinth under the sky"},
  {"background", Option::Kind::Text, "studio|sky|none|RRGGBB", "By default a studio, and the sky where a time is given. With none, a photo keeps only the model and its shadow"},
};
// clang-format on

constexpr std::array<std::string_view, 3> kStages{"floor", "plinth", "none"};

struct Background {
  std::string_view name, label;
};
constexpr Background kOffered[] = {
    {"studio", "Studio"}, {"ffffff", "White"}, {"24262b", "Dark"}, {"sky", "Sky"}, {"none", "Clear"}};

std::string backgroundOf(const Options& options) {
  if (!options.has("background")) return options.has("time") || options.has("day-length") ? "sky" : "studio";
  std::string name = lowerCase(trim(options.text("background")));
  if (name.starts_with('#')) name.erase(0, 1);
  const bool isColour = name.size() == 6 && name.find_first_not_of("0123456789abcdef") == std::string::npos;
  if (!isColour && std::ranges::count(kOffered, name, &Background::name) == 0)
    refuse("background cannot be {}; use studio, sky, none, or a colour as RRGGBB",
           excerpt(options.text("background")));
  return name;
}

}  // namespace

std::span<const Option> Setting::options() { return kOptions; }

Setting::Setting(const Options& options)
    : background_(backgroundOf(options)),
      stage_(options.has("stage")
                 ? static_cast<Stage>(std::ranges::find(kStages, options.text("stage")) - kStages.begin())
                 : usualStage()) {}

std::array<uint8_t, 3> Setting::backdrop() const {
  uint32_t colour = background_ == "sky" ? 0x847a6e : 0xd4d2ce;
  std::from_chars(background_.data(), background_.data() + background_.size(), colour, 16);
  return {static_cast<uint8_t>(colour >> 16), static_cast<uint8_t>(colour >> 8), static_cast<uint8_t>(colour)};
}

void Setting::applyTo(render::View& view) const {
  view.sky.allAround = true;
  if (background_ == "sky") {
    view.sky.cloudCover = 0.3f;
    view.exposure = 0.62f;  // Artists' colours are far brighter than the land's.
    return;
  }
  // From over the left shoulder of the opening view, which gives each of a voxel's three faces its own shade.
  constexpr Look kKey{kOpeningLook.yaw - 128, 48};
  view.sky.backdrop = voxel::linearOf(backdrop());
  view.sky.toLight = kKey.forward();
  view.sky.cloudCover = -1;
  view.lens.cutsOut = background_ == "none";
}

void Setting::writePlace(Options& options) const {
  options.erase("stage");
  options.erase("background");
  if (stage_ != usualStage()) options.set("stage", kStages[static_cast<size_t>(stage_)]);
  if (background_ != backgroundOf(options)) options.set("background", background_);
}

void Setting::addButtons(app::Panel& panel) const {
  constexpr std::array kLabels{"Floor", "Plinth", "No stage"};
  const Background* offered = std::ranges::find(kOffered, background_, &Background::name);
  panel.options.push_back(app::Panel::button("stage", kLabels[static_cast<size_t>(stage_)], "What it stands on"));
  panel.options.push_back(
      app::Panel::button("backdrop", offered == std::end(kOffered) ? "Colour" : offered->label, "What is behind it"));
}

void Setting::command(std::string_view action) {
  if (action == "stage") stage_ = static_cast<Stage>((static_cast<size_t>(stage_) + 1) % kStages.size());
  if (action != "backdrop") return;
  const auto next = std::ranges::find(kOffered, background_, &Background::name) - kOffered + 1;
  background_ = kOffered[next < std::ssize(kOffered) ? next : 0].name;
}

}  // namespace aleph::vox
