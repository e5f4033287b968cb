#include <aleph/export.h>
#include <aleph/places.h>
#include <fmt/format.h>
#include <gmock/gmock.h>
#include <png.h>

#include <cstring>
#include <set>
#include <utility>

#include "core/files.h"
#include "core/image.h"
#include "core/json.h"
#include "support/process.h"

namespace aleph::test {
namespace {

constexpr size_t kAnySize = 1 << 30;

template <typename Value>
std::vector<Value> valuesIn(const std::string& bytes) {
  std::vector<Value> values(bytes.size() / sizeof(Value));
  std::memcpy(values.data(), bytes.data(), values.size() * sizeof(Value));
  return values;
}

std::vector<uint16_t> levelsIn(const std::string& path) {
  png_image png{.version = PNG_IMAGE_VERSION};
  png_image_begin_read_from_file(&png, path.c_str());
  EXPECT_EQ(png.format, PNG_FORMAT_LINEAR_Y);
  std::vector<uint16_t> levels(size_t{png.width} * png.height);
  png_image_finish_read(&png, nullptr, levels.data(), 0, nullptr);
  return levels;
}

Image pictureIn(const std::string& bytes) {
  png_image png{.version = PNG_IMAGE_VERSION};
  EXPECT_TRUE(png_image_begin_read_from_memory(&png, bytes.data(), bytes.size())) << png.message;
  png.format = PNG_FORMAT_RGBA;
  Image picture(ivec2(png.width, png.height));
  png_image_finish_read(&png, nullptr, picture.pixels.data(), 0, nullptr);
  return picture;
}

Json jsonIn(const std::string& path) { return Json::parse(readFile(path, kAnySize)); }

/// A glTF binary's description, and the bytes of one of its views.
struct Glb {
  explicit Glb(const std::string& path)
      : bytes(readFile(path, kAnySize)),
        start(28 + valuesIn<uint32_t>(bytes.substr(12, 4))[0]),
        json(Json::parse(bytes.substr(20, start - 28))) {}

  std::string view(size_t index) const {
    const Json& entry = json["bufferViews"].array().at(index);
    return bytes.substr(start + static_cast<size_t>(entry["byteOffset"].number()),
                        static_cast<size_t>(entry["byteLength"].number()));
  }

