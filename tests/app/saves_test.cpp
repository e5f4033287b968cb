#include <gmock/gmock.h>

#include <filesystem>

#include "support/process.h"
#include "support/visitor.h"

namespace aleph::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr const char* kMeadow = "world=valley&profile=phone&camera=fly&at=-2140,-230&look=0,-50";

class Builder : public Visitor {
 public:
  explicit Builder(const TemporaryFolder& folder, const std::string& link = kMeadow) : Visitor(link, folder.path()) {
    finish();
  }

  void finish() {
    for (int round = 0; round < 3; ++round) settle();
  }

  void dig() {
    send("dig");
    app.input().setSize({16, 9});
    for (const auto phase : {app::PointerEvent::Phase::Down, app::PointerEvent::Phase::Up})
      app.input().pointer({phase, {8, 4.5f}});
    finish();
  }

  int strokes() {
    Json stats;
    app.world().addStats(stats);
    return static_cast<int>(stats["strokes"].number());
  }

  std::vector<std::string> worlds() {
    send("saves");
    finish();
    std::vector<std::string> names;
    const Json state = app.state();
    for (const Json& item : state["saves"]["items"].array()) names.push_back(item["name"].text());
    send("close");
    return names;
  }

  std::string effects() {
    std::string all;
    for (const app::Effect& effect : app.takeEffects()) all += effect.text + "\n";
    return all;
  }
};

std::string contentsOf(const std::string& path) { return readFile(path, 1 << 20); }
size_t strokesIn(const std::string& path) { return edit::SavedWorld::read(contentsOf(path), path).strokes().size(); }

TEST(Saves, EachStrokeIsOnDiskAsItIsMadeAndUndoOutlastsARestart) {
  const TemporaryFolder folder;
  {
    Builder builder(folder);
    EXPECT_THAT(builder.worlds(), testing::IsEmpty());
    for (size_t count = 1; count <= 3; ++count) {
      builder.dig();
      EXPECT_EQ(strokesIn(folder / "My valley.aleph"), count);
    }
    builder.send("undo");
    EXPECT_THAT(builder.app.link(), testing::Not(HasSubstr("save")));
  }
  Builder again(folder);
  EXPECT_EQ(again.strokes(), 2);
  again.send("redo");
  EXPECT_EQ(again.strokes(), 3);
  for (const char* action : {"voxelSize", "otherScale", "otherScale"}) again.send(action), again.finish();
  EXPECT_EQ(again.strokes(), 3);
  EXPECT_EQ(Builder(folder, std::string(kMeadow) + "&seed=Oak").strokes(), 0);
}

TEST(Saves, TwoWindowsOnOneWorldEachKeepAllTheirWork) {
  const TemporaryFolder folder;
  Builder(folder).dig();
  Builder one(folder), other(folder);
  for (Builder* builder : {&one, &other, &other, &one, &other}) builder->dig();
  EXPECT_EQ(strokesIn(folder / "My valley.aleph"), 3);
  EXPECT_EQ(strokesIn(folder / "My valley 2.aleph"), 4);
  EXPECT_THAT(other.effects(), HasSubstr("\"My valley 2\""));
  EXPECT_EQ(Builder(folder, other.app.link()).strokes(), 4);
}

TEST(Saves, WorldsAreMadeListedCopiedOpenedAndDeletedByName) {
  const TemporaryFolder folder;
  Builder builder(folder, std::string(kMeadow) + "&seed=oak");
  builder.dig();
  builder.send("saves");
  for (const char* bad : {"../up", "", "My valley of oak"}) {
    builder.send("newSave", "name", bad);
    EXPECT_FALSE(builder.app.state()["saves"]["error"].isNull()) << bad;
  }
  builder.send("newSave", "name", " Søren's <b>Castle ");
  EXPECT_THAT(builder.app.state()["saves"]["error"].text(), HasSubstr("none of"));
  builder.send("newSave", "name", " Søren's Castle ");
  EXPECT_EQ(builder.strokes(), 0);
  builder.dig(), builder.dig();
  builder.send("copySave", "name", "Søren's Castle");
  EXPECT_THAT(builder.worlds(), ElementsAre("My valley of oak", "Søren's Castle", "Søren's Castle 2"));
  builder.send("deleteSave", "name", "Søren's Castle");
  EXPECT_THAT(builder.worlds(), ElementsAre("My valley of oak", "Søren's Castle 2"));
  EXPECT_EQ(builder.strokes(), 1);

  // It brings its seed, its view and the phone's variants to a desktop.
  Builder desktop(folder, "world=valley&save=S%C3%B8ren's+Castle+2");
  EXPECT_EQ(desktop.strokes(), 2);
  EXPECT_THAT(desktop.app.link(),
              testing::AllOf(HasSubstr("seed=oak"), HasSubstr("variants=1"), HasSubstr("at=-2140,")));
}

TEST(Saves, ALinkCarriesASmallWorldAndNeverTouchesTheVisitorsOwn) {
  const TemporaryFolder sender, receiver;
  Builder builder(sender);
  builder.dig(), builder.dig();
  builder.send("copyLink");
  const std::string link = builder.lastEffect();
  Builder(receiver).dig();
  const std::string own = contentsOf(receiver / "My valley.aleph");
  Builder guest(receiver, "(https://example.org/#" + link + ").");
  EXPECT_EQ(guest.strokes(), 2);
  EXPECT_THAT(guest.worlds(), ElementsAre("My valley"));
  guest.dig();
  EXPECT_EQ(strokesIn(receiver / "Shared world.aleph"), 3);
  EXPECT_EQ(contentsOf(receiver / "My valley.aleph"), own);
}

TEST(Saves, AFileThatIsCutShortOpensAndIsLeftAsItIs) {
  const TemporaryFolder folder;
  edit::SavedWorld world({"aleph", 1});
  world.add({{.half = ivec3(50)}, {.half = ivec3(60)}});
  const std::string cut = world.bytes().substr(0, world.byteCount() - 3);
  writeFile(folder / "My valley.aleph", cut);
  Builder builder(folder);
  EXPECT_THAT(builder.effects(), HasSubstr("cut short"));
  builder.dig();
  EXPECT_EQ(contentsOf(folder / "My valley.aleph"), cut);
  EXPECT_EQ(strokesIn(folder / "My valley 2.aleph"), 2);
}

TEST(Saves, OneThatFailsSaysSoOffersItsFileAndCatchesUpLater) {
  const TemporaryFolder folder;
  std::filesystem::create_directory(folder / "My valley.aleph");
  Builder builder(folder);
  builder.dig();
  EXPECT_THAT(builder.app.state()["unsaved"].text(), HasSubstr("could not be saved"));
  builder.send("download");
  EXPECT_EQ(edit::SavedWorld::read(builder.lastEffect(), "it").strokes().size(), 1);
  std::filesystem::remove(folder / "My valley.aleph");
  builder.dig();
  EXPECT_TRUE(builder.app.state()["unsaved"].isNull());
  EXPECT_EQ(strokesIn(folder / "My valley.aleph"), 2);
}

}  // namespace
}  // namespace aleph::test
