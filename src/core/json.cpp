#include "core/json.h"

#include <nlohmann/json.hpp>

#include "core/error.h"

namespace aleph {
namespace {

using Document = nlohmann::ordered_json;

constexpr int kMostDepth = 64;

Document toDocument(const Json& json);

struct ToDocument {
  Document operator()(const auto& scalar) const { return scalar; }
  Document operator()(const Json::Array& array) const {
    Document document = Document::array();
    for (const Json& item : array) document.push_back(toDocument(item));
    return document;
  }
  Document operator()(const Json::Object& object) const {
    Document document = Document::object();
    for (const auto& [key, member] : object) document[key] = toDocument(member);
    return document;
  }
};

Document toDocument(const Json& json) { return std::visit(ToDocument{}, json.value()); }

Json fromDocument(const Document& document) {
  if (document.is_boolean()) return document.get<bool>();
  if (document.is_number_integer()) return document.get<int64_t>();
  if (document.is_number()) return document.get<double>();
  if (document.is_string()) return document.get<std::string>();
  if (document.is_array()) {
    Json::Array array;
    for (const Document& item : document) array.push_back(fromDocument(item));
    return array;
  }
  if (document.is_object()) {
    Json::Object object;
    for (const auto& [key, member] : document.items()) object.emplace_back(key, fromDocument(member));
    return object;
  }
  return nullptr;
}

template <typename Type>
const Type& expect(const Json& json, std::string_view expected) {
  const Type* value = std::get_if<Type>(&json.value());
  if (value == nullptr) refuse("expected {} in JSON, not {}", expected, excerpt(json.dump()));
  return *value;
}

}  // namespace

Json::Json() = default;
Json::Json(std::nullptr_t) {}
Json::Json(bool value) : value_(value) {}
Json::Json(int64_t value) : value_(value) {}
Json::Json(double value) : value_(value) {}
Json::Json(const char* value) : value_(std::string(value)) {}
Json::Json(std::string_view value) : value_(std::string(value)) {}
Json::Json(std::string value) : value_(std::move(value)) {}
Json::Json(Array value) : value_(std::move(value)) {}
Json::Json(Object value) : value_(std::move(value)) {}
Json::Json(const Json&) = default;
Json::Json(Json&&) noexcept = default;
Json& Json::operator=(const Json&) = default;
Json& Json::operator=(Json&&) noexcept = default;
Json::~Json() = default;

Json Json::parse(std::string_view text) {
  const auto limitDepth = [](int depth, Document::parse_event_t, Document&) {
    if (depth > kMostDepth) refuse("JSON is nested more than {} deep", kMostDepth);
    return true;
  };
  try {
    return fromDocument(Document::parse(text, limitDepth));
  } catch (const Document::exception& error) {
    refuse("not JSON: {}", error.what());
  }
}

std::string Json::dump(int indent) const {
  return toDocument(*this).dump(indent, ' ', false, Document::error_handler_t::replace);
}

Json& Json::set(std::string_view key, Json value) {
  if (isNull()) value_ = Object{};
  auto& object = std::get<Object>(value_);
  const auto member = std::ranges::find(object, key, &Object::value_type::first);
  if (member == object.end()) {
    object.emplace_back(key, std::move(value));
  } else {
    member->second = std::move(value);
  }
  return *this;
}

void Json::erase(std::string_view key) {
  if (auto* members = std::get_if<Object>(&value_))
    std::erase_if(*members, [&](const auto& member) { return member.first == key; });
}

const Json& Json::operator[](std::string_view key) const {
  static const Json kNull;
  const auto* object = std::get_if<Object>(&value_);
  if (object == nullptr) return kNull;
  const auto member = std::ranges::find(*object, key, &Object::value_type::first);
  return member == object->end() ? kNull : member->second;
}

bool Json::isNull() const { return std::holds_alternative<std::nullptr_t>(value_); }
bool Json::boolean() const { return expect<bool>(*this, "true or false"); }
const std::string& Json::text() const { return expect<std::string>(*this, "a text"); }
const Json::Array& Json::array() const { return expect<Array>(*this, "a list"); }

double Json::number() const {
  if (const auto* integer = std::get_if<int64_t>(&value_)) return static_cast<double>(*integer);
  return expect<double>(*this, "a number");
}

}  // namespace aleph
