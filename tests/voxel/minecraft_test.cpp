#include <fmt/format.h>
#include <gmock/gmock.h>

#include <set>

#include "core/error.h"
#include "core/hash.h"
#include "support/nbt_bytes.h"
#include "voxel/model_file.h"
#include "voxel/single_ray.h"

namespace aleph::voxel {
namespace {

namespace nbt = test::nbt;
using testing::HasSubstr;

ModelFile rowOf(const std::vector<std::string>& blocks) {
  return ModelFile::read(nbt::Blocks{{blocks.size(), 1, 1}, blocks, [](ivec3 cell) { return cell.x; }}.sponge(), "row");
}

/// The voxels of a row of blocks, at 16 a block.
class Carving {
 public:
  explicit Carving(const std::vector<std::string>& blocks)
      : palette_(rowOf(blocks).list(
            16, 1 << 20, [&](ivec3 cell, MaterialIndex material) { voxels_[{cell.x, cell.y, cell.z}] = material; })) {}

  bool has(int x, int y, int z) const { return voxels_.contains({x, y, z}); }
  size_t count() const { return voxels_.size(); }
  bool shows(const auto& isSo) const {
    return std::ranges::any_of(voxels_, [&](const auto& voxel) { return isSo(palette_[voxel.second]); });
  }

