#include "edit/stroke.h"

#include <fmt/ranges.h>
#include <charconv>

#include "core/error.h"
#include "core/text.h"
#include "scenery/layout/thing.h"

namespace aleph::edit {

Millimetres toMillimetres(const WorldPosition& position) {
  const auto along = [](Coordinate axis) { return axis.metres * 1000 + std::llround(axis.fraction * 1000); };
  return {along(position.x), along(position.y), along(position.z)};
}

WorldPosition positionOf(Millimetres point) {
  const auto along = [](int64_t axis) {
    return Coordinate{floorDiv(axis, 1000), static_cast<double>(floorMod(axis, 1000)) / 1000};
  };
  return {along(point.x), along(point.y), along(point.z)};
}

Bounds Bounds::of(const geometry::Box& box, const WorldPosition& origin) {
  const Millimetres from = toMillimetres(origin);
  return {from + Millimetres(glm::floor(box.low * 1000.0f)), from + Millimetres(glm::ceil(box.high * 1000.0f))};
}

Fill Fill::named(std::string_view name) {
  const std::string word = lowerCase(trim(name));
  if (const auto known = std::ranges::find(kPatternNames, word); known != kPatternNames.end())
    return {static_cast<Pattern>(known - kPatternNames.begin())};
  const std::string_view digits = std::string_view(word).substr(word.starts_with('#') ? 1 : 0);
  const char* end = digits.data() + digits.size();
  uint32_t rgb = 0;
  if (digits.size() != 6 || std::from_chars(end - digits.size(), end, rgb, 16).ptr != end)
    refuse("stuff cannot be {}; use {} or a colour as RRGGBB", excerpt(name), fmt::join(kPatternNames, ", "));
  return {Pattern::Plain, {static_cast<uint8_t>(rgb >> 16), static_cast<uint8_t>(rgb >> 8), static_cast<uint8_t>(rgb)}};
}

std::string Fill::name() const {
  if (pattern == Pattern::Plain) return fmt::format("#{:02x}", fmt::join(colour, ""));
  return std::string(kPatternNames[static_cast<size_t>(pattern)]);
}

mat3 Stamp::rotation() const {
  return scenery::facing(scenery::turnedBy({0, 1}, radians(static_cast<float>(degrees))));
}

void Stroke::check() const {
  const auto isWithin = [](auto value, int64_t least, int64_t most) { return value >= least && value <= most; };
  constexpr int64_t kFarthest = kFarthestMetres * 1000;
  if (!isWithin(at.x, -kFarthest, kFarthest) || !isWithin(at.z, -kFarthest, kFarthest) ||
      !isWithin(at.y, -kMostHeight, kMostHeight)) {
    refuse("a stroke must lie within {:g} m of the origin, and within {} m of sea level",
           static_cast<double>(kFarthestMetres), kMostHeight / 1000);
  }
  for (int axis = 0; axis < 3 && isAmong(kBrushing); ++axis) {
    if (!isWithin(half[axis], kLeastHalf, kMostHalf))
      refuse("a stroke's radius must be from {} to {} m", kLeastHalf / 1e3, kMostHalf / 1000);
    if (!isWithin(span[axis], -kMostSpan, kMostSpan))
      refuse("a line may run {} m along each axis; split it", kMostSpan / 1000);
  }
  if (action != Action::Stamp) return;
  if (!isWithin(stamp.percent, Stamp::kLeastPercent, Stamp::kMostPercent))
    refuse("a stamp's scale must be from {} to {}", Stamp::kLeastPercent / 1e2, Stamp::kMostPercent / 100);
  if (!stamp.isImported &&
      (stamp.model >= scenery::kKinds || stamp.variant >= variantsOf(static_cast<scenery::Kind>(stamp.model)))) {
    refuse("no generator has that variant");
  }
}

}  // namespace aleph::edit
