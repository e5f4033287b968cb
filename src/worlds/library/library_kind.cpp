// The Library's options and controls.
#include "app/shared_options.h"
#include "worlds/library/library_world.h"

namespace aleph::library {
namespace {

using enum Option::Kind;
using enum OptionScope;
using enum app::Control::When;
using enum app::InputDevice;

constexpr unsigned kAnyPanel = InPanel | WithoutPicture;

// clang-format off
constexpr Option kOptions[] = {
  // name, kind, value, help, fallback, least, most, scope, needs
  app::kCameraOption,
  app::kAtOption,
  {"find", Text, "TEXT", "Start where a search finds this text, of a-z, comma, period and space"},
  {"in", Choice, "exact|noise|words|title", "That search's mode", "exact", 0, 0, Place, "find"},
  {"pick", Text, "SEED", "That search's seed", "0", 0, 0, Place, "find"},
  {"jump", Text, "SEED", "Start in the room of a random jump"},
  {"walk", Text, "Q,R,LEVEL", "Cells and levels onward from the start"},
  {"book", Text, "WALL,SHELF,VOLUME", "The book to face there, or lectern"},
  {"page", Integer, "N", "Open that book at this page", "", 1, 410},
  {"babel", Text, "VERSION", "The version of a link with find or jump: 1"},
  {"offset", Numbers, "X,Y,Z", "The eye inside its cell, in metres", "", -10, 10},
  app::kLookOption,
};

constexpr app::Control kControls[] = {
  {"", "", "Click a book", "Read it", Roaming},
  {"nextPage", "ArrowRight PageDown", "Arrows, wheel, swipe", "Turn the pages of an open book", kAnyPanel},
  {"previousPage", "ArrowLeft PageUp", "", "", kAnyPanel},
  {"", "", "Ctrl+F", "Find in the open book", kAnyPanel},
  {"search", "/ t", "/, {t}", "Search the Library", Always, "Search"},
  {"inspect", "i", "{i}", "How a place becomes a page", Always, "Inspect"},
  {"randomJump", "j", "{j}", "Jump to a random place", Always, "Jump"},
};

constexpr app::Hint kHints[] = {
  {Mouse, Roaming, "Click any book to read it, or search for your own name."},
  {Touch, Roaming, "Tap a book twice to read it, or search for your own name."},
  {Gamepad, Roaming, "X opens the book in front of you, and B closes it."},
};
// clang-format on

std::vector<std::string> review(const Options& options) {
  if (options.text("camera") != "orbit") return {};
  return {"ignored camera, since the Library has no orbit"};
}

}  // namespace

app::WorldKind kind() {
  return {.name = "library",
          .title = "The Library of Babel",
          .open = openLibrary,
          .fileEndings = ".babel",
          .needsPicture = false,
          .shortTitle = "Library",
          .options = {std::begin(kOptions), std::end(kOptions)},
          .reviewOptions = review,
          .controls = {{std::begin(kControls), std::end(kControls)}, {std::begin(kHints), std::end(kHints)}}};
}

}  // namespace aleph::library
