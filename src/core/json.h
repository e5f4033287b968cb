#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace aleph {

/// A JSON value whose objects keep their order. It stands in front of nlohmann::json, whose header would add seconds
/// to every file that builds a value.
class Json {
 public:
  using Array = std::vector<Json>;
  using Object = std::vector<std::pair<std::string, Json>>;
  using Value = std::variant<std::nullptr_t, bool, int64_t, double, std::string, Array, Object>;

  Json();
  Json(std::nullptr_t);
  Json(bool value);
  Json(int64_t value);
  Json(double value);
  Json(const char* value);
  Json(std::string_view value);
  Json(std::string value);
  Json(Array value);
  Json(Object value);
  template <std::integral Integer>
  Json(Integer value) : Json(static_cast<int64_t>(value)) {}
  Json(const Json&);
  Json(Json&&) noexcept;
  Json& operator=(const Json&);
  Json& operator=(Json&&) noexcept;
  ~Json();

  /// Throws InputError for text that is not JSON, or is nested more than 64 deep.
  static Json parse(std::string_view text);
  /// On one line unless `indent` is given. Bytes that are not UTF-8 become U+FFFD.
  std::string dump(int indent = -1) const;

  /// Adds or replaces an object's member. A null becomes an object.
  Json& set(std::string_view key, Json value);

  void erase(std::string_view key);

  /// An object's member, or null.
  const Json& operator[](std::string_view key) const;
  bool isNull() const;
  const Value& value() const { return value_; }

  // Each throws InputError if the value is of another type.
  bool boolean() const;
  double number() const;
  const std::string& text() const;
  const Array& array() const;

 private:
  Value value_;
};

}  // namespace aleph
