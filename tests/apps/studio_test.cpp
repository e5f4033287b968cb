#include <fmt/format.h>
#include <gmock/gmock.h>
#include <png.h>

#include <filesystem>

#include "cli/camera_path.h"
#include "core/files.h"
#include "core/image.h"
#include "support/nbt_bytes.h"
#include "support/process.h"
#include "voxel/vox_bytes.h"

namespace aleph::test {
namespace {

using testing::HasSubstr;
using Words = std::vector<std::string>;

Image readPng(const std::string& path) {
  png_image png{.version = PNG_IMAGE_VERSION};
  EXPECT_TRUE(png_image_begin_read_from_file(&png, path.c_str())) << path;
  png.format = PNG_FORMAT_RGBA;
  Image image({png.width, png.height});
  EXPECT_TRUE(png_image_finish_read(&png, nullptr, image.pixels.data(), 0, nullptr));
  EXPECT_EQ(png.warning_or_error, 0) << png.message;
  return image;
}

bool isRed(Rgba pixel) { return pixel.r > 2 * pixel.g && pixel.r > 40; }
int redsIn(const Image& image) { return static_cast<int>(std::ranges::count_if(image.pixels, isRed)); }

class Studio : public testing::Test {
 protected:
  Studio() { writeFile(model, redCube(4)); }

  Outcome render(Words flags, const std::string& output) const {
    flags.insert(flags.begin(), {"render", model, "--size", "96x64", "-o", folder / output});
    return runAleph(flags);
  }

  Image picture(const Words& flags = {}) const {
    EXPECT_EQ(render(flags, "out.png").status, 0);
    return readPng(folder / "out.png");
  }

  std::string writeHut() const {
    const nbt::Blocks hut{{3, 2, 1}, {"bricks", "glass", "glowstone"}, [](ivec3 cell) { return cell.x; }};
    writeFile(folder / "hut.schem", nbt::gzipped(hut.sponge()));
    return folder / "hut.schem";
  }

