#include "voxel/minecraft/shapes.h"

#include <utility>

#include "core/hash.h"

namespace aleph::voxel::minecraft {
namespace {

constexpr Paint kOak{Pattern::Mottled, 0x84663c, Stuff::Wood};
constexpr Paint kIron{Pattern::Smooth, 0x34363c, Stuff::Metal};
constexpr Paint kStalk{Pattern::Mottled, 0x4c8430, Stuff::Leaves};
constexpr Paint kFlame{Pattern::Smooth, 0xffb860, Stuff::Plain, 0, 200};
constexpr Paint kLinen{Pattern::Smooth, 0xe4e0d8, Stuff::Plain};

/// Draws a block as if it faced north, and turns each part the way that it does face.
class Joiner {
 public:
  explicit Joiner(const Block& block) : block_(block) {}

  Shape finish() && {
    if (!drawBuilding() && !drawFurniture()) {
      shape_.isPassable = true;
      if (!drawOpening() && !drawLight() && !drawFitting() && !drawPlant()) drawCube();
    }
    drawWater();
    return std::move(shape_);
  }

 private:
  void box(ivec3 low, ivec3 high, const Paint& paint) {
    for (int turn = 0; turn < turns_ % 4; ++turn)
      low = {16 - low.z, low.y, low.x}, high = {16 - high.z, high.y, high.x};
    if (isUpsideDown_) low.y = 16 - low.y, high.y = 16 - high.y;
    shape_.parts.push_back({glm::min(low, high), glm::max(low, high), paint});
  }
  void box(ivec3 low, ivec3 high) { box(low, high, paint_); }
  void post(int half, int bottom, int top, const Paint& paint) {
    box({8 - half, bottom, 8 - half}, {8 + half, top, 8 + half}, paint);
  }
  void post(int half, int bottom, int top) { post(half, bottom, top, paint_); }

  /// `draw` does the north side, for each one whose property is set.
  void onSides(const std::string& prefix, const auto& draw) {
    for (turns_ = 0; turns_ < 4; ++turns_) {
      const std::string_view value = block_[prefix + std::string(kSides[turns_])];
      if (!value.empty() && value != "false" && value != "none") draw(value);
    }
  }

  bool is(std::string_view endings) const { return block_.endsWith(endings); }

  void drawCube() {
    shape_.isPassable = false;
    if (!block_.is("barrier light structure_void moving_piston water bubble_column")) post(8, 0, 16);
  }

  void drawStairs() {
    const std::string_view corner = block_["shape"];
    const int left = corner.ends_with("right") ? 8 : 0;
    post(8, 0, 8);
    corner.starts_with("outer") ? box({left, 8, 0}, {left + 8, 16, 8}) : box({0, 8, 0}, {16, 16, 8});
    if (corner.starts_with("inner")) box({left, 8, 8}, {left + 8, 16, 16});
  }

  bool drawBuilding() {
    if (is("stairs")) {
      drawStairs();
    } else if (is("slab")) {
      post(8, block_["type"] == "top" ? 8 : 0, block_["type"] == "top" || block_["type"] == "double" ? 16 : 8);
    } else if (is("fence")) {
      post(2, 0, 16);
      onSides("", [&](auto) { box({7, 6, 0}, {9, 9, 6}), box({7, 12, 0}, {9, 15, 6}); });
    } else if (is("wall")) {
      if (block_["up"] != "false") post(4, 0, 16);
      onSides("", [&](std::string_view joint) { box({5, 0, 0}, {11, joint == "tall" ? 16 : 14, 8}); });
    } else if (is("pane")) {
      post(1, 0, 16);
      onSides("", [&](auto) { box({7, 0, 0}, {9, 16, 7}); });
    } else if (is("bars")) {
      post(1, 0, 16);
      onSides("", [&](auto) { box({7, 0, 2}, {9, 16, 3}), box({7, 2, 0}, {9, 3, 7}), box({7, 13, 0}, {9, 14, 7}); });
    } else if (is("carpet") || block_.is("snow")) {
      post(8, 0, is("carpet") ? 1 : 2 * block_.number("layers", 1, 8));
    } else {
      return false;
    }
    return true;
  }

