#include <gmock/gmock.h>

#include "core/files.h"
#include "core/json.h"
#include "support/process.h"
#include "support/window.h"
#include "voxel/magica/file.h"
#include "voxel/vox_bytes.h"

namespace aleph::test {
namespace {

using testing::HasSubstr;

Outcome edit(const std::string& path, std::vector<std::string> words, const std::string& input = "") {
  words.insert(words.begin(), {"edit", path});
  return runAleph(std::move(words), input);
}

int strokesIn(const std::string& path) {
  const Outcome info = edit(path, {"info", "--json"});
  return info.status == 0 ? static_cast<int>(Json::parse(info.out)["strokes"].number()) : -1;
}

std::string contentsOf(const std::string& path) { return readFile(path, 1 << 28); }

TEST(EditCommand, MakesAFileAndUndoesAndRedoesAndRefusesWhatIsWrongWithoutAChange) {
  const TemporaryFolder folder;
  const std::string path = folder / "a.aleph";
  expectRefusal(edit(path, {"dig", "--at", "1,2,3", "--radius", "17"}), "16 m");
  expectRefusal(edit(path, {"undo"}), "cannot read");
  EXPECT_EQ(edit(path, {"--seed", "oak", "dig", "--at", "-1,2,3", "--radius", "0.25"}).status, 0);
  const size_t first = contentsOf(path).size();
  EXPECT_EQ(edit(path, {"add", "--at", "-2095.123,12.5,-329", "--radius", "8", "--stuff", "Brick"}).status, 0);
  EXPECT_LT(contentsOf(path).size() - first, 32);
  for (const auto& [verb, strokes] : {std::pair("undo", 1), {"undo", 0}, {"redo", 1}}) {
    EXPECT_EQ(edit(path, {verb}).status, 0);
    EXPECT_EQ(strokesIn(path), strokes);
  }
  const std::string before = contentsOf(path);
  expectRefusal(edit(path, {"--seed", "elm", "dig", "--at", "1,2,3", "--radius", "1"}), "\"oak\"");
  expectRefusal(edit(path, {"paint", "--at", "1,2,3", "--radius", "1", "--stuff", "cheese"}), "thatch");
  expectRefusal(edit(path, {"dig", "--at", "1", "--radius", "1"}), "X,Y,Z");
  expectRefusal(edit(path, {"dig", "--at", "1,2,3"}), "radius");
  expectRefusal(edit(path, {"melt"}), "melt");
  expectRefusal(
      edit(path, {"apply", "-"}, "{\"action\":\"dig\",\"at\":[1,2,3],\"radius\":1}\n{\"action\":\"dig\",\"raduis\":1}"),
      "line 2");
  const Outcome full =
      Process({"sh", "-c", "ulimit -f 0; exec \"$0\" \"$@\" 2> /dev/null", alephProgram(), "edit", path, "undo"})
          .wait();
  EXPECT_EQ(full.status, 1);
  EXPECT_EQ(contentsOf(path), before);

  writeFile(path, before.substr(0, first + 5));
  EXPECT_THAT(edit(path, {"info"}).error, HasSubstr("cut short"));
  expectRefusal(edit(path, {"undo"}), "copy");
  EXPECT_EQ(edit(path, {"copy", folder / "b.aleph"}).status, 0);
  EXPECT_EQ(strokesIn(folder / "b.aleph"), 1);
  EXPECT_EQ(contentsOf(path), before.substr(0, first + 5));
}

TEST(EditCommand, ProgramsThatEditOneFileAtOnceLoseNoStroke) {
  const TemporaryFolder folder;
  std::deque<Process> editors;
  for (int count = 0; count < 8; ++count)
    editors.emplace_back(
        std::vector<std::string>{alephProgram(), "edit", folder / "a.aleph", "dig", "--at", "1,2,3", "--radius", "1"});
  for (Process& editor : editors) EXPECT_EQ(editor.wait().status, 0);
  EXPECT_EQ(strokesIn(folder / "a.aleph"), 8);
}

TEST(EditCommand, AScriptIsOneStepHoweverItWasSavedAndExportsHoldItsStrokes) {
  const TemporaryFolder folder;
  writeFile(folder / "gem.vox", voxFile(voxModel({1, 1, 1}, {{0, 0, 0, 3}})));
  const std::vector<std::string> lines{
      R"({"action": "stamp", "at": [-2141, -230], "model": "gem.vox", "scale": 4})",
      R"({"action": "add", "at": "-2140,60,-230", "size": [2, 1, 0.5], "stuff": "ff00ff"})"};
  writeFile(folder / "clean.jsonl", lines[0] + "\n" + lines[1] + "\n");
  writeFile(folder / "notepad.jsonl", "\ufeff" + lines[0] + " \r\n\r\n" + lines[1]);
  for (const std::string name : {"clean", "notepad"})
    EXPECT_EQ(edit(folder / (name + ".aleph"), {"apply", folder / (name + ".jsonl")}).error, "");
  EXPECT_EQ(contentsOf(folder / "clean.aleph"), contentsOf(folder / "notepad.aleph"));

  const auto exported = [&](const std::string& kind, const std::string& name) {
    EXPECT_EQ(runAleph({"export", kind, folder / "clean.aleph", "--at=-2140,-230", "--extent=4", "--resolution=32",
                        "-o", folder / name})
                  .error,
              "");
    return contentsOf(folder / name);
  };
  const voxel::magica::File file = voxel::magica::read(exported("vox", "a.vox"), "a.vox");
  int magenta = 0;
  for (const voxel::magica::Shape& shape : file.shapes) {
    for (const voxel::magica::Voxel& voxel : shape.voxels)
      magenta += file.palette[voxel.colour].colour == std::array<uint8_t, 3>{255, 0, 255} ? 1 : 0;
  }
  EXPECT_EQ(magenta, 16 * 8 * 4 - 14 * 6 * 2);
  const size_t withStrokes = exported("mesh", "a.glb").size();
  EXPECT_EQ(edit(folder / "clean.aleph", {"undo"}).status, 0);
  EXPECT_EQ(strokesIn(folder / "clean.aleph"), 0);
  EXPECT_LT(exported("mesh", "b.glb").size(), withStrokes);
}

TEST_F(WindowTest, StrokesGoIntoTheFileThatWasOpenedAsTheyAreMade) {
  const std::string path = home_ / "castle.aleph";
  ASSERT_EQ(edit(path, {"--variants", "1", "dig", "--at", "0,0", "--radius", "1"}).status, 0);
  open({path, "--profile", "phone", "--rats", "0", "--render-scale", "0.4", "--camera", "fly", "--at=-2140,-230",
        "--look=0,-50"});
  // The pointer leaves the tools' bar and clicks within one frame.
  xdotool({"key", "2", "mousemove", "400", "300", "sleep", "0.5", "mousemove", "320", "190", "click", "1"});
  EXPECT_TRUE(eventually([&] { return strokesIn(path) == 2; }));
  xdotool({"key", "ctrl+z"});
  EXPECT_TRUE(eventually([&] { return strokesIn(path) == 1; }));
  EXPECT_THAT(copyLink(), HasSubstr("edits="));
  EXPECT_EQ(quit(), 0);
}

}  // namespace
}  // namespace aleph::test