  TemporaryFolder folder;
  std::string model = folder / "cube.vox";
};

TEST_F(Studio, ShowsThePalettesAndTheBackgroundsOwnColours) {
  const Image image = picture({"--look", "0,-90", "--background", "#336699", "--stage", "none"});
  for (const auto& [pixel, colour] :
       {std::pair(image.at(48, 32), ivec3(0xd0, 0x10, 0x10)), std::pair(image.at(0, 0), ivec3(0x33, 0x66, 0x99))})
    EXPECT_LT(length(vec3(ivec3(pixel.r, pixel.g, pixel.b) - colour)), 5);
}

TEST_F(Studio, NoBackgroundKeepsTheModelAndItsShadow) {
  const Image image = picture({"--background", "none"});
  EXPECT_EQ(image.at(0, 0).a, 0);
  EXPECT_EQ(image.at(48, 32).a, 255);
  const auto isShadow = [](Rgba pixel) { return pixel.a > 40 && pixel.a < 230 && pixel.r < 8; };
  EXPECT_GT(std::ranges::count_if(image.pixels, isShadow), 100);
}

TEST_F(Studio, TheLensFollowsItsGeometry) {
  const auto from = [&](const std::string& at, Words flags) {
    flags.insert(flags.end(), {"--camera", "fly", "--at", at, "--look", "0,0", "--fov", "90", "--stage", "none"});
    return picture(flags);
  };
  // Its face is 12 m wide, and the picture 24 m high at 12 m.
  EXPECT_NEAR(redsIn(from("0,6,18", {})), 32 * 32, 40);
  EXPECT_NEAR(redsIn(from("0,6,30", {})), 16 * 16, 20);
  EXPECT_NEAR(redsIn(from("0,6,90", {"--ortho", "--focus", "12"})), 32 * 32, 40);
  // Focused on the face, its edge stays sharp. At half that distance, it spreads over half the aperture's 12.8 pixels.
  const auto blurOf = [&](const char* focus) {
    const Image image =
        from("0,6,18", {"--aperture", "20", "--focus", focus, "--background", "none", "--samples", "128"});
    return static_cast<double>(
        std::count_if(&image.at(0, 32), &image.at(48, 32), [](Rgba pixel) { return pixel.a > 0 && pixel.a < 255; }));
  };
  EXPECT_LE(blurOf("12"), 1);
  EXPECT_NEAR(blurOf("6"), 6.4, 1.5);
}

TEST_F(Studio, DenoisingBringsFewSamplesNearerToMany) {
  const Image truth = picture({"--samples", "512", "--denoise=0"});
  const auto errorOf = [&](const char* flag) {
    const Image image = picture({"--samples", "4", flag});
    double sum = 0;
    for (size_t index = 0; index < truth.pixels.size(); ++index)
      sum += square(image.pixels[index].r - truth.pixels[index].r);
    return sum;
  };
  EXPECT_LT(errorOf("--denoise=1"), errorOf("--denoise=0") / 2);
}

TEST_F(Studio, APhotosExrKeepsLightBeyondWhite) {
  ASSERT_EQ(render({"--background", "ffffff", "--stage", "none", "--exposure", "2"}, "a.exr").status, 0);
  const std::string bytes = readFile(folder / "a.exr", 1 << 20);
  float lastRed = 0;
  bytes.copy(reinterpret_cast<char*>(&lastRed), sizeof lastRed, bytes.size() - sizeof lastRed);
  EXPECT_NEAR(lastRed, 4, 0.01);
}

TEST_F(Studio, TheSunAndTheExposureAreSet) {
  const auto faceWith = [&](Words flags) {
    flags.insert(flags.end(), {"--look", "0,0"});
    return std::pow(picture(flags).at(48, 32).r / 255.0, 2.2);
  };
  EXPECT_GT(faceWith({"--sun", "180,30"}), 2 * faceWith({"--sun", "0,30"}));
  EXPECT_NEAR(faceWith({"--exposure", "-1"}) / faceWith({}), 0.5, 0.03);
  expectRefusal(render({"--sun", "0,-5"}, "a.png"), "height");
  expectRefusal(render({"--background", "blue"}, "a.png"), "RRGGBB");
}

TEST_F(Studio, APictureOpensTheViewThatMadeIt) {
  const Image first = picture({"--look", "70,-40", "--stage", "plinth", "--fov", "50"});
  const Words again{"render", folder / "out.png", "--size", "96x64", "-o", folder / "again.png"};
  ASSERT_EQ(runAleph(again).status, 0);
  EXPECT_NEAR(redsIn(readPng(folder / "again.png")), redsIn(first), 5);
  std::filesystem::remove(model);
  expectRefusal(runAleph(again), "shows \"cube.vox\"");
}

TEST_F(Studio, APictureOfVersionOneOpens) {
  const std::string picture = ALEPH_SOURCE "/tests/compat/pictures/cube.png";
  ASSERT_EQ(runAleph({"render", picture, "--size", "16x16", "-o", folder / "a.png"}).status, 0);
  EXPECT_THAT(readFile(folder / "a.png", 1 << 20),
              testing::AllOf(HasSubstr("look=70,-40"), HasSubstr("stage=plinth"), HasSubstr("cube.vox")));
}

TEST_F(Studio, OpensThroughTheFilesOwnCamera) {
  const VoxPairs camera{{"_mode", "pers"}, {"_focus", "0 0 0"}, {"_angle", "0 0 0"}, {"_radius", "6"}, {"_fov", "90"}};
  writeFile(model, voxFile(redCube(4).substr(20) + voxChunk("rCAM", voxInts({0}) + voxDictionary(camera))));
  EXPECT_NEAR(redsIn(picture({"--scene-camera", "1", "--stage", "none"})), 32 * 32, 40);
  expectRefusal(render({"--scene-camera", "2"}, "a.png"), "has 1");
}

TEST_F(Studio, AnAnimationPlaysAndAFrameCanBeHeld) {
  writeFile(model,
            voxFile(voxChunk("PACK", voxInts({2})) + redCube(4).substr(20) + voxModel(ivec3(4), {{0, 0, 0, 1}})));
  const int whole = redsIn(picture());
  EXPECT_LT(redsIn(picture({"--frame", "1"})), whole / 8);
  EXPECT_LT(redsIn(picture({"--frames", "11"})), whole / 8);
  EXPECT_NEAR(redsIn(picture({"--frames", "17"})), whole, 0.1 * whole);
  expectRefusal(render({"--frame", "2"}, "a.png"), "is 1");
}

TEST_F(Studio, ATurntableEndsWhereItWouldBegin) {
  ASSERT_EQ(render({"--turntable", "--frames", "8", "--every-frame", "--look", "0,0"}, "round.png").status, 0);
  const auto frame = [&](int number) { return readFile(folder / fmt::format("round-{:05}.png", number), 1 << 20); };
  EXPECT_THAT(frame(1), HasSubstr("look=45,0"));
  EXPECT_THAT(frame(8), HasSubstr("look=0,0"));
  const Image widest = readPng(folder / "round-00001.png");
  for (int x = 0; x < widest.size.x; ++x) EXPECT_FALSE(isRed(widest.at(x, 0)) || isRed(widest.at(x, 63)));
  expectRefusal(render({"--turntable", "--turn", "2"}, "a.png"), "give one");
}

TEST_F(Studio, APathIsFlownWithItsHour) {
  writeFile(folder / "path.txt",
            "\xef\xbb\xbf# A walk\r\n1 "
            "camera=fly&at=0,6,30&look=170,0&time=23\r\n\r\n0:01.1\thttps://example.org/"
            "#camera=fly&at=8,6,30&look=-170,0&time=3\r\n");
  ASSERT_EQ(render({"--path", folder / "path.txt", "--every-frame"}, "p.png").status, 0);
  EXPECT_THAT(readFile(folder / "p-00004.png", 1 << 20),
              testing::AllOf(HasSubstr("at=4,6,30"), HasSubstr("180,0&time=1")));
  EXPECT_THAT(readFile(folder / "p.png", 1 << 20), HasSubstr("at=8,6,30&look=-170,0&time=3"));
  writeFile(folder / "path.txt", "0 at=1,2,3\n\n0 at=4,5,6\n");
  expectRefusal(render({"--path", folder / "path.txt"}, "p.png"), "line 3: its time");
}

TEST_F(Studio, APathLeadsThroughTheLibrarysCellsAndLevels) {
  const auto fly = [&](const std::string& second) {
    writeFile(folder / "path.txt", "0 world=library&jump=a&offset=2,1.6,0&look=0,0&babel=1\n1 " + second);
    return runAleph({"render", "--path", folder / "path.txt", "--frames", "3", "--size", "16x16", "--every-frame", "-o",
                     folder / "p.png"});
  };
  ASSERT_EQ(fly("jump=a&walk=4,-2,2&offset=2,1.6,0&look=40,10&babel=1").status, 0);
  EXPECT_THAT(readFile(folder / "p-00002.png", 1 << 20),
              testing::AllOf(HasSubstr("walk=2,-1,1"), HasSubstr("offset=2,1.6,0"), HasSubstr("look=20,5")));
  EXPECT_THAT(readFile(folder / "p.png", 1 << 20), HasSubstr("walk=4,-2,2"));
  EXPECT_THAT(fly("jump=b&babel=1").error, HasSubstr("line 2 of the path: its place must be within"));
}

TEST(CameraPath, PassesEachKeyWithoutAJoltOrAnOvershoot) {
  const std::vector<double> times{0, 1, 5, 6}, places{0, 10, 12, 40};
  std::vector<app::Vantage> keys;
  for (const double x : places) keys.push_back({WorldPosition{} + dvec3(x, 0, 0)});
  const cli::CameraPath path(times, keys);
  const auto xAt = [&](double seconds) { return path.at(seconds).centre.x.approximately(); };
  for (size_t key = 0; key < times.size(); ++key) {
    EXPECT_NEAR(xAt(times[key]), places[key], 1e-6);
    EXPECT_NEAR(xAt(times[key] + 1e-3) - places[key], places[key] - xAt(times[key] - 1e-3), 2e-4);
  }
  for (int step = 0; step < 600; ++step) EXPECT_LE(xAt(step / 100.0), xAt((step + 1) / 100.0));
}

TEST_F(Studio, FilmsGoThroughFfmpegWithSoundWhereThereIsSome) {
  const Outcome lacking =
      Process({"env", "PATH=" + folder.path(), alephProgram(), "render", model, "-o", folder / "a.mp4"}).wait();
  EXPECT_THAT(lacking.error, HasSubstr("needs ffmpeg"));
  if (std::getenv("CI") == nullptr && Process({"env", "ffprobe", "-version"}).wait().status != 0)
    GTEST_SKIP() << "there is no ffmpeg";
  const auto streamsOf = [&](const std::string& name) {
    return Process({"ffprobe", "-v", "error", "-count_frames", "-show_entries", "stream=codec_type,nb_read_frames",
                    "-of", "csv=p=0", folder / name})
        .wait()
        .out;
  };
  for (const std::string name : {"-i $(a) b:c.mp4", "round.webm"}) {
    ASSERT_EQ(render({"--turntable", "--frames", "6", "--size", "65x37"}, name).status, 0);
    EXPECT_EQ(streamsOf(name), "video,6\n");
  }
  runAleph({"render", "valley", "--vpm", "20", "--radius", "16", "--weather", "rain", "--size", "32x18", "--frames",
            "6", "-o", folder / "rain.mp4"});
  EXPECT_THAT(streamsOf("rain.mp4"), testing::StartsWith("video,6\naudio,"));
}

TEST_F(Studio, ManyFilesGoOnPastABadOne) {
  writeFile(folder / "bad.schem", "\x1f\x8b and no more");
  writeHut();
  writeFile(folder / "hut.vox", redCube(2));
  for (const auto& [command, ending] : {std::pair("convert", ".vox"), std::pair("render", ".png")}) {
    Words words{command, folder / "bad.schem", model, folder / "hut.schem", folder / "hut.vox", "-o", folder / command};
    if (words[0] == "render") words.insert(words.end(), {"--size", "16x16"});
    const Outcome outcome = runAleph(words);
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.error, testing::AllOf(HasSubstr("damaged"), HasSubstr("saved 3 of 4")));
    for (const char* name : {"cube", "hut", "hut-2"})
      EXPECT_TRUE(std::filesystem::exists(folder / fmt::format("{}/{}{}", command, name, ending)));
  }
}

TEST_F(Studio, ConvertingKeepsVoxelsAndMaterials) {
  const auto infoOf = [](const std::string& path) { return runAleph({"vox", "info", path, "--json"}).out; };
  const std::string hut = writeHut();
  EXPECT_THAT(infoOf(hut), HasSubstr(R"("size":[3,2,1],"blocks":6,"block_kinds":3)"));
  runAleph({"convert", model, "-o", folder / "copy.vox"});
  EXPECT_EQ(infoOf(folder / "copy.vox"), infoOf(model));
  expectRefusal(runAleph({"convert", model, "-o", model}), "written over");
  runAleph({"convert", hut, "-o", folder / "hut.vox", "--block-voxels", "4"});
  EXPECT_THAT(infoOf(folder / "hut.vox"), HasSubstr(R"("bbox_size":[12,4,8])"));
  runAleph({"convert", hut, "-o", folder / "hut.glb"});
  EXPECT_THAT(readFile(folder / "hut.glb", 1 << 24), testing::AllOf(HasSubstr("BLEND"), HasSubstr("emissiveFactor")));
  runAleph({"convert", model, "-o", folder / "cube.glb"});
  EXPECT_THAT(readFile(folder / "cube.glb", 1 << 24), HasSubstr(R"("count":36)"));

  writeFile(hut, nbt::Blocks{{130, 1, 1}, {"stone"}, [](ivec3) { return 0; }}.sponge());
  EXPECT_THAT(runAleph({"convert", hut, "-o", folder / "long.vox", "--block-voxels", "16"}).error,
              HasSubstr("MagicaVoxel's own world"));
}

}  // namespace
}  // namespace aleph::test
