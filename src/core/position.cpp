#include "core/position.h"

#include <fmt/format.h>

#include "core/text.h"

namespace aleph {

Coordinate Coordinate::operator+(double distance) const {
  constexpr auto kAcross = static_cast<double>(2 * kFarthestMetres);
  const double step = std::clamp(distance, -kAcross, kAcross);
  const double wholeStep = std::floor(step);
  const double sum = fraction + (step - wholeStep);
  const double carry = std::floor(sum);
  const int64_t total = metres + static_cast<int64_t>(wholeStep + carry);
  if (total < -kFarthestMetres || total >= kFarthestMetres) return {total < 0 ? -kFarthestMetres : kFarthestMetres, 0};
  return {total, sum - carry};
}

std::optional<Coordinate> parseCoordinate(std::string_view text) {
  const std::optional<double> value = parseNumber(text);
  if (!value || std::abs(*value) > static_cast<double>(kFarthestMetres)) return std::nullopt;
  const size_t point = text.find('.');
  if (point == std::string_view::npos || text.find_first_of("eE") != std::string_view::npos) {
    return Coordinate{} + *value;
  }
  // A double holds the whole metres exactly, but not together with the fraction.
  const double whole = parseNumber(text.substr(0, point)).value_or(0);
  const double fraction = parseNumber(text.substr(point)).value_or(0);
  return Coordinate{} + whole + std::copysign(fraction, *value);
}

std::string formatCoordinate(Coordinate coordinate) {
  const int64_t millimetres = coordinate.metres * 1000 + std::llround(coordinate.fraction * 1000);
  const int64_t size = std::abs(millimetres);
  std::string text = fmt::format("{}{}.{:03}", millimetres < 0 ? "-" : "", size / 1000, size % 1000);
  text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) text.pop_back();
  return text;
}

std::string formatPosition(const WorldPosition& position) {
  return fmt::format("{},{},{}", formatCoordinate(position.x), formatCoordinate(position.y),
                     formatCoordinate(position.z));
}

std::string formatLook(Look look) {
  const auto rounded = [](float angle) { return std::round(angle * 100.0) / 100 + 0.0; };  // Adding 0 drops a "-0".
  return fmt::format("{},{}", rounded(look.yaw), rounded(look.pitch));
}

}  // namespace aleph
