#include "app/shared_options.h"

namespace aleph::app {
namespace {

using enum Option::Kind;
using enum OptionScope;

// clang-format off
constexpr Option kGeneralOptions[] = {
  // name, kind, value, help, fallback, least, most, scope
  {"quality", Choice, "low|medium|high|photo", "Detail; by default it follows the adapter. A photo of voxels is path traced", "", 0, 0, Viewer},
  {"samples", Integer, "N", "Paths for each pixel of a photo", "32", 1, 1e6, Viewer},
  {"denoise", Switch, "", "Smooth the noise that a photo has left; on unless it is 0", "1", 0, 0, Viewer},
  {"photo-size", Numbers, "WIDTH,HEIGHT", "The pixels that the photo mode saves; by default the window's", "", 1, 8192, Viewer},
  {"fov", Number, "DEGREES", "The field of view, across the picture's shorter side", "", 2, 140},
  {"ortho", Switch, "", "A view without perspective", "0"},
  {"focus", Number, "METRES", "What is sharp; by default what is in the middle", "", 0.01, 1e5},
  {"aperture", Number, "PERCENT", "How wide the lens blurs what is far away, of the picture's shorter side", "0", 0, 20},
  {"exposure", Number, "STOPS", "Each doubles the light", "0", -8, 8},
  {"turntable", Switch, "", "Turn the view round and round; render makes one seamless round of its frames", "0"},
  {"render-scale", Number, "SCALE", "Pixels drawn, as a share of the window's side; 0 adapts", "0", 0, 1, Viewer},
  {"profile", Choice, "desktop|phone", "The class of device to budget for", "", 0, 0, Viewer},
  {"full", Switch, "", "Use the desktop's profile on any device", "0", 0, 0, Viewer},
  {"threads", Integer, "N", "Worker threads; by default one a core", "", 1, 256, Viewer},
  {"perf", Switch, "", "Show what each frame costs, and log the load's timeline", "0", 0, 0, Viewer},
  {"diag", Switch, "", "Show what was found on this machine", "0", 0, 0, Viewer},
  {"no-cache", Switch, "", "Neither read nor write the disk cache", "0", 0, 0, Viewer},
  {"cache-dir", Text, "FOLDER", "Where the disk cache is kept", "", 0, 0, Local},
  {"site-url", Text, "URL", "The address of the web site that copied links open", "", 0, 0, Local},
};
// clang-format on

}  // namespace

std::span<const Option> generalOptions() { return kGeneralOptions; }

}  // namespace aleph::app
