#include "cli/places_command.h"

#include <fmt/format.h>

#include "aleph/places.h"
#include "app/shared_options.h"
#include "cli/option_flags.h"
#include "core/json.h"

namespace aleph::cli {
namespace {

constexpr Option kAt{"at", Option::Kind::Text, "X,Z", "Where to look from, in metres; a link's X,Y,Z will do", "0,0"};
constexpr Option kCount{"count", Option::Kind::Integer, "N", "How many to list", "10", 1, kMostVillages};

void listPlaces(const Arguments& arguments) {
  const dvec2 from = placeOf(arguments, kAt);
  const int count = integerOf(arguments, kCount);
  const std::vector<Village> villages = villagesNear(Land(valueOf(arguments, app::kSeedOption)), from.x, from.y, count);
  if (std::ssize(villages) < count) warn(fmt::format("found only {} villages within about 30 km", villages.size()));
  Json::Array entries;
  for (const auto& [name, x, z, houses, link] : villages) {
    entries.push_back(Json().set("name", name).set("x", x).set("z", z).set("houses", houses).set("link", link));
    if (!arguments.contains("--json"))
      fmt::println("{:<14}{:5.1f} km {:3} houses  {}", name, distance(from, {x, z}) / 1000, houses, link);
  }
  if (arguments.contains("--json")) fmt::println("{}", Json(std::move(entries)).dump());
}

}  // namespace

Command placesCommand() {
  return {
      "places",
      "List the villages near a place, the nearest first",
      {parameterOf(app::kSeedOption), parameterOf(kAt), parameterOf(kCount), {"--json", "", "Print one JSON array"}},
      listPlaces};
}

}  // namespace aleph::cli
