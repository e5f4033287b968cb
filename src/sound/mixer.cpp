#include "sound/mixer.h"

#include <cassert>
#include <utility>

namespace aleph::sound {
namespace {

constexpr float kBlockSeconds = float{kBlockSamples} / kSampleRate;
constexpr size_t kMostCues = 16;  // Where nothing mixes, they would pile up.
constexpr size_t kMostNotes = 256;
constexpr float kDecaysHeard = 7;

// Metres, at which each is half as loud.
constexpr float kRiverCarry = 6, kFireCarry = 1.5f, kLiftCarry = 3, kBirdCarry = 25;

Hearing louder(Hearing hearing, float by) { return {hearing.gains * by, hearing.cutoff}; }

/// A band of noise falls away so gently that it would hiss.
Hearing duller(Hearing hearing) { return {hearing.gains, std::min(hearing.cutoff, 5000.0f)}; }

}  // namespace

Mixer::Mixer() { playing_.reserve(kMostNotes); }

void Mixer::hear(Soundscape soundscape, float volume) {
  const std::scoped_lock lock(mutex_);
  soundscape.cues.insert(soundscape.cues.end(), next_.cues.begin(), next_.cues.end());
  soundscape.cues.resize(std::min(soundscape.cues.size(), kMostCues));
  next_ = std::move(soundscape);
  nextVolume_ = volume;
}

// Equal power between the ears, and the inverse of the distance beyond `carry`.
Hearing Mixer::hearingOf(const Source& source, float carry) const {
  constexpr float kWidest = 0.8f;  // The far ear still hears something.
  constexpr float kThroughWall = 0.4f, kWallCutoff = 500, kAirCutoff = 18'000, kAirMetres = 60;
  const float away = length(source.offset), side = kWidest * dot(source.offset, now_.right) / (away + 0.5f);
  const float level = source.level * carry / (carry + away) * std::lerp(1.0f, kThroughWall, source.muffling);
  const float inAir = kAirCutoff / (1 + away / kAirMetres);
  return {level * sqrt(vec2(1 - side, 1 + side) / 2.0f), inAir * std::pow(kWallCutoff / inAir, source.muffling)};
}

/// Out of doors.
Source Mixer::somewhere(float level, float nearest, float farthest) {
  const float bearing = random_.between(0, 2 * kPi);
  return {vec3(std::cos(bearing), 0, std::sin(bearing)) * random_.between(nearest, farthest), level, now_.indoors};
}

void Mixer::play(const Notes& notes, const Hearing& hearing, uint64_t emitter, float carry) {
  if (playing_.size() + notes.size() > kMostNotes) return;
  for (const Note& note : notes)
    playing_.push_back({note, hearing, Voice(static_cast<uint32_t>(random_.next())), -note.start, emitter, carry});
}

void Mixer::followEmitters() {
  for (Playing& playing : playing_) {
    if (playing.emitter == 0) continue;
    const auto own = std::ranges::find(now_.emitters, playing.emitter, [](const auto& any) { return any.first; });
    playing.hearing = own != now_.emitters.end() ? hearingOf(own->second, playing.carry) : Hearing{};
  }
}

void Mixer::scatter(Notes (*compose)(Random&), float rate, const auto& hearing) {
  if (random_.unit() >= rate * kBlockSeconds) return;
  const Notes notes = compose(random_);
  play(notes, hearing());
}

void Mixer::scatterAll() {
  const auto overhead = [&] {
    Source source = somewhere(2, 1, 3);
    source.muffling = 0;
    return hearingOf(source, 2);
  };
  scatter(birdsong, 0.9f * now_.songbirds, [&] { return hearingOf(somewhere(1.5f, 6, 70), kBirdCarry); });
  scatter(hoot, 0.04f * now_.owls, [&] { return hearingOf(somewhere(1.5f, 30, 90), kBirdCarry); });
  scatter(chirp, 6 * now_.crickets, [&] { return hearingOf(somewhere(2, 3, 25), 5); });
  scatter(dripOnLeaf, now_.rain * (25 + 90 * now_.leaves), [&] { return hearingOf(somewhere(2, 1, 6), 2); });
  scatter(dripOnRoof, now_.rain * now_.indoors * 70, overhead);
  scatter(bubble, now_.river.level > 0 ? 55 : 0, [&] { return hearingOf(now_.river, kRiverCarry); });
  scatter(crackle, now_.fire.level > 0 ? 16 : 0, [&] { return louder(hearingOf(now_.fire, kFireCarry), 2); });
  scatter(ratchet, now_.lift.level > 0 ? 14 : 0, [&] { return hearingOf(now_.lift, kLiftCarry); });
}

/// Each block asks for the same drones in the same order.
void Mixer::drone(Block& block, float pitch, float sharpness, const Hearing& hearing, float restlessness, float pace) {
  constexpr float kFollow = kBlockSeconds / 0.12f;
  if (nextDrone_ == drones_.size())
    drones_.push_back({Voice(static_cast<uint32_t>(random_.next())), louder(hearing, 0)});
  Drone& drone = drones_[nextDrone_++];
  if (random_.unit() < pace * kBlockSeconds) drone.aim = 1 + random_.between(-restlessness, restlessness);
  drone.wander = std::lerp(drone.wander, drone.aim, 2 * pace * kBlockSeconds);
  drone.hearing = {glm::mix(drone.hearing.gains, hearing.gains + 1e-9f, kFollow),
                   std::lerp(drone.hearing.cutoff, hearing.cutoff, kFollow)};
  drone.voice.addTo(block, sharpness > 0 ? pitch * (0.75f + 0.25f * drone.wander) : pitch, sharpness,
                    louder(drone.hearing, drone.wander));
}

void Mixer::addDrones(Block& block) {
  nextDrone_ = 0;
  for (const float hand : {-4.0f, 4.0f}) {
    const Hearing outside = hearingOf({now_.right * hand, 2, now_.indoors}, 4),
                  roof = hearingOf({now_.right * hand, 2 * now_.indoors, 0.45f}, 4);
    drone(block, 220, 1, louder(outside, 0.016f * now_.wind), 0.6f, 0.5f);
    drone(block, 2800, 0.7f, louder(outside, now_.wind * (0.002f + 0.014f * now_.leaves)), 0.7f, 1.5f);
    drone(block, 3400, 0.5f, louder(outside, now_.rain * (0.018f + 0.014f * now_.leaves)), 0.15f, 1);
    drone(block, 380, 0.9f, louder(roof, 0.022f * now_.rain), 0.2f, 2);
  }
  const Hearing river = hearingOf(now_.river, kRiverCarry), fire = hearingOf(now_.fire, kFireCarry),
                lift = hearingOf(now_.lift, kLiftCarry);
  drone(block, 600, 1.2f, duller(louder(river, 0.03f)), 0.4f, 9);
  drone(block, 2200, 0.8f, duller(louder(river, 0.026f)), 0.4f, 13);
  drone(block, 130, 1, louder(fire, 0.035f), 0.5f, 4);
  drone(block, 66, 0, louder(lift, 0.025f), 0.1f, 3);
  drone(block, 240, 2.5f, louder(lift, 0.02f), 0.3f, 5);
}

void Mixer::addNotes(Block& block) {
  for (auto& [note, hearing, voice, age, emitter, carry] : playing_) {
    age += kBlockSeconds;
    if (age < 0) continue;
    const float envelope =
        age < note.attack ? smoothstep(0, note.attack, age) : std::exp((note.attack - age) / note.decay);
    const float pitch = note.pitch * std::pow(note.glide, std::min(age / (note.attack + 2 * note.decay), 1.5f));
    voice.addTo(block, pitch, note.sharpness, louder(hearing, note.gain * envelope));
  }
  std::erase_if(playing_, [](const Playing& any) { return any.age > any.note.attack + kDecaysHeard * any.note.decay; });
}

void Mixer::mix(std::span<vec2> samples) {
  constexpr float kFullVolume = 3;
  constexpr float kFadeSeconds = 0.08f;
  assert(samples.size() % kBlockSamples == 0);
  float aim = 0;
  {
    const std::scoped_lock lock(mutex_);
    now_ = next_;
    next_.cues.clear();
    aim = square(nextVolume_);  // Loudness is heard as about the root of the gain.
  }
  for (const auto& [event, source, notes, emitter] : now_.cues)
    play(notes.empty() ? notesOf(event, random_) : notes, hearingOf(source, carryOf(event)), emitter, carryOf(event));
  followEmitters();
  for (auto out = samples.begin(); out != samples.end();) {
    Block block{};
    scatterAll();
    addDrones(block);
    addNotes(block);
    echo_.addTo(block, now_.echoSeconds);
    for (const vec2 sample : block) {
      constexpr float kStep = 1 / (kFadeSeconds * kSampleRate);
      volume_ = std::clamp(aim, volume_ - kStep, volume_ + kStep);
      const vec2 loud = sample * (kFullVolume * volume_);
      *out++ = loud / sqrt(1.0f + loud * loud);
    }
  }
}

}  // namespace aleph::sound