 private:
  std::map<std::array<int, 3>, MaterialIndex> voxels_;
  Palette palette_;
};

auto isRefusedFor(const std::string& cause) { return testing::ThrowsMessage<InputError>(HasSubstr(cause)); }

TEST(Minecraft, EveryFormatGivesBackTheBlocksThatWereWritten) {
  Random random(5);
  for (const uint32_t kinds : {2, 5, 37, 1100}) {
    nbt::Blocks blocks{ivec3(random.below(20), random.below(20), random.below(20)) + 3, {"minecraft:air"}};
    while (blocks.palette.size() < kinds) blocks.palette.push_back(fmt::format("mod:block{}", blocks.palette.size()));
    blocks.at = [kinds](ivec3 cell) { return mix64(cell.x + 64 * cell.y + 4096 * cell.z) % kinds; };
    for (const std::string& bytes :
         {blocks.sponge(1), blocks.sponge(2), blocks.sponge(3), blocks.litematic(), blocks.structure()}) {
      const ModelFile file = ModelFile::read(nbt::gzipped(bytes), "misnamed.vox");
      const minecraft::Build& build = *file.build();
      uint64_t count = 0;
      std::set<uint32_t> used;
      blocks.forEach([&](ivec3 cell, uint32_t index) {
        ASSERT_EQ(build.states[build.at(cell)].name(), minecraft::Block(blocks.palette[index]).name()) << build.format;
        if (index != 0) ++count, used.insert(index);
      });
      EXPECT_EQ(build.size, blocks.size);
      EXPECT_EQ(build.blockCount, count);
      EXPECT_EQ(build.kindCount, used.size());
    }
  }
}

TEST(Minecraft, OldNumbersBecomeNames) {
  const ModelFile file = ModelFile::read(nbt::file({{"Width", nbt::int16(3)},
                                                    {"Height", nbt::int16(1)},
                                                    {"Length", nbt::int16(1)},
                                                    {"Blocks", nbt::bytes({5, 35, 53})},
                                                    {"Data", nbt::bytes({2, 14, 0})}}),
                                         "old");
  for (int x = 0; const char* name : {"birch_planks", "red_wool", "oak_stairs"})
    EXPECT_EQ(file.build()->states[file.build()->at({x++, 0, 0})].name(), name);
}

TEST(Minecraft, BlocksHaveTheirShapeAndFacing) {
  const Carving east({"oak_stairs[facing=east,half=bottom,shape=straight]"}),
      north({"oak_stairs[facing=north,half=top,shape=straight]"});
  EXPECT_TRUE(east.has(14, 14, 8) && !east.has(2, 14, 8) && east.has(2, 0, 8));
  EXPECT_TRUE(north.has(8, 0, 2) && !north.has(8, 0, 14) && north.has(8, 15, 14));
  const Carving slab({"stone_slab[type=top]"});
  EXPECT_TRUE(slab.has(8, 15, 8) && !slab.has(8, 7, 8));
  const Carving fence({"oak_fence[east=true,west=false,north=false,south=false]"});
  EXPECT_TRUE(fence.has(15, 13, 8) && !fence.has(0, 13, 8));
  const Carving door({"oak_door[facing=south,half=lower,open=false]"});
  EXPECT_TRUE(door.has(1, 1, 0) && !door.has(1, 1, 15));
  for (const char* slight :
       {"torch", "lantern", "red_carpet", "poppy", "glass_pane", "oak_trapdoor", "cobblestone_wall"})
    EXPECT_THAT(Carving({slight}).count(), testing::AllOf(testing::Gt(8), testing::Lt(1100))) << slight;
}

TEST(Minecraft, GlassIsClearWaterIsWaterAndLampsGlow) {
  EXPECT_TRUE(Carving({"glass"}).shows(
      [](const Material& it) { return it.substance == Substance::Glass && it.clearness > 200; }));
  EXPECT_TRUE(
      Carving({"water"}).shows([](const Material& it) { return it.stuff == Stuff::Water && it.isSeeThrough(); }));
  const auto glows = [](const Material& it) { return it.emission > 0; };
  for (const char* lamp : {"torch", "lantern", "glowstone", "redstone_lamp[lit=true]"})
    EXPECT_TRUE(Carving({lamp}).shows(glows)) << lamp;
  EXPECT_FALSE(Carving({"redstone_lamp[lit=false]"}).shows(glows));
}

TEST(Minecraft, AStrangeBlockIsGuessedFromItsNameAndListedOnce) {
  const std::vector<std::string> blocks{"mod:red_marble_slab[type=top]", "mod:red_marble_slab[type=bottom]", "stone"};
  EXPECT_THAT(rowOf(blocks).warnings(), testing::ElementsAre("guessed the look of \"mod:red_marble_slab\""));
  const Carving slab({blocks[0]});
  EXPECT_TRUE(slab.has(8, 15, 8) && !slab.has(8, 0, 8));
  EXPECT_TRUE(slab.shows([](const Material& it) { return it.colour[0] > 2 * it.colour[2]; }));
}

TEST(Minecraft, RaysMeetTheTopOfEachColumn) {
  const auto heightAt = [](int x, int z) { return 1 + static_cast<int>(mix64(x + 1000 * z) % 9); };
  const nbt::Blocks hills{{300, 9, 20}, {"air", "white_concrete", "stone_slab"}, [&](ivec3 cell) {
                            const int depth = heightAt(cell.x, cell.z) - cell.y;
                            return depth > 1 ? 1 : (depth == 1 ? 2 : 0);
                          }};
  const Scene scene(ModelFile::read(hills.sponge(), "hills").instances(1));
  for (int x = 0; x < 300; ++x) {
    const vec3 above = vec3(x - 150, 20, x % 20 - 10) + vec3(0.4f, 0, 0.6f);
    EXPECT_NEAR(traceRay(scene, {above, {0, -1, 0}}).value().distance, 20.5 - heightAt(x, x % 20), 0.07) << x;
  }
}

TEST(Minecraft, DamageAndBombsAreRefusedWithTheirCause) {
  const nbt::Blocks cube{ivec3(9), {"stone"}, [](ivec3) { return 0; }};
  const std::string plain = cube.sponge(), packed = nbt::gzipped(plain);
  for (const std::string& whole : {plain, packed}) {
    for (size_t size = 0; size + 1 < whole.size(); size += 7)
      EXPECT_THAT([&] { ModelFile::read(whole.substr(0, size), "cut.schem"); }, isRefusedFor("cut.schem")) << size;
  }
  std::string bomb = packed + std::string(4 << 20, '\0');
  bomb.back() = '\x7f';
  EXPECT_THAT([&] { ModelFile::read(bomb, "a"); }, isRefusedFor("more than the limit"));
  const std::string boast = nbt::file({{"Width", nbt::int16(-1)},
                                       {"Height", nbt::int16(-1)},
                                       {"Length", nbt::int16(-1)},
                                       {"Palette", nbt::compound({})},
                                       {"BlockData", nbt::bytes("a")}});
  EXPECT_THAT([&] { ModelFile::read(boast, "a"); }, isRefusedFor("fewer blocks than its size"));
  EXPECT_THAT([&] { ModelFile::read(nbt::file({{"Data", nbt::int32(1)}}), "level.dat"); },
              isRefusedFor("holds no build"));
}

}  // namespace
}  // namespace aleph::voxel