  std::string bytes;
  size_t start;
  Json json;
};

TEST(Heightmap, EachFormatHoldsTheHeightsOfAKnownLand) {
  const TemporaryFolder folder;
  const Land slope([](double x, double z) { return x + 10 * z; });
  const Area area{.x = 1, .z = 1, .extent = 2, .resolution = 3};
  for (const char* name : {"a.png", "a.r16", "a.exr"}) exportHeightmap(slope, area, folder / name, {0, 65535});
  const std::vector<uint16_t> wanted{0, 1, 2, 10, 11, 12, 20, 21, 22};
  EXPECT_EQ(levelsIn(folder / "a.png"), wanted);
  EXPECT_EQ(valuesIn<uint16_t>(readFile(folder / "a.r16", kAnySize)), wanted);
  const std::string exr = readFile(folder / "a.exr", kAnySize);
  EXPECT_THAT(exr, testing::StartsWith("\x76\x2f\x31\x01"));
  EXPECT_THAT(valuesIn<float>(exr.substr(exr.size() - 12)), testing::ElementsAre(20, 21, 22));
  const Json scale = Json::parse(readFile(folder / "a.json", kAnySize));
  EXPECT_EQ(scale["spacing"].number(), 1);
  EXPECT_EQ(scale["highest"].number(), 22);
}

TEST(Heightmap, KeepsItsScaleWhenAnotherFormatTakesTheName) {
  const TemporaryFolder folder;
  const Land flat([](double, double) { return 5; });
  const auto rangeIn = [&](const char* name) {
    return Json::parse(readFile(folder / name, kAnySize))["height_range"].dump();
  };
  writeFile(folder / "f.png", "what 0.1 exported");
  writeFile(folder / "f.json", R"({"version":1,"height_range":[1.0,2.0]})");
  exportHeightmap(flat, {.resolution = 2}, folder / "f.r16", {0, 10});
  EXPECT_EQ(rangeIn("f.json"), "[0.0,10.0]");
  exportHeightmap(flat, {.resolution = 2}, folder / "f.exr");
  EXPECT_EQ(rangeIn("f.png.json"), "[1.0,2.0]");
  EXPECT_EQ(rangeIn("f.r16.json"), "[0.0,10.0]");
  EXPECT_EQ(rangeIn("f.exr.json"), "null");
  EXPECT_EQ(rangeIn("f.json"), "null");
}

TEST(Heightmap, NeighbouringExportsShareTheirEdge) {
  const TemporaryFolder folder;
  runAleph({"export", "heightmap", "-o", folder / "north.png", "--at", "100,-1500", "--extent", "3000", "--resolution",
            "200"});
  runAleph({"export", "heightmap", "-o", folder / "south.png", "--at", "100,1500", "--extent", "3000", "--resolution",
            "200"});
  const std::vector<uint16_t> north = levelsIn(folder / "north.png");
  const std::vector<uint16_t> south = levelsIn(folder / "south.png");
  ASSERT_EQ(north.size(), 200 * 200);
  EXPECT_TRUE(std::equal(north.end() - 200, north.end(), south.begin()));
  EXPECT_FALSE(std::equal(north.begin(), north.begin() + 200, south.begin()));
}

TEST(Heightmap, HasTheNormalsOfAKnownSlopeAndWeightsThatAddUp) {
  const TemporaryFolder folder;
  exportHeightmap(Land([](double x, double) { return 50 + 0.75 * x; }), {.extent = 8, .resolution = 3},
                  folder / "east.png");
  exportHeightmap(Land([](double, double z) { return 50 + 0.75 * z; }), {.extent = 8, .resolution = 3},
                  folder / "south.png");
  EXPECT_EQ(pictureIn(readFile(folder / "east-normal.png", kAnySize)).at(1, 1), (Rgba{51, 128, 230, 255}));
  EXPECT_EQ(pictureIn(readFile(folder / "south-normal.png", kAnySize)).at(1, 1), (Rgba{128, 204, 230, 255}));

  const Area area{.extent = 12'000, .resolution = 129};
  exportHeightmap(Land(), area, folder / "a.png");
  const Image first = pictureIn(readFile(folder / "a-splat0.png", kAnySize)),
              second = pictureIn(readFile(folder / "a-splat1.png", kAnySize));
  const std::vector<LandSample> samples = Land().sample(area);
  for (size_t index = 0; index < samples.size(); ++index) {
    const Rgba one = first.pixels[index], other = second.pixels[index];
    ASSERT_EQ(one.r + one.g + one.b + other.r + other.g + other.b, 255);
    ASSERT_EQ(other.g > 127, samples[index].ground == Ground::Snow) << index;
  }
}

TEST(Heightmap, AnAutomaticRangeUsesNearlyEveryLevel) {
  const TemporaryFolder folder;
  const Outcome outcome = runAleph({"export", "heightmap", "-o", folder / "a.png", "--at=-2095,-329", "--extent=1500",
                                    "--resolution=100", "--height-range=auto"});
  EXPECT_EQ(outcome.error, "");
  const auto [lowest, highest] = std::ranges::minmax(levelsIn(folder / "a.png"));
  EXPECT_GT(highest - lowest, 58'000);
  EXPECT_LE(jsonIn(folder / "a.json")["height_range"].array()[0].number(),
            jsonIn(folder / "a.json")["lowest"].number());
}

// A river is one piece where samples are close enough to fall in it, so it must be at the usual spacing too.
TEST(Heightmap, RiversDoNotBreakIntoDashes) {
  const TemporaryFolder folder;
  const auto piecesOfWater = [&](int resolution) {
    exportHeightmap(Land(), {.x = -2095, .z = -329, .extent = 2048, .resolution = resolution}, folder / "a.r16");
    Image water = pictureIn(readFile(folder / "a-water.png", kAnySize));
    int pieces = 0;
    for (int start = 0; start < resolution * resolution; ++start) {
      int size = 0;
      for (std::vector<ivec2> frontier{{start % resolution, start / resolution}}; !frontier.empty();) {
        const ivec2 at = glm::clamp(frontier.back(), 0, resolution - 1);
        frontier.pop_back();
        if (std::exchange(water.at(at.x, at.y).r, 0) == 0) continue;
        ++size;
        for (int step = 0; step < 9; ++step) frontier.push_back(at + ivec2(step % 3, step / 3) - 1);
      }
      pieces += size > 0 ? 1 : 0;
    }
    return pieces;
  };
  const int truth = piecesOfWater(1537);
  for (const int resolution : {513, 129}) EXPECT_LE(piecesOfWater(resolution), truth + 1) << resolution;
}

TEST(Heightmap, WithWhatIsBuiltEachHouseStandsOnItsPadBesideAPath) {
  const TemporaryFolder folder;
  const Village village = villagesNear(Land("oak"), 0, 0, 1).front();
  runAleph({"export", "heightmap", "-o", folder / "a.png", "--seed=oak", "--built",
            fmt::format("--at={},{}", village.x, village.z), "--extent=256", "--resolution=513",
            "--height-range=auto"});
  const Json scale = jsonIn(folder / "a.json"), placements = jsonIn(folder / "a-placements.json");
  const std::vector<uint16_t> levels = levelsIn(folder / "a.png");
  const Image splat = pictureIn(readFile(folder / "a-splat1.png", kAnySize));
  const std::set<std::string> houseKinds{"cottage",       "farmhouse",   "brick-house",
                                         "brick-cottage", "stone-house", "chalet"};
  const std::vector<std::string_view> kinds = generators();
  int houses = 0;
  for (const Json& entry : placements["placements"].array()) {
    ASSERT_THAT(kinds, testing::Contains(entry["kind"].text()));
    if (!houseKinds.contains(entry["kind"].text())) continue;
    ++houses;
    const Json::Array &position = entry["position"].array(), &range = scale["height_range"].array();
    const float turn = radians(static_cast<float>(entry["turn"].number()));
    const vec2 front(-std::sin(turn), std::cos(turn)), right(front.y, -front.x);
    EXPECT_NEAR(entry["axes"].array()[6].number(), front.x, 1e-3);
    int paths = 0;
    for (int index = 0; index < 25 * 25; ++index) {
      const vec2 own = vec2(index % 25 - 12, index / 25 - 4) / 2.0f;
      const ivec2 sample =
          (vec2(position[0].number(), position[2].number()) + right * own.x + front * own.y + 128.25f) * 2.0f;
      paths += splat.at(sample.x, sample.y).b > 100 ? 1 : 0;
      if (std::max(std::abs(own.x), std::abs(own.y)) > 2) continue;
      ASSERT_NEAR(std::lerp(range[0].number(), range[1].number(), levels[sample.y * 513 + sample.x] / 65535.0),
                  position[1].number(), 0.01);
    }
    EXPECT_GT(paths, 3);
  }
  EXPECT_EQ(houses, village.houses);
}

TEST(MeshExport, ItsTextureLiesWhereItsUvsSay) {
  const TemporaryFolder folder;
  const Land snowyEast([](double x, double) { return x > 0 ? 3000.0 : 30.0; });
  exportTexturedMesh(snowyEast, {.extent = 1000, .resolution = 2}, 16, folder / "a.glb");
  const Glb glb(folder / "a.glb");
  const Image texture = pictureIn(glb.view(static_cast<size_t>(glb.json["images"].array()[0]["bufferView"].number())));
  const std::vector<float> vertices = valuesIn<float>(glb.view(0));
  for (size_t first = 0; first < vertices.size(); first += 10) {
    const ivec2 texel = vec2(vertices[first + 8], vertices[first + 9]) * 15.0f;
    EXPECT_EQ(texture.at(texel.x, texel.y).b > 200, vertices[first + 1] == 3000);
    EXPECT_EQ(texel.y > 0, vertices[first + 2] > 0);
  }
}

TEST(MeshExport, AModelsFacesAreMergedAndEncloseItsVolume) {
  const TemporaryFolder folder;
  Voxels voxels{.palette = {{{255, 0, 0}}, {{0, 0, 255}}}};
  for (int index = 0; index < 5 * 2 * 3; ++index) voxels.list.push_back({index % 5 - 7, index / 5 % 2, index / 10});
  voxels.list.push_back({9, 9, 9, 1});
  exportModel(Model(voxels, 0.5f), folder / "a.glb");
  const Glb glb(folder / "a.glb");
  const std::vector<float> vertices = valuesIn<float>(glb.view(0));
  const std::vector<uint32_t> indices = valuesIn<uint32_t>(glb.view(1));
  ASSERT_EQ(indices.size(), 2 * 6 * 6);
  float volume = 0;
  const auto corner = [&](size_t index) {
    return vec3(vertices[5 * indices[index]], vertices[5 * indices[index] + 1], vertices[5 * indices[index] + 2]);
  };
  for (size_t first = 0; first < indices.size(); first += 3)
    volume += dot(corner(first), cross(corner(first + 1), corner(first + 2))) / 6;
  EXPECT_NEAR(volume, 31 * 0.125f, 1e-3);
}

TEST(MapExport, ShowsALakeWhereTheLandHasOne) {
  const TemporaryFolder folder;
  exportMap(Land([](double x, double z) { return std::hypot(x - 250, z + 250) / 20 - 8; }),
            {.extent = 1000, .resolution = 300}, folder / "a.png");
  const Image map = pictureIn(readFile(folder / "a.png", kAnySize));
  EXPECT_GT(map.at(225, 75).b, map.at(225, 75).r + 40);
  for (const ivec2 dry : {ivec2(75, 75), ivec2(280, 280)}) EXPECT_LT(map.at(dry.x, dry.y).b, map.at(dry.x, dry.y).r);
}

TEST(PlacesCommand, ListsVillagesNearestFirstWithLinksThatOpenThere) {
  const Json places =
      Json::parse(runAleph({"places", "--seed", "o&k", "--at", "5000,12,-300", "--count", "12", "--json"}).out);
  ASSERT_EQ(places.array().size(), 12);
  double last = 0;
  for (const Json& place : places.array()) {
    const double away = std::hypot(place["x"].number() - 5000, place["z"].number() + 300);
    EXPECT_GT(away, std::exchange(last, away));
    EXPECT_GT(place["houses"].number(), 0);
    EXPECT_THAT(place["link"].text(), testing::HasSubstr(fmt::format("seed=o%26k&camera=orbit&at={}",
                                                                     static_cast<int>(place["x"].number()))));
  }
  EXPECT_THAT(runAleph({"places", "--seed", "o&k", "--at", "5000,-300"}).out,
              testing::StartsWith(places.array()[0]["name"].text()));
  expectRefusal(runAleph({"places", "--count", "501"}), "500");
  expectRefusal(runAleph({"places", "--at", "1e16,0"}), "1e+15");
}

TEST(ValleyExport, IsSplitAtTheFormatsLimitAndStandsOnTheLand) {
  const TemporaryFolder folder;
  const Land slope([](double x, double) { return 40 + x / 8; });
  exportValley(slope, {.extent = 75, .resolution = 300}, folder / "area.vox");
  const Voxels voxels = readVox(readFile(folder / "area.vox", kAnySize));
  std::map<std::pair<int, int>, std::set<int>> columns;
  for (const Voxel& voxel : voxels.list) columns[{voxel.x, voxel.z}].insert(voxel.y);
  ASSERT_EQ(columns.size(), 300 * 300);
  for (const auto& [place, heights] : columns) ASSERT_TRUE(heights.contains((place.first + 804) / 8 - 101));
  EXPECT_GT(voxels.list.size(), 300 * 300 + 1000);
  EXPECT_GE(Json::parse(runAleph({"vox", "info", folder / "area.vox", "--json"}).out)["models"].number(), 4);
}

TEST(ExportCommand, AModelIsTheGeneratorsOwn) {
  const TemporaryFolder folder;
  runAleph({"export", "vox", "--model", "birch", "--seed", "x", "--vpm", "30", "-o", folder / "birch.vox"});
  EXPECT_TRUE(readFile(folder / "birch.vox", kAnySize) == writeVox(generate("birch", {"x", 30}).voxels()));
}

TEST(ExportCommand, ClearsTheDraftOfOneThatWasKilled) {
  const TemporaryFolder folder;
  for (const char* name : {".aleph-0123abcd.part", ".aleph-notes"}) writeFile(folder / name, "half");
  runAleph({"export", "mesh", "-o", folder / "a.glb", "--resolution", "2"});
  EXPECT_FALSE(std::filesystem::exists(folder / ".aleph-0123abcd.part"));
  EXPECT_TRUE(std::filesystem::exists(folder / ".aleph-notes"));
}

Outcome runUnder(const std::string& limit, const std::string& arguments, const TemporaryFolder& folder) {
  return Process({"sh", "-c", "cd \"$1\" && ulimit " + limit + " && exec \"$0\" " + arguments, alephProgram(),
                  folder.path()})
      .wait();
}

TEST(ExportCommand, AFullDiskIsAFailureThatLeavesTheOldFile) {
  const TemporaryFolder folder;
  writeFile(folder / "a.r16", "old");
  const Outcome outcome = runUnder("-f 8", "export heightmap -o a.r16 --resolution 200", folder);
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.error, testing::HasSubstr("free some space"));
  EXPECT_EQ(readFile(folder / "a.r16", kAnySize), "old");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
}

#if defined(__linux__) && !defined(__SANITIZE_ADDRESS__)  // ASan reserves more than any limit allows.
TEST(ExportCommand, TooLittleMemorySaysWhatToLower) {
  const TemporaryFolder folder;
  const Outcome outcome = runUnder("-d 20000", "export vox -o a.vox --extent 28 --resolution 2048", folder);
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.error, testing::HasSubstr("not enough memory; lower --resolution"));
  EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}
#endif

TEST(ExportCommand, RefusalsNameTheCauseAndLeaveNothing) {
  const TemporaryFolder folder;
  const std::vector<std::pair<std::vector<std::string>, std::string>> cases{
      {{"heightmap", "a.jpg"}, ".r16"},
      {{"heightmap", "a.png", "--resolution", "20000"}, "16385"},
      {{"heightmap", "a.png", "--height-range", "5,1"}, "lower height first"},
      {{"heightmap", "no/a.png"}, "a.png"},
      {{"mesh", "a.glb", "--at", "1e16,0"}, "1e+15"},
      {{"mesh", "a.glb", "--resolution", "5000"}, "4097"},
      {{"heightmap", "a.png", "--built", "--extent", "9000"}, "8192"},
      {{"mesh", "a.glb", "--model", "oak", "--extent", "5"}, "--model"},
      {{"mesh", "a.obj", "--model", "oak"}, ".glb"},
      {{"map", "a.jpg"}, ".png"},
      {{"vox", "a.vox", "--extent", "600"}, "512"},
      {{"vox", "a.vox", "--extent", "10", "--resolution", "2048"}, "20.47 to 512 m"},
      {{"vox", "a.vox", "--model", "elm"}, "oak"},
      {{"vox", "a.vox", "--vpm", "50"}, "--model"},
  };
  for (auto [arguments, cause] : cases) {
    arguments[1] = "--output=" + folder / arguments[1];
    arguments.insert(arguments.begin(), "export");
    expectRefusal(runAleph(arguments), cause);
  }
  EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

}  // namespace
}  // namespace aleph::test
