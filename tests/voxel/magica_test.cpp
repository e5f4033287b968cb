#include <gmock/gmock.h>

#include <sstream>

#include "core/error.h"
#include "core/files.h"
#include "core/hash.h"
#include "support/process.h"
#include "voxel/magica/scene.h"
#include "voxel/model_file.h"
#include "voxel/single_ray.h"
#include "voxel/vox_bytes.h"

namespace aleph::voxel::magica {
namespace {

using namespace aleph::test;
using testing::ElementsAre;
using testing::HasSubstr;

std::string refusalOf(const std::string& bytes) {
  try {
    read(bytes, "some.vox");
    return "";
  } catch (const InputError& error) {
    return error.what();
  }
}

Summary summaryOf(const std::string& chunks) { return summarize(read(voxFile(chunks), "some.vox")); }

const std::string kDot = voxModel({1, 1, 1}, {{0, 0, 0, 1}});
const std::string kBar = voxModel({3, 1, 1}, {{0, 0, 0, 1}, {1, 0, 0, 2}, {2, 0, 0, 3}});

TEST(Magica, AFileWithoutColoursHasTheDefaultOnes) {
  const Palette palette = read(voxFile(kDot), "").palette;
  using Colour = std::array<uint8_t, 3>;
  EXPECT_EQ(palette[1].colour, (Colour{0xff, 0xff, 0xff}));
  EXPECT_EQ(palette[2].colour, (Colour{0xff, 0xff, 0xcc}));
  EXPECT_EQ(palette[216].colour, (Colour{0xee, 0, 0}));
  EXPECT_EQ(palette[255].colour, (Colour{0x11, 0x11, 0x11}));
}

TEST(Magica, ColoursCountFromOneAndMayFollowUnknownChunks) {
  const std::string colours = voxChunk("RGBA", "\x10\x20\x30\xff" + std::string(1020, '\0'));
  EXPECT_EQ(summaryOf(kDot + voxChunk("NOPE", "abc") + voxChunk("IMAP", std::string(256, 7)) + colours).rgbSum,
            0x102030);
}

TEST(Magica, OldAnimationsShowTheirFirstFrame) {
  const Summary summary = summaryOf(voxChunk("PACK", voxInts({2})) + kBar + kDot);
  EXPECT_EQ(summary.models, 2);
  EXPECT_EQ(summary.storedVoxels, 4);
  EXPECT_EQ(summary.placedVoxels, 3);
}

TEST(Magica, EveryRotationPutsVoxelsWhereTheFormatSays) {
  const ivec3 size(3, 4, 5), voxel(2, 0, 1), offset(10, -20, 30);
  for (int bits = 0; bits < 128; ++bits) {
    const ivec3 columns(bits & 3, bits >> 2 & 3, 3 - (bits & 3) - (bits >> 2 & 3));
    if (columns.x == columns.y || columns.x == 3 || columns.y == 3) continue;
    const vec3 centred = vec3(voxel) + 0.5f - vec3(size / 2);
    ivec3 wanted = offset;
    for (int row = 0; row < 3; ++row) {
      wanted[row] += static_cast<int>(std::floor(centred[columns[row]] * ((bits >> (4 + row) & 1) != 0 ? -1 : 1)));
    }
    const std::string root = voxTransform(0, 1, {{"_r", std::to_string(bits)}, {"_t", "10 -20 30"}});
    EXPECT_EQ(summaryOf(voxModel(size, {{2, 0, 1, 1}}) + root + voxShape(1, 0)).low, wanted) << bits;
  }
}

TEST(Magica, HiddenNodesAndLayersHideAllBelowThem) {
  const std::string shared = kDot + voxTransform(0, 1) + voxGroup(1, {2, 3, 4, 5}) + voxGroup(6, {7, 7}) +
                             voxTransform(7, 8) + voxShape(8, 0) + voxTransform(2, 6) + voxTransform(3, 8);
  const std::string hidden = voxTransform(4, 6, {}, {{"_hidden", "1"}}) + voxTransform(5, 6, {}, {}, 3);
  EXPECT_EQ(summaryOf(shared + hidden).placedVoxels, 5);
  const std::string layer = voxChunk("LAYR", voxInts({3}) + voxDictionary({{"_hidden", "1"}}) + voxInts({-1}));
  EXPECT_EQ(summaryOf(shared + hidden + layer).placedVoxels, 3);
}

TEST(Magica, BothKindsOfMaterialChunkAreRead) {
  constexpr int kHalf = 0x3f000000;  // As a float.
  const Palette palette =
      read(voxFile(kBar + voxMaterial(1, {{"_type", "_metal"}, {"_metal", "0.5"}, {"_rough", "0.5"}}) +
                   voxChunk("MATT", voxInts({2, 1, kHalf, 2, kHalf})) +
                   voxMaterial(3, {{"_type", "_glass"}, {"_trans", "1"}, {"_emit", "1"}}) +
                   voxMaterial(4, {{"_type", "_emit"}, {"_emit", "1"}, {"_flux", "4"}})),
           "")
          .palette;
  for (const int index : {1, 2}) {
    EXPECT_EQ(palette[index].metal, 128);
    EXPECT_EQ(palette[index].roughness, 128);
  }
  EXPECT_EQ(palette[3].substance, Substance::Glass);
  EXPECT_EQ(palette[3].emission, 0);
  EXPECT_EQ(palette[4].emission, 255);
}

TEST(Magica, ZBecomesUpWithoutMirroringTheScene) {
  const File file = read(voxFile(voxModel({2, 2, 2}, {{1, 0, 0, 1}, {0, 1, 0, 2}, {0, 0, 1, 3}})), "");
  const Scene scene(framesOf(file, 1, 1, [] { return true; }).front());
  const auto under = [&](float x, float z) { return traceRay(scene, {{x, 5, z}, {0, -1, 0}}).value(); };
  EXPECT_EQ(under(0.5f, 0.5f).material, 1);
  EXPECT_EQ(under(-0.5f, -0.5f).material, 2);
  EXPECT_EQ(under(-0.5f, 0.5f).distance, 3);
}

TEST(Magica, KeyFramesGlideAndOldPacksFlip) {
  const std::string keys =
      voxDictionary({{"_f", "0"}, {"_t", "0 0 0"}}) + voxDictionary({{"_f", "4"}, {"_t", "8 0 0"}});
  const File keyed = read(voxFile(kDot + voxChunk("nTRN", voxInts({0, 0, 1, -1, 0, 2}) + keys) + voxShape(1, 0)), "");
  ASSERT_EQ(keyed.frames, 5);
  for (int frame = 0; frame < 5; ++frame) EXPECT_EQ(placedIn(keyed, frame).at(0).transform.offset.x, 2 * frame);
  const File packed = read(voxFile(voxChunk("PACK", voxInts({2})) + kDot + kBar), "");
  ASSERT_EQ(packed.frames, 2);
  EXPECT_THAT(placedIn(packed, 1), ElementsAre(testing::Field(&PlacedShape::shape, 1)));
}

TEST(Magica, SaysWhyVoxelsAreNotShown) {
  const auto warningsOf = [](const std::string& chunks) { return read(voxFile(chunks), "").warnings; };
  EXPECT_THAT(warningsOf(kBar), testing::IsEmpty());
  EXPECT_THAT(warningsOf(voxModel({2, 1, 1}, {{0, 0, 0, 0}, {1, 0, 0, 0}, {2, 0, 0, 1}})),
              ElementsAre(HasSubstr("2 voxels of colour index 0"), HasSubstr("1 voxel beyond the size")));
  EXPECT_THAT(warningsOf(voxModel({1, 1, 1}, {})), ElementsAre(HasSubstr("empty")));
  EXPECT_THAT(warningsOf(kDot + voxTransform(0, 1, {}, {{"_hidden", "1"}}) + voxShape(1, 0)),
              ElementsAre(HasSubstr("hidden")));
}

/// Model 0, 10,000 times in one place.
std::string pileOf(const std::string& model) {
  return voxFile(model + voxTransform(0, 1) + voxGroup(1, std::vector(100, 2)) + voxGroup(2, std::vector(100, 3)) +
                 voxShape(3, 0));
}

TEST(Magica, APileBecomesOneModelOrIsRefused) {
  const std::string corners = voxModel({256, 256, 256}, {{0, 0, 0, 1}, {255, 255, 255, 1}});
  EXPECT_EQ(ModelFile::readToShow(pileOf(corners), "").instances(1).size(), 1);
  std::vector<Voxel> many(7000, {0, 0, 0, 1});
  many.push_back({15, 15, 15, 1});
  EXPECT_THAT([&] { ModelFile::readToShow(pileOf(voxModel({16, 16, 16}, many)), ""); },
              testing::ThrowsMessage<InputError>(HasSubstr("overlap 10000 deep, and the limit is 256")));
}

TEST(Magica, AMergedPileLooksAsItsInstancesDo) {
  Random random(7);
  const auto below = [&](uint32_t count) { return static_cast<uint8_t>(random.below(count)); };
  std::vector<Voxel> voxels(6);
  for (Voxel& voxel : voxels) voxel = {below(15), below(16), below(13), 1};
  std::string chunks = voxModel({15, 16, 13}, voxels) + voxShape(1, 0);
  std::vector<int32_t> children;
  for (int node = 2; node < 100; ++node) {
    const std::string offset = fmt::format("{} {} {}", 50 + below(3), below(3) - 20, +below(3));
    chunks += voxTransform(node, 1, {{"_r", std::to_string(16 * below(8) + (node % 2 == 0 ? 4 : 9))}, {"_t", offset}});
    children.push_back(node);
  }
  File file = read(voxFile(chunks + voxGroup(0, children)), "");
  const std::vector<Instance> merged = framesOf(file, 1, 1, [] { return true; }).front();
  ASSERT_EQ(merged.size(), 1);
  // Two far voxels spread the scene about the same middle, and so keep its instances apart.
  const Summary box = summarize(file);
  file.shapes.push_back({{1, 1, 1}, {{0, 0, 0, 1}}});
  file.placed.push_back({1, {.offset = box.low - ivec3(900, 900, 0)}});
  file.placed.push_back({1, {.offset = box.high + ivec3(899, 899, -1)}});
  const std::vector<Instance> apart = framesOf(file, 1, 1, [] { return true; }).front();
  ASSERT_EQ(apart.size(), 100);

  const Scene one(merged), many(apart);
  int hits = 0;
  for (int cell = 0; cell < 400; ++cell) {
    const Ray ray{vec3(ivec3(cell % 20 - 10, 40, cell / 20 - 10)) + 0.5f, {0, -1, 0}};
    const std::optional<SeenVoxel> hit = traceRay(one, ray);
    hits += hit ? 1 : 0;
    ASSERT_NEAR(hit.value_or(SeenVoxel{}).distance, traceRay(many, ray).value_or(SeenVoxel{}).distance, 1e-3) << cell;
  }
  EXPECT_GT(hits, 50);
}

TEST(Magica, RefusalsNameTheCause) {
  EXPECT_THAT(refusalOf(""), HasSubstr("empty"));
  EXPECT_THAT(refusalOf("\x89PNG and so on"), HasSubstr("not a MagicaVoxel file"));
  EXPECT_THAT(refusalOf(voxInts({2, 2, 2}) + std::string(8 + 768, 1)), HasSubstr("Slab6"));
  EXPECT_THAT(refusalOf(voxFile(voxChunk("TDCZ", "x"))), HasSubstr("Teardown"));
  EXPECT_THAT(refusalOf(voxFile(voxModel({9000, 1, 1}, {}))), HasSubstr("limit is 2048"));
  EXPECT_THAT(refusalOf(voxFile(kDot + voxTransform(0, 1) + voxGroup(1, {0}))), HasSubstr("cycle"));
  EXPECT_THAT(refusalOf(voxFile(kDot + voxTransform(0, 1) + voxShape(1, 5))), HasSubstr("not in the file"));
  std::string doubling = kDot + voxShape(60, 0);
  for (int node = 0; node < 60; ++node) doubling += voxGroup(node, {node + 1, node + 1});
  EXPECT_THAT(refusalOf(voxFile(doubling)), HasSubstr("more than 1000000 instances"));
}

TEST(Magica, AFileIsRefusedWhereverItIsCutAndSurvivesAnyDamage) {
  const std::string whole = voxFile(kBar + voxTransform(0, 1, {{"_r", "17"}, {"_t", "1 2 3"}}) + voxGroup(1, {2}) +
                                    voxShape(2, 0) + voxMaterial(1, {{"_type", "_glass"}}));
  for (size_t length = 1; length < whole.size(); ++length) {
    ASSERT_THAT(refusalOf(whole.substr(0, length)), HasSubstr("cut off")) << length;
  }
  Random random(5);
  int refused = 0;
  for (int round = 0; round < 3000; ++round) {
    std::string damaged = whole;
    const uint32_t place = random.below(whole.size());
    damaged[place] = static_cast<char>(random.next());
    refused += refusalOf(damaged).empty() ? 0 : 1;
  }
  EXPECT_GT(refused, 1000);
}

TEST(VoxCommand, PrintsOneObjectOrOneLineOfError) {
  EXPECT_EQ(runAleph({"vox", "info", "-", "--json"}, voxFile(kDot)).out,
            R"({"models":1,"stored_voxels":1,"placed_voxels":1,"bbox_size":[1,1,1],"rgb_sum":16777215})"
            "\n");
  expectRefusal(runAleph({"vox", "info", "-"}, "VOX "), "cut off");
}

TEST(VoxCommand, RealFilesGiveWhatAnotherReaderFinds) {
  const char* corpus = std::getenv("ALEPH_VOX_CORPUS");
  if (corpus == nullptr) GTEST_SKIP() << "ALEPH_VOX_CORPUS names no folder of .vox files with an expected.tsv";
  std::istringstream table(readFile(std::string(corpus) + "/expected.tsv", 1 << 20));
  std::string line;
  std::getline(table, line);
  int files = 0;
  for (; std::getline(table, line); ++files) {
    std::string name, models, stored, placed, size, unique, sum;
    std::istringstream(line) >> name >> models >> stored >> placed >> size >> unique >> sum;
    std::ranges::replace(size, 'x', ',');
    EXPECT_EQ(runAleph({"vox", "info", std::string(corpus) + "/" + name, "--json"}).out,
              fmt::format(R"({{"models":{},"stored_voxels":{},"placed_voxels":{},"bbox_size":[{}],"rgb_sum":{}}})"
                          "\n",
                          models, stored, placed, size, sum));
  }
  EXPECT_GT(files, 0);
}

}  // namespace
}  // namespace aleph::voxel::magica
