#include <gmock/gmock.h>

#include "core/files.h"
#include "support/process.h"
#include "support/sound_levels.h"
#include "support/visitor.h"

namespace aleph::test {
namespace {

float levelOfATurnedPage(Visitor& visitor) {
  std::vector<vec2> samples(sound::kSampleRate);
  visitor.settle();
  visitor.app.mixer().mix(samples);
  visitor.read("a page");
  visitor.app.mixer().mix(samples);
  return levelOf(samples);
}

TEST(Loudness, TheVolumeAndTheMuteAreRemembered) {
  const TemporaryFolder folder;
  const auto levelAfter = [&](std::string_view action, Json value = {}) {
    Visitor("world=library", folder.path()).send(action, "value", std::move(value));
    Visitor again("world=library", folder.path());
    return levelOfATurnedPage(again);
  };
  const float full = levelAfter("volume", 1.0);
  EXPECT_GT(full, 0.005f);
  EXPECT_NEAR(levelAfter("volume", 0.5), full / 4, full / 50);
  EXPECT_EQ(levelAfter("mute"), 0);
  EXPECT_NEAR(levelAfter("unmute"), full / 4, full / 50);
}

TEST(Loudness, ItsFileMayHaveBeenEditedOrDamaged) {
  const TemporaryFolder folder;
  const auto levelWith = [&](std::string_view bytes) {
    writeFile(folder / "sound.json", bytes);
    Visitor visitor("world=library", folder.path());
    return levelOfATurnedPage(visitor);
  };
  EXPECT_EQ(levelWith("\xef\xbb\xbf{\r\n  \"version\": 1, \"volume\": 1, \"muted\": true\r\n}\r\n"), 0);
  EXPECT_EQ(levelWith("{\"volu"), levelWith(R"({"version": 1, "volume": 0.8, "muted": false})"));
}

}  // namespace
}  // namespace aleph::test
