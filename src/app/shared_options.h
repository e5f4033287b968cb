#pragma once

#include "core/options.h"

// Options that more than one world declares.
namespace aleph::app {

// clang-format off
inline constexpr Option kSeedOption{"seed", Option::Kind::Text, "TEXT", "Any text; each gives other land", "aleph"};
inline constexpr Option kCameraOption{"camera", Option::Kind::Choice, "walk|fly|orbit", "How one moves; the Library has no orbit"};
inline constexpr Option kAtOption{"at", Option::Kind::Text, "X,Y,Z", "The eye or the orbit's centre, in metres; X,Z is on the ground; Q,R,LEVEL in the library"};
inline constexpr Option kLookOption{"look", Option::Kind::Numbers, "YAW,PITCH", "Degrees; yaw 0 looks along -Z and grows to the right", "", -360, 360};
inline constexpr Option kDistanceOption{"distance", Option::Kind::Number, "METRES", "From the eye to the orbit's centre", "", 0.01, 1e5};
inline constexpr Option kTimeOption{"time", Option::Kind::Number, "HOURS|day|night", "The time of day", "day", 0, 24};
inline constexpr Option kSunOption{"sun", Option::Kind::Numbers, "AZIMUTH,HEIGHT", "Degrees, in place of where the hour puts it; the azimuth counts as a yaw does", "", -360, 360};
inline constexpr Option kDayLengthOption{"day-length", Option::Kind::Number, "MINUTES", "How long the sun takes to go round; 0 holds the hour", "0", 0, 1440};
inline constexpr Option kLanternOption{"lantern", Option::Kind::Switch, "", "Carry a lantern", "0"};
inline constexpr Option kTracerOption{"tracer", Option::Kind::Choice, "gpu|cpu", "What draws the frame; by default the CPU where there is no GPU", "", 0, 0, OptionScope::Viewer};
inline constexpr Option kStepsOption{"steps", Option::Kind::Switch, "", "Show the steps that each ray takes, from black to white at 128", "0", 0, 0, OptionScope::Viewer};
// clang-format on

/// Those of the app itself, which hold in every world.
std::span<const Option> generalOptions();

}  // namespace aleph::app
