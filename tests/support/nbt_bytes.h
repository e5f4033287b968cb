#pragma once

#include <zlib.h>

#include <functional>
#include <string>
#include <vector>

#include "core/math.h"

// Minecraft's files, written from their specifications and with none of the reader's code.
namespace aleph::test::nbt {

struct Value {
  char type;
  std::string payload;
};
using Members = std::vector<std::pair<std::string, Value>>;

inline std::string bigEndian(uint64_t value, int bytes) {
  std::string text;
  while (bytes-- > 0) text += static_cast<char>(value >> 8 * bytes);
  return text;
}

inline Value int16(int value) { return {2, bigEndian(value, 2)}; }
inline Value int32(int value) { return {3, bigEndian(value, 4)}; }
inline Value bytes(const std::string& values) { return {7, bigEndian(values.size(), 4) + values}; }
inline Value text(const std::string& words) { return {8, bigEndian(words.size(), 2) + words}; }

inline Value list(const std::vector<Value>& items) {
  Value all{9, (items.empty() ? '\0' : items[0].type) + bigEndian(items.size(), 4)};
  for (const Value& item : items) all.payload += item.payload;
  return all;
}

inline Value compound(const Members& members) {
  Value all{10};
  for (const auto& [name, value] : members) all.payload.append(value.type + text(name).payload).append(value.payload);
  all.payload += '\0';
  return all;
}

inline Value longs(const std::vector<uint64_t>& words) {
  Value all{12, bigEndian(words.size(), 4)};
  for (const uint64_t word : words) all.payload += bigEndian(word, 8);
  return all;
}

inline std::string file(const Members& members) { return std::string("\n\0\0", 3) + compound(members).payload; }

inline std::string gzipped(std::string plain) {
  z_stream stream{};
  deflateInit2(&stream, 1, Z_DEFLATED, 16 + MAX_WBITS, 8, Z_DEFAULT_STRATEGY);
  std::string packed(deflateBound(&stream, plain.size()), '\0');
  stream.next_in = reinterpret_cast<Bytef*>(plain.data());
  stream.avail_in = static_cast<uInt>(plain.size());
  stream.next_out = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_out = static_cast<uInt>(packed.size());
  deflate(&stream, Z_FINISH);
  packed.resize(stream.total_out);
  deflateEnd(&stream);
  return packed;
}

/// A box of blocks, by their indices in the palette.
struct Blocks {
  ivec3 size;
  std::vector<std::string> palette;
  std::function<uint32_t(ivec3)> at;

  void forEach(const auto& visit) const {
    for (int index = 0; index < size.x * size.y * size.z; ++index) {
      const ivec3 cell(index % size.x, index / (size.x * size.z), index / size.x % size.z);
      visit(cell, at(cell));
    }
  }

  std::string sponge(int version = 2) const {
    Members names;
    for (const std::string& name : palette) names.emplace_back(name, int32(static_cast<int>(names.size())));
    std::string varints;
    forEach([&](ivec3, uint32_t index) {
      for (; index >= 128; index >>= 7) varints += static_cast<char>(index | 128);
      varints += static_cast<char>(index);
    });
    Members root{{"Width", int16(size.x)}, {"Height", int16(size.y)}, {"Length", int16(size.z)}};
    if (version > 1) root.emplace_back("Version", int32(version));
    const Members blocks{{"Palette", compound(names)}, {version < 3 ? "BlockData" : "Data", bytes(varints)}};
    version < 3 ? void(root.insert(root.end(), blocks.begin(), blocks.end()))
                : void(root.emplace_back("Blocks", compound(blocks)));
    return file(version < 3 ? root : Members{{"Schematic", compound(root)}});
  }

  Value states() const {
    std::vector<Value> entries;
    for (const std::string& name : palette) entries.push_back(compound({{"Name", text(name)}}));
    return list(entries);
  }

  std::string structure() const {
    const auto three = [](ivec3 cell) { return list({int32(cell.x), int32(cell.y), int32(cell.z)}); };
    std::vector<Value> blocks;
    forEach(
        [&](ivec3 cell, int index) { blocks.push_back(compound({{"pos", three(cell)}, {"state", int32(index)}})); });
    return file({{"size", three(size)}, {"palette", states()}, {"blocks", list(blocks)}});
  }

  /// As one region, which is stated from its highest corner backward.
  std::string litematic() const {
    size_t bits = 2, next = 0;
    while (size_t{1} << bits < palette.size()) ++bits;
    std::vector<uint64_t> words((bits * size.x * size.y * size.z + 63) / 64);
    forEach([&](ivec3, uint64_t index) {
      for (size_t bit = 0; bit < bits; ++bit, ++next) words[next / 64] |= (index >> bit & 1) << next % 64;
    });
    const auto xyz = [](ivec3 cell) {
      return compound({{"x", int32(cell.x)}, {"y", int32(cell.y)}, {"z", int32(cell.z)}});
    };
    const Value region = compound({{"Position", xyz(size - 1)},
                                   {"Size", xyz(-size)},
                                   {"BlockStatePalette", states()},
                                   {"BlockStates", longs(words)}});
    return file({{"Version", int32(6)}, {"Regions", compound({{"main", region}})}});
  }
};

}  // namespace aleph::test::nbt
