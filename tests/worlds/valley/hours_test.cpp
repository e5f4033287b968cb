#include "valley_visitor.h"

namespace aleph::test::valley {
namespace {

double meanOf(const Image& picture) {
  double sum = 0;
  for (const Rgba pixel : picture.pixels) sum += pixel.r + pixel.g + pixel.b;
  return sum / (3.0 * static_cast<double>(picture.pixels.size()));
}

double meanGreenOf(const Image& picture) {
  double sum = 0;
  for (const Rgba pixel : picture.pixels) sum += pixel.g;
  return sum / static_cast<double>(picture.pixels.size());
}

TEST(Valley, TheHoursRunThroughDuskWithNoJumpAndLinksKeepThem) {
  Visitor visitor("time=17&day-length=2&rats=0", {64, 36});
  double brightness = meanOf(visitor.stillPicture());
  const double byDay = brightness;
  for (int frame = 0; frame < 375; ++frame) {
    visitor.frame();
    ASSERT_NEAR(meanOf(visitor.lastPicture()), brightness, 4) << visitor.place().text("time");
    brightness = meanOf(visitor.lastPicture());
  }
  EXPECT_LT(brightness, 0.7 * byDay);
  EXPECT_NEAR(visitor.place().number("time"), 19.5, 0.01);
  EXPECT_EQ(visitor.place().text("day-length"), "2");

  visitor.press("KeyT");
  visitor.app().command(Json().set("action", "hour").set("value", 23.75));
  visitor.press("KeyK");
  EXPECT_EQ(visitor.place().text("time"), "0.25");
  EXPECT_FALSE(visitor.place().has("day-length"));
  visitor.press("KeyN");
  visitor.press("KeyI");
  EXPECT_EQ(visitor.app().state()["hour"]["label"].text(), "11:45");
}

TEST(Valley, AStormyNightCanBeSeenAndALanternLightsTheWay) {
  Visitor visitor("time=night&weather=storm&camera=walk&look=140,-40");
  const double without = meanOf(visitor.stillPicture(2));
  EXPECT_GT(without, 8);
  visitor.press("KeyO");
  EXPECT_GT(meanOf(visitor.stillPicture(2)), without + 8);
  EXPECT_TRUE(visitor.place().isOn("lantern"));
}

TEST(Valley, ALivePhotoStopsTheClockRefinesAtRestAndStartsAnewAfterAMove) {
  app::Platform platform = withSharedCache();
  platform.live = true;
  Driver driver("world=valley&profile=phone&quality=photo&samples=8&day-length=1&time=10", {64, 36}, platform);
  driver.settle();
  const auto framesUntilStill = [&] {
    int frames = 0;
    do driver.frame();
    while (++frames < 2000 && !driver.app().isStill());
    return frames;
  };
  ASSERT_LT(framesUntilStill(), 2000);
  EXPECT_EQ(driver.app().drawer()->photoProgress(), 1);
  EXPECT_EQ(driver.app().place().options.text("time"), "10");
  const Image first = driver.lastPicture();
  driver.app().world().shift({30, 0, 0});
  driver.frame();
  EXPECT_EQ(driver.app().drawer()->photoProgress(), 0);
  EXPECT_THAT(driver.app().state().dump(), HasSubstr("Tracing paths"));
  ASSERT_LT(framesUntilStill(), 2000);
  EXPECT_GT(shareDiffering(first, driver.lastPicture(), 8), 0.3);
}

TEST(Valley, MountainsShadeItFromALowSun) {
  // The sun stands as high at both hours, but only to the east is a range in its way.
  const auto groundAt = [](const char* hour) {
    return meanGreenOf(Visitor(fmt::format("camera=fly&at=-1900,40,-600&look=0,-90&time={}", hour)).stillPicture());
  };
  EXPECT_LT(groundAt("6.6"), groundAt("17.4") * 0.85);
}

}  // namespace
}  // namespace aleph::test::valley
