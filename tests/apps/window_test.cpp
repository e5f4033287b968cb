#include "support/window.h"

#include "support/driver.h"

namespace aleph::test {
namespace {

TEST_F(WindowTest, KeysAndTheMouseMoveTheCamera) {
  open({"terrain", "--at", "0,3000,0", "--look", "0,-20"});
  hold("w", 700);
  EXPECT_LT(place().numbers("at")[2], -20);
  hold("Right", 400);
  EXPECT_GT(place().numbers("look")[0], 1);
  xdotool({"mousemove", "400", "250", "sleep", "0.3", "mousedown", "1", "sleep", "0.3", "mousemove", "400", "150",
           "sleep", "0.3", "mouseup", "1", "key", "n"});
  EXPECT_GT(place().numbers("look")[1], -10);
  EXPECT_EQ(place().text("time"), "night");

  xdotool({"search", "--onlyvisible", "--name", "Aleph", "windowsize", "--sync", "500", "300", "key", "h", "h", "p"});
  EXPECT_TRUE(eventually([&] { return std::filesystem::exists(home_ / "aleph-terrain.png"); }));
  EXPECT_EQ(quit(), 0);
}

TEST_F(WindowTest, TheCpusFramesAndTheirHudLookTheSameWithAndWithoutSharedMemory) {
  const auto openHelp = [&] {
    open({"valley", "--profile", "phone", "--rats", "0", "--wind", "0", "--render-scale", "0.4", "--distance", "30",
          "--time", "night"});
    xdotool({"key", "F3", "h"});
  };
  const auto start = std::chrono::steady_clock::now();
  openHelp();
  // Longer than any frame, however slow the build or the machine.
  const auto pause = std::chrono::steady_clock::now() - start + std::chrono::seconds(1);
  Image shared = screen();
  const auto rests = [&] {
    std::this_thread::sleep_for(pause);
    const Image before = std::exchange(shared, screen());
    return shareDiffering(before, shared) == 0;
  };
  constexpr double kSecondsToSettle = 400;  // Under the sanitizers, the light takes minutes.
  ASSERT_TRUE(eventually(rests, kSecondsToSettle));
  ASSERT_TRUE(showsSomething(shared));

  // The terrain is WebGPU's, in the same window.
  const size_t logged = log().size();
  xdotool({"key", "h", "F3", "v"});
  waitForPicture(logged);
  EXPECT_TRUE(eventually([&] { return shareDiffering(shared, screen(), 16) > 0.1; }));
  EXPECT_EQ(quit(), 0);

  startServer({"-extension", "MIT-SHM"});
  openHelp();
  EXPECT_TRUE(eventually([&] { return shareDiffering(shared, screen(), 24) < 0.004; }, kSecondsToSettle));
  EXPECT_EQ(quit(), 0);
}

TEST_F(WindowTest, AClickOnTheMapTravelsThere) {
  open({"terrain", "--tiles", "2", "--rings", "1", "--at", "0,3000,0"});
  xdotool({"key", "z", "sleep", "1", "mousemove", "420", "200", "sleep", "0.5", "click", "1"});
  EXPECT_TRUE(eventually([&] { return place().numbers("at")[0] != 0; }));
  EXPECT_NEAR(place().numbers("at")[0], 6000.0 * 100 / 640, 30);  // The map spans 6 km.
  EXPECT_EQ(quit(), 0);
}

TEST_F(WindowTest, OnAzertyMovementGoesByPositionAndShortcutsByLetter) {
  run({"setxkbmap", "fr"});
  open({"terrain", "--tiles", "2", "--rings", "1", "--at", "0,3000,0", "--look", "0,0"});
  xdotool({"key", "ctrl+a"});
  hold("z", 500);
  EXPECT_LT(place().numbers("at")[2], -5);
  const size_t logged = log().size();
  xdotool({"key", "m"});
  EXPECT_TRUE(eventually([&] { return log().find("opened", logged) != std::string::npos; }));
  EXPECT_EQ(quit(), 0);
}

}  // namespace
}  // namespace aleph::test
