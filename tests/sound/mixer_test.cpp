#include "sound/mixer.h"

#include <gtest/gtest.h>

#include "support/sound_levels.h"

namespace aleph::sound {
namespace {

using namespace aleph::test;

std::vector<vec2> take(Mixer& mixer, double seconds) {
  std::vector<vec2> samples(static_cast<size_t>(seconds * kSampleRate) / kBlockSamples * kBlockSamples);
  mixer.mix(samples);
  return samples;
}

/// Once it has faded in. The cues come then.
std::vector<vec2> recordingOf(Soundscape soundscape, double seconds = 2, float volume = 1) {
  Mixer mixer;
  const std::vector<Cue> cues = std::exchange(soundscape.cues, {});
  mixer.hear(soundscape, volume);
  take(mixer, 0.8);
  soundscape.cues = cues;
  mixer.hear(soundscape, volume);
  return take(mixer, seconds);
}

TEST(Mixer, ASoundIsOnItsSideAndFadesWithDistance) {
  const vec2 toTheRight = levelsOf(recordingOf({.river = {{6, 0, 0}, 1}}));
  EXPECT_GT(toTheRight.y, 2 * toTheRight.x);
  const vec2 turnedRound = levelsOf(recordingOf({.right = {-1, 0, 0}, .river = {{6, 0, 0}, 1}}));
  EXPECT_NEAR(turnedRound.x, toTheRight.y, 1e-4);
  const auto levelFrom = [](float metres) { return levelOf(recordingOf({.river = {{0, 0, metres}, 1}})); };
  EXPECT_NEAR(levelFrom(54) / levelFrom(24), 0.5, 0.05);
}

TEST(Mixer, AWallMakesASoundQuieterAndDuller) {
  const auto open = recordingOf({.river = {{0, 0, 9}, 1}}), walled = recordingOf({.river = {{0, 0, 9}, 1, 1}});
  EXPECT_LT(levelOf(walled), 0.4 * levelOf(open));
  EXPECT_LT(brightnessOf(walled), 0.4 * brightnessOf(open));
}

TEST(Mixer, EachEventIsHeardAndDiesAway) {
  for (int event = 0; event <= static_cast<int>(Event::Page); ++event) {
    const auto samples = recordingOf({.cues = {{static_cast<Event>(event)}}}, 20);
    EXPECT_GT(length(std::ranges::max(samples, {}, [](vec2 sample) { return length(sample); })), 0.05f) << event;
    EXPECT_LT(levelOf(std::span(samples).last(kSampleRate)), 1e-5f) << event;
  }
}

TEST(Mixer, StepsTellTheGroundApart) {
  const auto brightnessOn = [](Event ground) { return brightnessOf(recordingOf({.cues = {{ground}}}, 0.5)); };
  EXPECT_GT(brightnessOn(Event::GravelStep), 1.5f * brightnessOn(Event::SnowStep));
  EXPECT_GT(brightnessOn(Event::SnowStep), 1.5f * brightnessOn(Event::BoardStep));
}

TEST(Mixer, AnEchoFallsBySixtyDecibelsInItsTime) {
  const auto samples = recordingOf({.echoSeconds = 2, .cues = {{Event::BoardStep}}});
  const auto levelAt = [&](double seconds) {
    return levelOf(std::span(samples).subspan(static_cast<size_t>(seconds * kSampleRate), kSampleRate / 4));
  };
  EXPECT_NEAR(20 * std::log10(levelAt(1.5) / levelAt(0.5)), -30, 3);
}

// The lift's hum and a muffled fire are so low that any step would stand out of them.
TEST(Mixer, NothingClicksHoweverSuddenlyTheSoundscapeOrTheVolumeChanges) {
  Mixer mixer;
  Random random(1);
  std::vector<vec2> samples;
  for (int change = 0; change < 200; ++change) {
    const Source source{{random.between(-2, 2), 0, 0}, static_cast<float>(random.below(2)), 1};
    mixer.hear({.indoors = 1, .echoSeconds = static_cast<float>(random.below(2)), .wind = 2, .lift = source},
               static_cast<float>(random.below(4) > 0));
    std::ranges::copy(take(mixer, random.between(0.01f, 0.3f)), std::back_inserter(samples));
  }
  EXPECT_LT(sharpestKinkOf(samples), 0.1f * levelOf(samples));
}

TEST(Mixer, TheLoudestStormStaysInRangeAndAMuteIsSilent) {
  const Soundscape storm{
      .wind = 6, .leaves = 1, .rain = 1, .river = {{}, 3}, .cues = std::vector<Cue>(100, {Event::Thunder})};
  for (const vec2 sample : recordingOf(storm, 6)) ASSERT_TRUE(all(lessThan(abs(sample), vec2(1))));
  EXPECT_EQ(levelOf(recordingOf(storm, 2, 0)), 0);
}

TEST(Mixer, NoStretchOfARiverComesAgain) {
  constexpr size_t kStretch = 256;
  const auto samples = recordingOf({.river = {{0, 0, 3}, 1}}, 8);
  const std::span first = std::span(samples).first(kStretch);
  const float level = levelOf(first);
  for (size_t shift = kSampleRate / 20; shift + kStretch < samples.size(); ++shift) {
    float difference = 0;
    for (size_t index = 0; index < kStretch && difference < level; ++index)
      difference = distance(first[index], samples[shift + index]);
    ASSERT_GE(difference, level) << shift;
  }
}

}  // namespace
}  // namespace aleph::sound
