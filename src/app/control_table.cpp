#include "app/controls.h"

namespace aleph::app {
namespace {

// clang-format off
constexpr Control kControls[] = {
  // action, codes, keys, help, button, worlds, orbitOnly
  {"weather", "KeyW", "", "", "", "valley", true},
  {"forward", "KeyW ArrowUp", "W A S D, arrows", "Move and turn"},
  {"back", "KeyS ArrowDown"},
  {"left", "KeyA"},
  {"right", "KeyD"},
  {"turnLeft", "ArrowLeft"},
  {"turnRight", "ArrowRight"},
  {"", "", "Drag, or click", "Look around; Esc frees the mouse"},
  {"", "", "Wheel, pinch", "Closer and farther", "", "terrain valley vox own"},
  {"", "", "Right-drag, two fingers", "Pan, when orbiting", "", "terrain valley vox own"},
  {"run", "ShiftLeft ShiftRight", "Shift", "Faster"},
  {"up", "Space KeyE", "Space, E", "Jump, or go up"},
  {"down", "KeyQ", "Q", "Go down"},
  {"camera", "KeyC", "C", "Walk, fly or orbit", "Camera", "terrain valley vox own"},
  {"night", "KeyN", "N", "Day or night", "Night", "terrain valley vox own"},
  {"weather", "KeyR", "R, or W when orbiting", "The next weather", "Weather", "valley"},
  {"voxelSize", "KeyG", "G", "Finer voxels, and back", "Voxels", "valley"},
  {"otherScale", "KeyV", "V", "The same place as terrain, or as voxels", "", "terrain valley"},
  {"", "", "Double-click, double-tap", "Put the lamp there; it can also be dragged", "", "valley"},
  {"steps", "F4", "F4", "The steps that each ray takes", "", "valley vox own"},

  {"search", "Slash KeyT", "/ or T", "Search the Library", "Search", "library"},
  {"inspect", "KeyI", "I", "How a place becomes a page", "Inspect", "library"},
  {"bookmarks", "KeyB", "B", "Bookmarks", "Bookmarks", "library"},
  {"randomJump", "KeyJ", "J", "Jump to a random room", "Jump", "library"},
  {"goBack", "KeyU", "U", "Undo the last jump", "", "library"},
  {"nextPage", "ArrowRight PageDown", "Arrows, wheel, swipe", "Turn the pages of an open book", "", "library"},
  {"previousPage", "ArrowLeft PageUp", "", "", "", "library"},

  {"copyLink", "KeyL", "L", "Copy a link to this view", "Link"},
  {"screenshot", "KeyP", "P", "Save a picture", "Picture"},
  {"fullScreen", "KeyF F11", "F", "Full screen"},
  {"nextWorld", "KeyM", "M", "The next world"},
  {"perf", "F3", "F3", "What each frame costs"},
  {"help", "KeyH F1", "H", "This help", "Help"},
  {"close", "Escape"},
};
// clang-format on

}  // namespace

std::span<const Control> controlTable() { return kControls; }

}  // namespace aleph::app
