#include <gtest/gtest.h>

#include <filesystem>

#include "core/files.h"
#include "core/hash.h"
#include "fuzz/targets.h"

namespace aleph::test {
namespace {

TEST(Parsers, AcceptTheirSeedsAndSurviveDamageToThem) {
  Random random(1);
  for (const auto& [name, target] : fuzzTargets()) {
    for (const std::string& seed : target.seeds()) {
      EXPECT_TRUE(target.run(seed)) << name;
      for (int round = 0; round < 30; ++round) {
        std::string damaged = seed.substr(0, round % 3 == 0 ? 1 + random.below(seed.size()) : seed.size());
        damaged[random.below(damaged.size())] = static_cast<char>(round * 37);
        EXPECT_NO_THROW(target.run(damaged)) << name;
      }
    }
  }
}

/// A case's name starts with its target's.
TEST(Parsers, SurviveWhatTheFuzzersFound) {
  for (const auto& entry : std::filesystem::directory_iterator(ALEPH_FUZZ_CASES)) {
    const std::string name = entry.path().filename().string();
    EXPECT_NO_THROW(fuzzTargets().at(name.substr(0, name.find('-'))).run(readFile(entry.path().string(), 1 << 20)))
        << name;
  }
}

}  // namespace
}  // namespace aleph::test
