#include "babel/link.h"

#include <charconv>

#include "babel/address.h"
#include "babel/place.h"
#include "babel/search.h"
#include "babel/symbols.h"
#include "core/error.h"
#include "core/text.h"

namespace aleph::babel {
namespace {

constexpr const char* kWorld = "library";
constexpr const char* kVersion = "1";

/// The last one counts, as on the command line.
std::optional<std::string_view> valueOf(const Query& query, std::string_view name) {
  std::optional<std::string_view> found;
  for (const auto& [key, value] : query) {
    if (key == name) found = value;
  }
  return found;
}

void checkWorldAndVersion(const Query& query) {
  const std::string_view world = valueOf(query, "world").value_or(kWorld);
  if (world != kWorld) refuse("the link leads to the world {}; give one with world=library", excerpt(world));
  const std::optional version = valueOf(query, "babel");
  if (version && version != kVersion) refuse("the link has the unknown version {}; update Aleph", excerpt(*version));
  if (!version && (valueOf(query, "find") || valueOf(query, "jump"))) {
    refuse("the link lacks the babel={} that follows its recipe; if it was cut off, copy it again", kVersion);
  }
}

Place readStart(const Query& query) {
  const std::optional at = valueOf(query, "at");
  const std::optional text = valueOf(query, "find");
  const std::optional jump = valueOf(query, "jump");
  if ((at && text) || (at && jump) || (text && jump))
    refuse("the link names two places; keep one of at, find and jump");
  if (at) return parsePlace(*at);
  if (jump) return Place::jump(*jump);
  if (!text) return {};
  // Folding may learn new characters, so a link that relied on it could move.
  if (text->size() > kPageSymbols || findForeign(*text) != std::string_view::npos) {
    refuse("the link's text is not up to a page of a to z, comma, period and space; search for it to get a link");
  }
  const Mode mode = parseMode(valueOf(query, "in").value_or(nameOf(Mode::Exact)));
  return search(*text, mode, valueOf(query, "pick").value_or(kDefaultSeed)).location.place();
}

Walk parseWalk(std::string_view text) {
  const std::vector fields = split(text, ',');
  Walk walk{};
  bool valid = fields.size() == walk.size();
  for (size_t axis = 0; valid && axis < walk.size(); ++axis) {
    const std::string_view field = fields[axis];
    const auto [stop, error] = std::from_chars(field.data(), field.data() + field.size(), walk[axis]);
    valid = error == std::errc() && stop == field.data() + field.size();
  }
  if (!valid) refuse("the link's walk is {}; give Q,R,LEVEL as three 64-bit whole numbers", excerpt(text));
  return walk;
}

}  // namespace

Location readLink(const Query& query) {
  checkWorldAndVersion(query);
  const auto [q, r, levels] = parseWalk(valueOf(query, "walk").value_or("0,0,0"));
  const Place place = readStart(query).moved(q, r, levels);
  const std::optional book = valueOf(query, "book");
  const std::optional page = valueOf(query, "page");
  if (page && !book) refuse("the link has a page but no book; add book=WALL,SHELF,VOLUME");
  if (!book) return place;
  return {parseBook(place, *book), page ? std::optional(parsePage(*page)) : std::nullopt};
}

std::optional<Query> writeLink(const Location& location) {
  const Place::State& state = location.place().state();
  Query query{{"world", kWorld}};
  if (state.recipe && !state.recipe->parameters.empty()) {
    query.insert(query.end(), state.recipe->parameters.begin(), state.recipe->parameters.end());
    const auto [q, r, levels] = state.walk;
    if (state.walk != Walk{}) query.emplace_back("walk", fmt::format("{},{},{}", q, r, levels));
  } else if (const std::optional<std::string> at = formatPlace(location.place())) {
    query.emplace_back("at", *at);
  } else {
    return std::nullopt;
  }
  if (location.book()) query.emplace_back("book", formatBook(*location.book()));
  if (location.page()) query.emplace_back("page", fmt::to_string(*location.page() + 1));
  query.emplace_back("babel", kVersion);  // Last, so that a cut link is noticed.
  return query;
}

}  // namespace aleph::babel
