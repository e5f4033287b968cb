#include "scenery/layout/banks.h"

#include "land/noise.h"
#include "scenery/drawing/maths.h"

namespace aleph::scenery {
namespace {

constexpr float kBankWidth = 5_m;

/// Visits each sample by a river, with how far that bank is cut and how far it is a bar.
void forEachOnBank(uint64_t seed, const land::Grid& grid, const land::Shape& shape, const auto& visit) {
  constexpr float kWidestRiver = 10_m;
  constexpr float kStretch = 24_m;
  std::optional<land::Field> scour;
  for (int z = grid.first.y; z < grid.end().y; ++z) {
    for (int x = grid.first.x; x < grid.end().x; ++x) {
      if (shape.shore.at(x, z) > kBankWidth || shape.halfWidth.at(x, z) > kWidestRiver || shape.water.at(x, z) <= 0)
        continue;
      if (!scour) scour = land::noise(hashOf(seed, 5), kStretch, grid);
      visit(x, z, smoothstep(-0.08f, 0.1f, scour->at(x, z)), smoothstep(-0.1f, -0.26f, scour->at(x, z)));
    }
  }
}

}  // namespace

void shapeBanks(uint64_t seed, const land::Grid& grid, land::Shape& shape) {
  constexpr float kCutHeight = 42_cm;
  constexpr float kBarHeight = 32_cm;
  if (grid.detail() > 1_m) return;
  forEachOnBank(seed, grid, shape, [&](int x, int z, float cut, float bar) {
    const float shore = shape.shore.at(x, z);
    shape.height.at(x, z) +=
        kCutHeight * cut * smoothstep(-10_cm, 35_cm, shore) * smoothstep(kBankWidth, 60_cm, shore) +
        kBarHeight * bar * smoothstep(-0.8f * shape.halfWidth.at(x, z), -30_cm, shore) *
            smoothstep(2.5_m, -30_cm, shore);
  });
}

void coverBanks(uint64_t seed, Survey& survey) {
  forEachOnBank(seed, survey.grid, survey.shape, [&](int x, int z, float cut, float bar) {
    survey.cover.sand.at(x, z) *= bar;
    survey.useAt(x, z).wear = 0.8f * cut * smoothstep(36_cm, 20_cm, survey.shape.shore.at(x, z));
  });
}

}  // namespace aleph::scenery
