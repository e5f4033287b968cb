#include "voxel/minecraft/nbt.h"

#include <array>

#include "core/error.h"

namespace aleph::voxel::minecraft {
namespace {

using enum Tag::Type;

constexpr std::array<uint64_t, Double + 1> kNumberBytes{0, 1, 2, 4, 8, 4, 8};

std::string_view take(std::string_view& rest, uint64_t count) {
  if (count > rest.size()) refuse("it is cut off; copy or download it again");
  const std::string_view taken = rest.substr(0, count);
  rest.remove_prefix(count);
  return taken;
}

std::string_view takeText(std::string_view& rest) { return take(rest, Tag::bigEndian(take(rest, 2))); }

Tag::Type takeType(std::string_view& rest) {
  const uint64_t type = Tag::bigEndian(take(rest, 1));
  if (type > Longs) refuse("it has a tag of type {}, so it is damaged; save it again", type);
  return static_cast<Tag::Type>(type);
}

bool isSequence(Tag::Type type) { return type == List || type == Bytes || type >= Ints; }

/// The type and the number of a sequence's items.
std::pair<Tag::Type, uint64_t> takeHead(std::string_view& rest, Tag::Type type) {
  const Tag::Type item = type == List ? takeType(rest) : type == Bytes ? Byte : type == Ints ? Int : Long;
  const uint64_t count = Tag::bigEndian(take(rest, 4));
  return {item, item == End ? 0 : count};
}

void skip(std::string_view& rest, Tag::Type type, int depth = 0) {
  constexpr int kMostDepth = 512;  // As the game has it.
  if (depth > kMostDepth) refuse("its tags are nested more than {} deep, so it is damaged; save it again", kMostDepth);
  if (type == Compound) {
    while (const Tag::Type member = takeType(rest)) takeText(rest), skip(rest, member, depth + 1);
  } else if (!isSequence(type)) {
    type == Text ? takeText(rest) : take(rest, kNumberBytes[type]);
  } else if (const auto [item, count] = takeHead(rest, type); item <= Double) {
    take(rest, count * kNumberBytes[item]);
  } else {
    for (uint64_t index = 0; index < count; ++index) skip(rest, item, depth + 1);
  }
}

}  // namespace

Tag Tag::rootOf(std::string_view bytes) {
  if (bytes.empty()) refuse("it is empty; copy or download it again");
  if (take(bytes, 1)[0] != Compound)
    refuse("it is not a Minecraft build; choose a file that WorldEdit, Litematica or a structure block saved");
  takeText(bytes);
  return {Compound, "root", bytes};
}

void Tag::expect(bool isRight) const {
  if (isRight) return;
  refuse("its tag {} is {}, so it is damaged; save it again", excerpt(name_), *this ? "of the wrong type" : "missing");
}

Tag Tag::operator[](std::string_view name) const {
  expect(type_ == Compound);
  std::string_view rest = rest_;
  while (const Type member = takeType(rest)) {
    if (takeText(rest) == name) return {member, name, rest};
    skip(rest, member);
  }
  return {End, name, {}};
}

void Tag::forEach(const Visitor& visit) const {
  expect(type_ == Compound || isSequence(type_));
  std::string_view rest = rest_;
  if (type_ == Compound) {
    while (const Type member = takeType(rest)) {
      const std::string_view name = takeText(rest);
      visit(name, {member, name, rest});
      skip(rest, member);
    }
    return;
  }
  const auto [item, count] = takeHead(rest, type_);
  for (uint64_t index = 0; index < count; ++index) visit("", {item, name_, rest}), skip(rest, item);
}

int64_t Tag::integer() const {
  expect(type_ >= Byte && type_ <= Long);
  std::string_view rest = rest_;
  const uint64_t unused = 64 - 8 * kNumberBytes[type_];
  return static_cast<int64_t>(bigEndian(take(rest, kNumberBytes[type_])) << unused) >> unused;
}

std::string_view Tag::text() const {
  expect(type_ == Text);
  std::string_view rest = rest_;
  return takeText(rest);
}

std::string_view Tag::array(Type expected) const {
  expect(type_ == expected);
  std::string_view rest = rest_;
  const auto [item, count] = takeHead(rest, type_);
  return take(rest, count * kNumberBytes[item]);
}

}  // namespace aleph::voxel::minecraft
