#include <png.h>

#include <filesystem>
#include <glm/ext/vector_uint3_sized.hpp>

#include "core/files.h"
#include "support/process.h"
#include "valley_visitor.h"
#include "voxel/vox_bytes.h"

namespace aleph::test::valley {
namespace {

Outcome renderValley(const std::string& picture, std::vector<std::string> options) {
  options.insert(options.begin(), {"render", "valley", "--profile=phone", "--size=160x90", "--frames=2", "--cache-dir",
                                   ALEPH_TEST_CACHE, "-o", picture});
  return runAleph(options);
}

/// The edges of what is magenta in a PNG file, as left, top, right and bottom. Nothing else in the valley is.
vec4 magentaBoundsIn(const std::string& path) {
  png_image png{.version = PNG_IMAGE_VERSION};
  EXPECT_TRUE(png_image_begin_read_from_file(&png, path.c_str())) << png.message;
  png.format = PNG_FORMAT_RGBA;
  Image picture(ivec2(png.width, png.height));
  png_image_finish_read(&png, nullptr, picture.pixels.data(), 0, nullptr);
  vec2 low(INFINITY), high(-INFINITY);
  for (int index = 0; const Rgba pixel : picture.pixels) {
    const vec2 corner(index % picture.size.x, index / picture.size.x);
    ++index;
    if (std::min(pixel.r, pixel.b) < pixel.g + 60) continue;
    low = glm::min(low, corner);
    high = glm::max(high, corner + 1.0f);
  }
  return {low, high};
}

TEST(Valley, PlaceStandsAFileOnTheGreenOrWhereItIsToldAtItsSize) {
  const TemporaryFolder folder;
  const std::string magenta = voxChunk("RGBA", "\xd0\x10\xd0\xff" + std::string(1020, '\0'));
  std::vector<voxel::magica::Voxel> cube;
  for (int index = 0; index < 8; ++index) {
    const glm::u8vec3 cell(index & 1, index >> 1 & 1, index >> 2);
    cube.push_back({cell.x, cell.y, cell.z, 1});
  }
  writeFile(folder / "cube.vox", voxFile(voxModel(ivec3(2), cube) + magenta));
  const auto village = layout().riverVillageNearest({});
  const vec2 green = village->centre - land::Point{};
  constexpr float kEyeHeight = 14;
  for (const auto& [side, east] : {std::pair{6.0f, 0.0f}, {3.0f, 1.0f}}) {
    std::vector<std::string> options{"--camera=fly", "--look=0,-90",
                                     fmt::format("--at={},{},{}", green.x, village->height + kEyeHeight, green.y),
                                     "--place=" + folder / "cube.vox", fmt::format("--place-size={}", side)};
    if (east > 0) options.push_back(fmt::format("--place-at={},{}", green.x + east, green.y));
    ASSERT_EQ(renderValley(folder / "out.png", options).status, 0);
    // From straight above only its top shows, as a pinhole camera of 55 degrees projects it.
    const float pixelsAMetre = kSize.y / (2 * std::tan(radians(27.5f)) * (kEyeHeight - side));
    const vec2 middle = vec2(kSize) / 2.0f + vec2(east * pixelsAMetre, 0);
    const vec4 wanted(middle - side / 2 * pixelsAMetre, middle + side / 2 * pixelsAMetre);
    const vec4 found = magentaBoundsIn(folder / "out.png");
    for (int edge = 0; edge < 4; ++edge) EXPECT_NEAR(found[edge], wanted[edge], 1.5) << side << " m, edge " << edge;
  }
  EXPECT_THAT(renderValley(folder / "a.png", {"--place", folder / "out.png"}).error, HasSubstr("out.png"));
  EXPECT_THAT(renderValley(folder / "a.png", {"--place", folder / "cube.vox", "--place-at", "here"}).error,
              HasSubstr("place-at cannot be"));
}

TEST(Valley, RendersTheSamePictureWithoutAnyVulkanDriver) {
  const TemporaryFolder folder;
  ASSERT_EQ(renderValley(folder / "with.png", {"--tracer=cpu"}).status, 0);
  const Outcome outcome = Process({"env", "VK_DRIVER_FILES=/none", "VK_ICD_FILENAMES=/none", alephProgram(), "render",
                                   "valley", "--profile=phone", "--size=160x90", "--frames=2", "--cache-dir",
                                   ALEPH_TEST_CACHE, "-o", folder / "without.png"})
                              .wait();
  ASSERT_EQ(outcome.status, 0) << outcome.error;
  EXPECT_THAT(outcome.error, HasSubstr("on the CPU"));
  EXPECT_TRUE(readFile(folder / "with.png", 1 << 20) == readFile(folder / "without.png", 1 << 20));
}

TEST(Valley, EveryFrameCanBeSavedAndTheLastIsThePicture) {
  const TemporaryFolder folder;
  ASSERT_EQ(renderValley(folder / "out.png", {"--every-frame", "--move=3,0,0"}).status, 0);
  const auto bytesOf = [&](const char* name) { return readFile(folder / name, 1 << 20); };
  EXPECT_TRUE(bytesOf("out-00002.png") == bytesOf("out.png"));
  EXPECT_TRUE(bytesOf("out-00001.png") != bytesOf("out.png"));
  EXPECT_FALSE(std::filesystem::exists(folder / "out-00003.png"));
}

}  // namespace
}  // namespace aleph::test::valley