  bool drawFurniture() {
    if (is("bed")) {
      const bool isHead = block_["part"] == "head";
      post(8, 3, 5, kOak), post(8, 5, 9);
      for (const int x : {0, 13}) box({x, 0, isHead ? 0 : 13}, {x + 3, 3, isHead ? 3 : 16}, kOak);
      if (isHead) box({0, 5, 0}, {16, 9, 8}, kLinen), box({2, 9, 1}, {14, 10, 6}, kLinen);
    } else if (is("chest")) {
      post(7, 0, 14), post(7, 9, 10, kIron), box({7, 7, 0}, {9, 11, 1}, kIron);
    } else if (is("cauldron composter hopper")) {
      post(is("hopper") ? 4 : 8, 0, 10);
      for (turns_ = 0; turns_ < 4; ++turns_) box({0, 10, 0}, {16, 16, 2});
    } else if (is("anvil lectern grindstone brewing_stand")) {
      post(6, 0, 3), post(2, 3, 10), box({3, 10, 0}, {13, 15, 16});
    } else if (is("enchanting_table stonecutter daylight_detector cake")) {
      post(8, 0, is("table") ? 12 : 7);
    } else {
      return false;
    }
    return true;
  }

  bool drawOpening() {
    if (is("door")) {
      const bool isRight = block_["hinge"] == "right", isUpper = block_["half"] == "upper";
      if (block_.isOn("open")) turns_ += isRight ? 3 : 1;
      for (const int x : {0, 7, 14}) box({x, 0, 13}, {x + 2, 16, 16});
      for (const int y : {0, 14}) box({0, y, 13}, {16, y + 2, 16});
      box({2, 2, 14}, {14, isUpper ? 7 : 14, 15});
      const int handle = isRight != block_.isOn("open") ? 1 : 13;
      if (isUpper) box({handle, 0, 12}, {handle + 2, 2, 16}, kIron);
    } else if (is("trapdoor")) {
      block_.isOn("open") ? box({0, 0, 13}, {16, 16, 16}) : post(8, 0, 3);
    } else if (is("gate")) {
      for (const int x : {0, 14}) box({x, 5, 7}, {x + 2, 16, 9});
      for (const int y : {6, 12}) {
        if (!block_.isOn("open")) box({2, y, 7}, {14, y + 3, 9}), box({6, 9, 7}, {10, 12, 9});
        if (block_.isOn("open")) box({0, y, 1}, {2, y + 3, 7}), box({14, y, 1}, {16, y + 3, 7});
      }
    } else {
      return false;
    }
    return true;
  }

  bool drawLight() {
    if (is("torch") && block_["facing"].empty()) {
      post(1, 0, 8, kOak), post(2, 8, 11), post(1, 11, 13);
    } else if (is("torch")) {
      for (int step = 0; step < 4; ++step) box({7, 3 + 2 * step, 14 - step}, {9, 5 + 2 * step, 16 - step}, kOak);
      box({6, 11, 9}, {10, 14, 13}), box({7, 14, 10}, {9, 16, 12});
    } else if (is("lantern") && !is("sea_lantern jack_o_lantern")) {
      const int foot = block_.isOn("hanging") ? 2 : 0;
      post(3, foot, foot + 1, kIron), post(2, foot + 1, foot + 6), post(3, foot + 6, foot + 7, kIron);
      post(2, foot + 7, foot + 9, kIron), post(1, foot + 9, foot > 0 ? 16 : 11, kIron);
    } else if (is("fire campfire")) {
      for (const int at : {1, 11}) box({at, 0, 0}, {at + 4, 3, 16}, kOak), box({0, 2, at}, {16, 5, at + 4}, kOak);
      for (int half = 3; half > 0 && block_["lit"] != "false"; --half) post(half, 0, 16 - 3 * half);
    } else if (is("candle")) {
      post(1, 0, 6);
      if (block_.isOn("lit")) post(1, 6, 8, kFlame);
    } else {
      return false;
    }
    return true;
  }

