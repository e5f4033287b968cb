#include <gtest/gtest.h>

#include "scenery/drawing/maths.h"
#include "scenery/layout/layout.h"
#include "scenery/rat.h"
#include "voxel/listing.h"

namespace aleph::scenery {
namespace {

struct Outline {
  vec3 low;
  vec3 high;
};

Outline outlineOf(const voxel::Model& model, int voxelsPerMetre) {
  const auto scale = static_cast<float>(voxelsPerMetre);
  return {vec3(model.origin() + model.low()) / scale, vec3(model.origin() + model.high()) / scale};
}

void expectOutlinesAgree(int variants, int voxelsPerMetre) {
  for (int index = 0; index < kKinds * variants; ++index) {
    const Specimen specimen{static_cast<Kind>(index % kKinds), index / kKinds, static_cast<uint64_t>(index)};
    SCOPED_TRACE(testing::Message() << nameOf(specimen.kind) << ' ' << specimen.variant);
    const Outline coarse = outlineOf(generate(specimen, 10, Season::Summer).value(), 10);
    const Outline fine = outlineOf(generate(specimen, voxelsPerMetre, Season::Summer).value(), voxelsPerMetre);
    const Measures measures = measure(specimen);
    const vec3 reach = atHeight(measures.reach, measures.height) + 6_cm;
    EXPECT_GT(fine.high.y, measures.height / 3);                         // Two empty models would agree too.
    const float spireTip = specimen.kind == Kind::Church ? 25_cm : 0;    // It is thinner than a coarse voxel.
    const float slack = specimen.kind == Kind::Tufts ? 201_mm : 101_mm;  // Few of its blades are kept when coarse.
    for (int axis = 0; axis < 3; ++axis) {
      EXPECT_NEAR(coarse.low[axis], fine.low[axis], slack) << axis;
      EXPECT_NEAR(coarse.high[axis], fine.high[axis], slack + (axis == 1 ? spireTip : 0)) << axis;
      EXPECT_LE(std::max(fine.high[axis], axis == 1 ? 0 : -fine.low[axis]), reach[axis]) << axis;
    }
    if (specimen.kind <= Kind::Spruce) {
      EXPECT_NEAR(fine.high.y, 10_m, 2.05_m);
    }
  }
}

TEST(Generators, CoarseAndFineModelsHaveOneOutline) { expectOutlinesAgree(1, 50); }
TEST(Generators, SlowOutlinesAgreeAtOneCentimetreAndForEveryVariant) {
  expectOutlinesAgree(3, 50);
  expectOutlinesAgree(2, 100);
  expectOutlinesAgree(kMostVariants, 20);
}

TEST(Generators, SeedsVariantsAndWinterChangeAShapeAndNothingElseDoes) {
  const auto bytesOf = [](Specimen specimen, Season season) {
    return generate(specimen, 10, season).value().toBytes();
  };
  const std::string oak = bytesOf({Kind::Oak, 0, 1}, Season::Summer);
  EXPECT_TRUE(oak == bytesOf({Kind::Oak, 0, 1}, Season::Autumn));
  EXPECT_TRUE(oak != bytesOf({Kind::Oak, 1, 1}, Season::Summer));
  EXPECT_TRUE(oak != bytesOf({Kind::Oak, 0, 2}, Season::Summer));
  EXPECT_LT(bytesOf({Kind::Oak, 0, 1}, Season::Winter).size(), oak.size());
  EXPECT_NE(paletteOf({}, Season::Summer), paletteOf({}, Season::Autumn));
  EXPECT_FALSE(generate({}, 50, Season::Summer, [] { return false; }));
}

TEST(Generators, IndoorsStaysInsideTheWallsAndUnderTheRoof) {
  for (int index = 0; index < kKinds * kHouseStyles; ++index) {
    Specimen specimen{static_cast<Kind>(index % kKinds), index / kKinds, 3};
    if (!isBuilding(specimen.kind)) continue;
    const Silhouette outside = silhouetteOf(specimen, Season::Summer);
    specimen.part = Part::Indoors;
    int voxels = 0, outdoors = 0;
    forEachVoxel(generate(specimen, 10, Season::Summer).value(), [&](ivec3 cell, voxel::MaterialIndex) {
      const vec3 point = (vec3(cell) + 0.5f) / 10.0f;
      ++voxels;
      outdoors += point.y > outside.heightsAt(inPlan(point)).y ? 1 : 0;
    });
    EXPECT_GT(voxels, 10'000) << nameOf(specimen.kind) << specimen.variant;
    EXPECT_EQ(outdoors, 0) << nameOf(specimen.kind) << specimen.variant;
  }
}

TEST(Rats, AreOfRealSizeInEveryPose) {
  for (int index = 0; index < kGaits * kRatPoses; ++index) {
    const Outline rat = outlineOf(generateRat(static_cast<Gait>(index % kGaits), index / kGaits), kRatVoxelsPerMetre);
    EXPECT_NEAR(rat.high.z - rat.low.z, 45_cm, 7_cm) << index;
    EXPECT_NEAR(rat.low.y, 0, 2_cm) << index;
  }
}

}  // namespace
}  // namespace aleph::scenery
