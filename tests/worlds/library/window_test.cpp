#include "support/window.h"

#include <gmock/gmock.h>

namespace aleph::test {
namespace {

TEST_F(WindowTest, SearchGoThereClickTheBookAndReopenItsLink) {
  open({"--no-cache"});
  xdotool({"key", "t", "sleep", "1", "type", "--delay", "100", "The Aleph"});
  xdotool({"key", "--repeat", "100", "--delay", "1", "End"});  // Keys that come faster than frames must not back up.
  xdotool({"sleep", "1", "key", "Return", "sleep", "1"});
  EXPECT_EQ(place().text("find"), "the aleph");
  EXPECT_FALSE(place().has("page"));
  xdotool({"mousemove", "320", "200", "sleep", "0.5", "click", "1", "sleep", "0.5"});
  const std::string link = copyLink();
  EXPECT_THAT(runAleph({"babel", "read", link, "--json"}).out, testing::HasSubstr(" the aleph ")) << link;
  EXPECT_EQ(quit(), 0);

  open({link, "--no-cache"});
  EXPECT_EQ(copyLink(), link);
}

}  // namespace
}  // namespace aleph::test
