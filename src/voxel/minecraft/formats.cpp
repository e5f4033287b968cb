#include "voxel/minecraft/formats.h"

#include <fmt/ranges.h>

#include <bit>
#include <optional>
#include <set>

#include "core/error.h"
#include "core/gzip.h"
#include "voxel/minecraft/legacy.h"
#include "voxel/minecraft/nbt.h"
#include "voxel/minecraft/neighbours.h"
#include "voxel/minecraft/paints.h"
#include "voxel/minecraft/scene.h"

namespace aleph::voxel::minecraft {
namespace {

using States = std::vector<Build::State>;

[[noreturn]] void refuseAsShort() {
  refuse("it has fewer blocks than its size needs, so it is damaged; save it again");
}

int coordinateOf(const Tag& tag) {
  const int64_t value = tag.integer();
  if (value < -Build::kMostCoordinate || value > Build::kMostCoordinate)
    refuse("it reaches more than {} blocks from its origin; split the build", Build::kMostCoordinate);
  return static_cast<int>(value);
}

/// A list of three, or a compound of x, y and z.
ivec3 vectorOf(const Tag& tag) {
  if (tag.type() == Tag::Compound) return {coordinateOf(tag["x"]), coordinateOf(tag["y"]), coordinateOf(tag["z"])};
  ivec3 vector(0);
  int axis = 0;
  tag.forEach([&](std::string_view, const Tag& item) { vector[std::min(axis++, 2)] = coordinateOf(item); });
  if (axis != 3) refuse("it has a position of {} numbers, so it is damaged; save it again", axis);
  return vector;
}

ivec3 sizeOf(const Tag& schematic) {
  const auto side = [&](const char* name) { return static_cast<uint16_t>(schematic[name].integer()); };
  return {side("Width"), side("Height"), side("Length")};
}

uint64_t volumeOf(ivec3 size) { return uint64_t{1} * size.x * size.y * size.z; }

/// X runs fastest, and then Z.
void fill(Build& build, ivec3 corner, ivec3 size, const auto& next) {
  if (volumeOf(size) == 0) return;
  for (int y = 0; y < size.y; ++y) {
    for (int z = 0; z < size.z; ++z) {
      for (int x = 0; x < size.x; ++x) build.set(corner + ivec3(x, y, z), next());
    }
  }
}

Build::State stateIn(const States& palette, uint64_t index) {
  if (index >= palette.size()) refuse("it has a block that its palette lacks, so it is damaged; save it again");
  return palette[index];
}

/// Regions repeat each other's states.
using KnownStates = std::map<std::string, Build::State>;

States paletteOf(const Tag& list, Build& build, KnownStates& known) {
  States palette;
  list.forEach([&](std::string_view, const Tag& entry) {
    std::string text = std::string(entry["Name"].text()) + "[";
    if (const Tag properties = entry["Properties"])
      properties.forEach(
          [&](std::string_view key, const Tag& value) { text += fmt::format("{}={},", key, value.text()); });
    if (known.size() > Build::kMostStates) refuse("it has more than {} states of blocks", Build::kMostStates);
    if (!known.contains(text)) known[text] = build.add(Block(text));
    palette.push_back(known[text]);
  });
  return palette;
}

void readSponge(const Tag& schematic, Build& build) {
  const int64_t version = schematic["Version"] ? schematic["Version"].integer() : 1;
  if (version > 3) refuse("it is a Sponge schematic of version {}; save it as one of 1 to 3", version);
  build.format = fmt::format("sponge-v{}", version);
  build.size = sizeOf(schematic);
  const Tag nested = schematic["Blocks"];
  if (!nested && version == 3) return;
  States palette;
  (nested ? nested : schematic)["Palette"].forEach([&](std::string_view text, const Tag& tag) {
    const auto index = static_cast<uint64_t>(tag.integer());
    if (index >= 1 << 20) refuse("its palette has the index {}, so it is damaged; save it again", tag.integer());
    palette.resize(std::max<size_t>(palette.size(), index + 1));
    palette[index] = build.add(Block(text));
  });
  std::string_view varints = (nested ? nested["Data"] : schematic["BlockData"]).array(Tag::Bytes);
  if (varints.size() < volumeOf(build.size)) refuseAsShort();
  fill(build, {}, build.size, [&] {
    uint64_t index = 0;
    for (int shift = 0, more = 1; more != 0; shift += 7, varints.remove_prefix(1)) {
      if (varints.empty() || shift > 28) refuseAsShort();
      index |= uint64_t{static_cast<uint8_t>(varints[0]) & 127U} << shift;
      more = varints[0] & 128;
    }
    return stateIn(palette, index);
  });
}

void readLitematic(const Tag& root, Build& build) {
  build.format = fmt::format("litematic-v{}", root["Version"].integer());
  std::optional<std::pair<ivec3, ivec3>> box;
  KnownStates known;
  root["Regions"].forEach([&](std::string_view, const Tag& region) {
    // A negative size runs backward from the position, but its blocks are stored from the lowest all the same.
    const ivec3 span = vectorOf(region["Size"]), size = abs(span);
    const ivec3 corner = vectorOf(region["Position"]) + glm::min(span + 1, 0);
    box = {glm::min(box ? box->first : corner, corner), glm::max(box ? box->second : corner, corner + size)};
    const States palette = paletteOf(region["BlockStatePalette"], build, known);
    const uint64_t bits = std::max<uint64_t>(2, std::bit_width(std::max<size_t>(palette.size(), 1) - 1));
    const std::string_view words = region["BlockStates"].array(Tag::Longs);
    if (uint64_t{8} * words.size() < volumeOf(size) * bits) refuseAsShort();
    uint64_t held = 0, heldBits = 0;
    size_t taken = 0;
    fill(build, corner, size, [&] {
      // Indices run from each word's lowest bit, and on into the next word.
      for (; heldBits < bits; heldBits += 8) held |= uint64_t{static_cast<uint8_t>(words[taken++ ^ 7])} << heldBits;
      const uint64_t index = held & ((uint64_t{1} << bits) - 1);
      held >>= bits, heldBits -= bits;
      return stateIn(palette, index);
    });
  });
  if (box) build.size = box->second - box->first;
}

void readStructure(const Tag& root, Build& build) {
  build.format = "structure-nbt";
  build.size = vectorOf(root["size"]);
  Tag list = root["palette"];
  if (!list) root["palettes"].forEach([&](std::string_view, const Tag& one) { list = list ? list : one; });
  KnownStates known;
  const States palette = paletteOf(list, build, known);
  root["blocks"].forEach([&](std::string_view, const Tag& block) {
    build.set(vectorOf(block["pos"]), stateIn(palette, block["state"].integer()));
  });
}

void readLegacy(const Tag& schematic, Build& build) {
  build.format = "legacy-schematic";
  build.size = sizeOf(schematic);
  const std::string_view ids = schematic["Blocks"].array(Tag::Bytes), data = schematic["Data"].array(Tag::Bytes);
  const std::string_view added = schematic["AddBlocks"] ? schematic["AddBlocks"].array(Tag::Bytes) : "";
  if (std::min(ids.size(), data.size()) < volumeOf(build.size)) refuseAsShort();
  std::vector<std::optional<Build::State>> known(1 << 16);
  size_t index = 0;
  fill(build, {}, build.size, [&] {
    const int high = index / 2 < added.size() ? added[index / 2] >> index % 2 * 4 & 15 : 0;
    const int id = high << 8 | static_cast<uint8_t>(ids[index]), value = data[index] & 15;
    ++index;
    std::optional<Build::State>& state = known[id << 4 | value];
    return state ? *state : state.emplace(build.add(legacyBlock(id, value)));
  });
}

void takeStock(Build& build) {
  constexpr size_t kMostListed = 40;
  std::vector<char> isUsed(build.states.size());
  build.forEach([&](ivec3, Build::State state) { isUsed[state] = 1; });
  std::set<std::string> names;
  std::vector<std::string> guessed;
  for (size_t state = 0; state < isUsed.size(); ++state) {
    const Block& block = build.states[state];
    if (isUsed[state] != 0 && names.insert(block.name()).second && isGuessed(block))
      guessed.push_back(excerpt(block.name()));
  }
  build.kindCount = names.size();
  if (names.empty()) build.warnings.emplace_back("there is nothing to show: the build is all air");
  if (guessed.empty()) return;
  const size_t listed = std::min(guessed.size(), kMostListed);
  build.warnings.push_back(
      fmt::format("guessed the look of {}{}", fmt::join(std::span(guessed).first(listed), ", "),
                  listed < guessed.size() ? fmt::format(" and {} more", guessed.size() - listed) : ""));
}

Build readTags(const Tag& root) {
  Build build;
  const Tag schematic = root["Schematic"].type() == Tag::Compound ? root["Schematic"] : root;
  if (root["Regions"]) {
    readLitematic(root, build);
  } else if (root["blocks"] && root["size"]) {
    readStructure(root, build);
  } else if (schematic["Width"]) {
    schematic["Blocks"].type() == Tag::Bytes ? readLegacy(schematic, build) : readSponge(schematic, build);
  } else {
    refuse("it holds no build; choose a file that WorldEdit, Litematica or a structure block saved");
  }
  takeStock(build);
  fitToNeighbours(build);
  checkVariety(build);
  return build;
}

}  // namespace

bool isNbt(std::string_view bytes) { return isGzip(bytes) || bytes.starts_with(std::string_view("\n\0", 2)); }

Build read(std::string_view bytes, std::string_view name) {
  try {
    const std::string unpacked = isGzip(bytes) ? gunzip(bytes, kMostUnpackedBytes) : "";
    return readTags(Tag::rootOf(isGzip(bytes) ? unpacked : bytes));
  } catch (const InputError& cause) {
    refuse("cannot read {}: {}", excerpt(name), cause.what());
  }
}

}  // namespace aleph::voxel::minecraft
