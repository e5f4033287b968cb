#include "edit/strokes.h"

#include <gtest/gtest.h>

#include "edit/random_strokes.h"
#include "edit/stretches.h"

namespace aleph::edit {
namespace {

const WorldPosition kFarOut{{999'999'999'999}, {12}, {-999'999'999'999}};

TEST(Strokes, AreFoundAsASearchOfAllWouldFindThemAndACopyStaysAsItWas) {
  Random random(1);
  Strokes strokes;
  std::vector<Stroke> plain;
  std::vector<std::pair<Strokes, std::vector<Stroke>>> copies;
  for (int round = 0; round < 300; ++round) {
    if (random.below(5) == 0) plain.resize(plain.size() - random.below(std::min<size_t>(plain.size(), 40)));
    strokes.truncate(plain.size());
    const auto more = test::randomStrokes(random, round % 50 == 0 ? 700 : 1, kFarOut, 40, 0.01f, 3);
    strokes.append(more);
    plain.insert(plain.end(), more.begin(), more.end());
    if (round % 20 == 0) copies.emplace_back(strokes, plain);
  }
  for (const auto& [copy, expected] : copies) {
    ASSERT_EQ(copy.size(), expected.size());
    const Bounds bounds = test::randomStrokes(random, 1, kFarOut, 40, 1, 9)[0].bounds();
    const size_t since = random.below(expected.size());
    std::vector<Stroke> found;
    std::ranges::copy_if(std::span(expected).subspan(since), std::back_inserter(found), [&](const Stroke& any) {
      return any.action != Action::Paint && any.bounds().overlaps(bounds);
    });
    EXPECT_TRUE(copy.within(bounds, kShaping, since) == found);
    EXPECT_EQ(copy.touch(bounds, kShaping, since), !found.empty());
  }
}

TEST(Strokes, EachStretchOfARayHasTheLastStrokeThatHoldsIt) {
  Random random(2);
  const std::vector<Stroke> plain = test::randomStrokes(random, 60, kFarOut, 4, 0.2f, 1.5f);
  const Strokes strokes(plain);
  int held = 0;
  for (int ray = 0; ray < 100; ++ray) {
    const dvec3 direction = normalize(dvec3(random.unit() - 0.5, ray % 3 - 1, ray % 2));
    const WorldPosition origin = kFarOut + direction * -3.0 + dvec3(random.unit());
    for (const auto& [from, to, stroke] : stretchesAlong(strokes, origin, direction, 9, kBrushing)) {
      const WorldPosition point = origin + direction * std::lerp(from, to, random.between(0.1f, 0.9f));
      std::optional<size_t> last;
      for (size_t index = 0; index < plain.size(); ++index) last = test::holds(plain[index], point) ? index : last;
      EXPECT_TRUE(to - from < 1e-4 || stroke == last) << ray;
      held += last ? 1 : 0;
    }
  }
  EXPECT_GT(held, 300);
}

}  // namespace
}  // namespace aleph::edit
