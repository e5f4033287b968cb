#include "life/habits.h"

#include <algorithm>

#include "life/luck.h"

namespace aleph::life {
namespace {

constexpr Nature kNatures[] = {{"sheep", 1, 5, 2.2f, 19, 5, 0.9f, 9},
                               {"hen", 0.35f, 2.4f, 2.4f, 4.5f, 1.3f, 0.35f, 0.8f},
                               {"duck", 0.4f, 4, 1.1f, 7, 5, 1.2f, 6, true},
                               {"rook", 0.8f, 12, 7, 0, 0, 0.36f, 0, false, true}};

constexpr float kGoldenAngle = 2.399963f;

/// The share of a cycle of so many seconds.
float phaseOf(double seconds, double period) {
  return static_cast<float>(seconds / period - std::floor(seconds / period));
}

float eased(float share) { return share >= 1 ? 1 : share * share * (3 - 2 * share); }

int strideAt(float phase) { return kFirstStride + static_cast<int>(phase * kStrideFrames) % kStrideFrames; }

Habit wheel(Luck luck, const Nature& nature, double seconds) {
  const float radius = luck.between(9, 22), start = luck.between(0, kTurn), height = luck.between(0, 12);
  const Vector outward = heading(start + kTurn * phaseOf(seconds, kTurn * radius / nature.haste));
  const float effort = std::sin(start + kTurn * phaseOf(seconds, luck.between(4, 7)));
  const Vector middle{luck.between(-5, 5), height + effort, luck.between(-5, 5)};
  return {middle + outward * radius, sideways(outward),
          effort > 0 ? strideAt(phaseOf(seconds + start, nature.stride)) : kWatching};
}

}  // namespace

const Nature& natureOf(const game::Haunt& haunt) {
  return *std::ranges::find(kNatures, haunt.species, &Nature::species);
}

// Time is cut into bouts. In each, an animal turns, walks to a new spot near its own part of the haunt, and feeds
// there.
Habit habitOf(const game::Haunt& haunt, int animal, double seconds) {
  const Nature& nature = natureOf(haunt);
  Luck luck(haunt.centre, animal);
  if (nature.flies) return wheel(luck, nature, seconds);
  const float slowness = luck.between(0.8f, 1.2f);
  const double bouts = seconds / (nature.bout * slowness) + luck.between(1, 9);
  const auto number = static_cast<float>(animal + 1);
  const Vector home = heading(number * kGoldenAngle) * (0.72f * std::sqrt(number / static_cast<float>(haunt.animals)));
  const auto spotOf = [&](int64_t bout) {
    Luck ofBout(haunt.centre, (bout + 1) * haunt.animals + animal);
    const float bearing = kGoldenAngle * static_cast<float>(bout % 1000) + ofBout.between(-0.6f, 0.6f);
    const Vector own = home + heading(bearing) * ofBout.between(0.1f, 0.26f);
    return haunt.along * own.x + haunt.across * own.z;
  };
  const auto bout = static_cast<int64_t>(bouts);
  const Vector last = spotOf(bout - 1), from = spotOf(bout), to = spotOf(bout + 1);
  const float since = phaseOf(bouts, 1) * nature.bout;
  const Vector before = normalized(from - last), after = normalized(to - from);
  const float turn =
      std::atan2(dot(after, sideways(before)), dot(after, before)) * eased(since / (0.35f * nature.walking));
  const bool feeds = phaseOf(since - nature.walking, nature.mouthful) < 0.7f;
  return {mix(from, to, eased(since / nature.walking)), before * std::cos(turn) + sideways(before) * std::sin(turn),
          since < nature.walking ? strideAt(since / nature.stride)
          : feeds                ? kFeeding
                                 : kWatching};
}

}  // namespace aleph::life