  bool drawFitting() {
    const bool isOnWall =
        block_.has("wall") || (is("button lever hook") && block_["face"] != "floor" && !isUpsideDown_);
    if (is("ladder")) {
      for (const int x : {2, 12}) box({x, 0, 14}, {x + 2, 16, 16});
      for (int y = 1; y < 16; y += 4) box({1, y, 13}, {15, y + 2, 15});
    } else if (is("sign banner")) {
      if (!isOnWall) turns_ = (block_.number("rotation", 0, 15) + 10) / 4, post(1, 0, 16, kOak);
      box({0,
           is("banner") ? 0
           : isOnWall   ? 4
                        : 8,
           isOnWall ? 14 : 6},
          {16, isOnWall && is("sign") ? 12 : 16, isOnWall ? 16 : 8});
    } else if (is("button lever hook")) {
      isOnWall ? box({5, 6, 14}, {11, 10, 16}) : box({5, 0, 6}, {11, 2, 10});
    } else if (is("head skull") && !block_.has("piston")) {
      isOnWall ? box({4, 4, 8}, {12, 12, 16}) : post(4, 0, 8);
    } else if (is("rail")) {
      turns_ = block_["shape"].ends_with("east_west") ? 1 : 0;
      for (int z = 1; z < 16; z += 4) box({1, 0, z}, {15, 1, z + 2}, kOak);
      for (const int x : {3, 12}) box({x, 1, 0}, {x + 1, 2, 16});
    } else if (is("redstone_wire tripwire")) {
      post(2, 0, 1), onSides("", [&](auto) { box({7, 0, 0}, {9, 1, 6}); });
    } else if (is("plate repeater comparator")) {
      post(7, 0, is("plate") ? 1 : 2);
    } else if (is("chain rod pointed_dripstone bell") || block_.is("bamboo")) {
      const std::string_view axis = block_["axis"];
      if (axis == "x") turns_ = 1;
      axis == "x" || axis == "z" ? box({7, 7, 0}, {9, 9, 16}) : post(1, is("bell") ? 12 : 0, 16);
      if (is("bell")) post(3, 5, 12), post(4, 3, 5);
    } else {
      return false;
    }
    return true;
  }

  /// Stalks at places that the name chooses, with blooms on those that have a colour of their own.
  void drawStalks(int count, int tallest, bool blooms) {
    Random random(hashRange(block_.name()));
    for (int stalk = 0; stalk < count; ++stalk) {
      const auto draw = [&](int least, int most) { return least + static_cast<int>(random.below(most - least + 1)); };
      const ivec3 tip{draw(2, 13), draw(tallest / 2, tallest), draw(2, 13)};
      box(tip * ivec3(1, 0, 1), tip + ivec3(1, 0, 1), blooms ? kStalk : paint_);
      box(tip - ivec3(stalk % 2 == 0 ? 1 : 0, 3, stalk % 2), tip + ivec3(1, -2, 1), blooms ? kStalk : paint_);
      if (blooms) box(tip - 1, tip + ivec3(2, 1, 2));
    }
  }

  bool drawPlant() {
    if (block_.has("potted flower_pot")) {
      post(3, 0, 6);
      if (block_.has("potted"))
        post(1, 6, 10, kStalk), post(2, 10, 13, paintOf(Block(replaceAll(block_.name(), "potted_", ""))));
    } else if (is("vine lichen")) {
      paint_.pattern = Pattern::Leaves;
      onSides("", [&](auto) { box({0, 0, 0}, {16, 16, 1}); });
    } else if (is("pad petals")) {
      post(5, 0, 1);
    } else if (is("mushroom fungus pickle egg cocoa cluster bud")) {
      post(1, 0, 4, kLinen), post(3, 4, 6), post(2, 6, 7);
    } else if (is("sapling azalea propagule") || block_.has("berry")) {
      post(1, 0, 6, kOak), post(4, 5, 11), post(2, 11, 14);
    } else if (is("poppy dandelion tulip orchid allium bluet daisy cornflower valley rose rose_bush lilac peony "
                  "sunflower flower")) {
      drawStalks(5, is("bush lilac peony sunflower") ? 15 : 9, true);
    } else if (is("wheat cane cobweb dead_bush") || (paint_.stuff == Stuff::Leaves && !is("block leaves nylium"))) {
      drawStalks(22, block_.has("tall large cane kelp vines cobweb") ? 16 : 12, false);
    } else {
      return false;
    }
    return true;
  }

  /// Only its bare faces have voxels. The tracers take water to be level, so its sides are glass.
  void drawWater() {
    constexpr Paint kSurface{Pattern::Water, 0x285878, Stuff::Water}, kSide{Pattern::Glass, 0x4888b8, Stuff::Water};
    const std::vector<Part> own = std::exchange(shape_.parts, {});
    const int top = block_.isOn("bare_top") ? 14 : 16;
    isUpsideDown_ = false;
    onSides("bare_", [&](auto) { box({0, 0, 0}, {16, top, 1}, kSide); });
    if (top < 16) post(8, top - 1, top, kSurface);
    shape_.parts.insert(shape_.parts.end(), own.begin(), own.end());
  }

  const Block& block_;
  Paint paint_ = paintOf(block_);
  int turns_ = static_cast<int>(std::ranges::find(kSides, block_["facing"]) - kSides.begin());
  bool isUpsideDown_ = block_["half"] == "top" || block_["face"] == "ceiling";
  Shape shape_;
};

}  // namespace

Shape shapeOf(const Block& block) { return Joiner(block).finish(); }

}  // namespace aleph::voxel::minecraft
