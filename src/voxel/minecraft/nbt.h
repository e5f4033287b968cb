#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

namespace aleph::voxel::minecraft {

/// A view of one of the Java edition's named binary tags. Nothing is copied or indexed, so a file of any shape takes no
/// memory. Whatever is missing, cut off or of another type throws InputError.
class Tag {
 public:
  enum Type : uint8_t { End, Byte, Short, Int, Long, Float, Double, Bytes, Text, List, Compound, Ints, Longs };
  using Visitor = std::function<void(std::string_view name, const Tag& tag)>;

  /// The bytes must outlive it.
  static Tag rootOf(std::string_view bytes);

  Type type() const { return type_; }
  explicit operator bool() const { return type_ != End; }

  /// Of a compound. One that it lacks is false.
  Tag operator[](std::string_view name) const;
  /// The members of a compound, or the nameless items of a list or an array.
  void forEach(const Visitor& visit) const;

  int64_t integer() const;
  std::string_view text() const;
  /// The items of an array, as they are stored.
  std::string_view array(Type expected) const;

  static uint64_t bigEndian(std::string_view bytes) {
    uint64_t value = 0;
    for (const char byte : bytes) value = value << 8 | static_cast<uint8_t>(byte);
    return value;
  }

 private:
  Tag(Type type, std::string_view name, std::string_view rest) : type_(type), name_(name), rest_(rest) {}

  void expect(bool isRight) const;

  Type type_;
  std::string_view name_;
  std::string_view rest_;  ///< From its payload to the end of the file.
};

}  // namespace aleph::voxel::minecraft
