#include "worlds/library/visit/places.h"

#include "babel/babel_file.h"
#include "babel/link.h"
#include "babel/place.h"
#include "core/error.h"
#include "core/text.h"
#include "worlds/library/visit/labels.h"

namespace aleph::library {
namespace {

/// Q, R and the level, from where a search or a jump led, or else from the origin.
dvec3 roughlyAt(const babel::Place& place) {
  if (const babel::Place::State& state = place.state(); state.recipe)
    return {state.walk[0], state.walk[1], state.walk[2]};
  const auto [q, r, level] = babel::writableCoordinates(place);
  return {parseNumber(q).value_or(0), parseNumber(r).value_or(0), parseNumber(level).value_or(0)};
}

}  // namespace

Cell stepBetween(const babel::Place& from, const babel::Place& to) {
  constexpr double kFarthest = 1000;
  const glm::i64vec3 step(glm::clamp(roughlyAt(to) - roughlyAt(from), -kFarthest, kFarthest));
  if (from.moved(step.x, step.y, step.z) != to)
    refuse("its place must be within {} cells of the first, and come from the same search or jump", kFarthest);
  return {{step.x, step.y}, step.z};
}

babel::Location locationOf(const app::Destination& place) {
  if (!place.file) return babel::readLink(place.options.query(OptionScope::Place));
  babel::Location location = babel::Location::fromFile(place.file->bytes);
  if (place.marks.isNull() || !location.book()) return location;
  const double start = place.marks["start"].number();
  const double length = place.marks["length"].number();
  if (!(start >= 0 && length > 0 && start + length <= babel::kBookSymbols))
    refuse("the marked text is not in the book");
  const babel::Span match{static_cast<size_t>(start), static_cast<size_t>(length)};
  return {babel::bookWithNumber(numberOf(*location.book()), babel::Recipe{.match = match}), location.page()};
}

app::OpenedFile fileFor(const babel::Location& location) {
  return {fileStem(location).append(babel::kFileEnding), location.file()};
}

void PlaceWriter::write(const babel::Location& location, app::Destination& place) const {
  // Equal places may have been reached by different recipes, which make different links.
  if (location_ != location || &location_->place().state() != &location.place().state()) {
    const std::optional<Query> link = babel::writeLink(location);
    location_ = location;
    link_ = link.value_or(Query{});
    file_ = link ? nullptr : std::make_shared<app::OpenedFile>(fileFor(location));
  }
  place.options.erase("at");
  for (const std::string_view name : babel::kLinkParameters) place.options.erase(name);
  for (const auto& [name, value] : link_) place.options.set(name, value);
  place.file = file_;
  place.marks = {};
  if (const auto match = file_ && location.book() ? location.book()->match() : std::nullopt) {
    place.marks.set("start", match->start).set("length", match->length);
  }
}

}  // namespace aleph::library
