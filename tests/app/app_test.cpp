#include "support/driver.h"

namespace aleph::test {
namespace {

TEST(App, ItsLinkOpensTheSameView) {
  Driver driver("world=terrain&seed=oak&time=9");
  driver.settle();
  driver.hold("KeyW", 1);
  driver.hold("ArrowLeft", 2);
  Driver follower(driver.app().link());
  EXPECT_LT(shareDiffering(driver.stillPicture(), follower.stillPicture(), 8), 0.005);
}

TEST(App, ALostDeviceIsReplacedAndTheViewReturns) {
  Driver driver("world=terrain&seed=oak");
  const Image before = driver.stillPicture();
  driver.loseDevice();
  EXPECT_EQ(shareDiffering(before, driver.stillPicture()), 0);
}

TEST(App, ABadValueInALinkGetsItsDefaultAndANotice) {
  app::App app(offeredWorlds(), "world=terrain&seed=oak&at=here&tiles=-1", nullptr, {});
  EXPECT_EQ(app.takeEffects().size(), 2);
  EXPECT_TRUE(app.link().starts_with("world=terrain&seed=oak&"));
}

TEST(App, ATouchScreenGetsThePhonesProfileUnlessItAsksForMore) {
  const auto profileOf = [](const std::string& link) {
    const Json state = app::App(offeredWorlds(), link, nullptr, {.touchOnly = true}).state();
    return state["diag"].array().back()["value"].text();
  };
  EXPECT_EQ(profileOf("diag"), "phone");
  EXPECT_EQ(profileOf("diag&full"), "desktop");
}

}  // namespace
}  // namespace aleph::test
