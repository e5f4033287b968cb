#include "runtime/sounds.h"

#include <fmt/ranges.h>

#include "runtime/translation.h"

namespace aleph::runtime {

sound::Cue cueOf(const game::Sound& sound) {
  // By `sound::Event`.
  constexpr std::array<std::string_view, 11> kNames{"grass-step", "gravel-step", "board-step", "stone-step",
                                                    "snow-step",  "water-step",  "door-opens", "door-shuts",
                                                    "bell",       "thunder",     "page"};
  constexpr size_t kMostNotes = 64;
  constexpr float kAttack = 0.004f, kGain = 0.06f, kNoiseSharpness = 1.5f;
  sound::Cue cue{.source = {.level = checked(sound.loudness, 0, 100, "a sound's loudness")}};
  if (sound.period != 0) checked(sound.period, 0.02f, 1e6f, "a sound's period");
  if (sound.notes.size() > kMostNotes) refuse("a sound has {} notes; use at most {}", sound.notes.size(), kMostNotes);
  for (const game::Note& note : sound.notes) {
    cue.notes.push_back({checked(note.start, 0, 60, "a note's start"), kAttack,
                         checked(note.decay, 1e-3f, 10, "a note's decay"),
                         checked(note.pitch, 20, 10'000, "a note's pitch"),
                         checked(note.glide, 0.1f, 4, "a note's glide"), note.isNoise ? kNoiseSharpness : 0, kGain});
  }
  if (!sound.notes.empty()) return cue;
  const auto name = std::ranges::find(kNames, sound.name);
  if (name == kNames.end())
    refuse("there is no sound {}; give it notes, or use {}", excerpt(sound.name), fmt::join(kNames, ", "));
  cue.event = static_cast<sound::Event>(name - kNames.begin());
  return cue;
}

}  // namespace aleph::runtime
