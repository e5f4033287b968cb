#include <gmock/gmock.h>

#include <sstream>

#include "aleph/babel.h"
#include "aleph/land.h"
#include "compat/released.h"
#include "scenery/layout/layout.h"
#include "support/driver.h"
#include "support/shared_cache.h"

namespace aleph::test {
namespace {

TEST(ReleasedLinks, EveryParameterIsReadWithoutAWarning) {
  for (const std::string& parameter : releasedLines("links/parameters.txt")) {
    Options options;
    EXPECT_THAT(options.applyLink("https://example.org/?" + parameter), testing::IsEmpty()) << parameter;
    EXPECT_TRUE(options.has(parameter.substr(0, parameter.find('=')))) << parameter;
  }
}

TEST(ReleasedLinks, EachOpensTheViewThatItWasCopiedFrom) {
  for (const std::string& link : releasedLines("links/copied.txt")) {
    SCOPED_TRACE(link);
    Driver driver(link, {48, 27}, withSharedCache());
    for (const app::Effect& effect : driver.app().takeEffects()) ADD_FAILURE() << effect.text;
    EXPECT_EQ(driver.app().state()["alert"].dump(), "null");
    EXPECT_THAT(parseQuery(driver.app().link()), testing::IsSupersetOf(parseQuery(link)));
  }
}

TEST(ReleasedLocations, EveryFormLeadsToItsPage) {
  int forms = 0;
  for (const std::string& line : releasedLines("commands/babel.jsonl")) {
    const Json answer = Json::parse(line)["answer"];
    for (const char* form : {"location", "link", "identifier"}) {
      if (answer[form].isNull()) continue;
      SCOPED_TRACE(answer[form].text());
      const babel::Location location = babel::Location::parse(answer[form].text());
      EXPECT_EQ(location.book()->title(), answer["title"].text());
      EXPECT_EQ(location.page().value_or(0) + 1, answer["page"].number());
      ++forms;
    }
  }
  EXPECT_GT(forms, 30);
}

TEST(ReleasedLocations, AFileNamesAPlaceBeyondAnyLink) {
  const babel::Place above = babel::Place::at({"0", "0", std::string(20'000, '9')}).moved(0, 0, 1);
  EXPECT_EQ(babel::Location::fromFile(contentsOf(releasedPath("files/vestibule.babel"))), babel::Location(above));
}

/// The rows of a table under its head: a seed, X and Z, and then more numbers.
struct Row {
  std::string seed;
  double x = 0;
  double z = 0;
  std::vector<double> values;
};

std::vector<Row> rowsOf(const std::string& table) {
  const std::vector<std::string> lines = releasedLines(table);
  std::vector<Row> rows;
  for (const std::string& line : std::span(lines).subspan(1)) {
    std::istringstream cells(line);
    Row& row = rows.emplace_back();
    cells >> row.seed >> row.x >> row.z;
    for (double value = 0; cells >> value;) row.values.push_back(value);
  }
  return rows;
}

// The ground may gain detail, but a link's eye must stay above its hill and beside its village.
TEST(ReleasedLand, KeepsItsHeightsAndWaters) {
  for (const auto& [seed, x, z, values] : rowsOf("land/heights.tsv")) {
    const LandSample sample = Land(seed).at(x, z);
    EXPECT_NEAR(sample.height, values.at(0), 0.1) << seed << ' ' << x << ' ' << z;
    EXPECT_NEAR(sample.depth, values.at(1), 0.1) << seed << ' ' << x << ' ' << z;
  }
}

TEST(ReleasedLand, KeepsItsVillages) {
  for (const auto& [seed, x, z, values] : rowsOf("land/villages.tsv")) {
    const WorldPosition from = WorldPosition{} + dvec3(x, 0, z);
    const auto village = scenery::Layout(land::Land(seed), 1).riverVillageNearest(land::Point::under(from));
    ASSERT_NE(village, nullptr) << seed << ' ' << x << ' ' << z;
    const dvec3 released(values.at(0), values.at(1), values.at(2));
    EXPECT_LT(distance(village->centre.at(village->height) - from, released), 1) << seed << ' ' << x << ' ' << z;
  }
}

}  // namespace
}  // namespace aleph::test
