#include "render/look.h"

#include "gpu/shared_struct.h"

namespace aleph::render {

std::string lookDeclarations() {
  using wgsl::constant;
  return constant("kCloudHeight", kCloudHeight) + constant("kWind", kWind) + constant("kWispDepth", kWispDepth) +
         constant("kHazePerMetre", kHazePerMetre) + constant("kHazeScaleHeight", kHazeScaleHeight) +
         constant("kHazeLift", kHazeLift) + constant("kLandEnds", kLandEnds) +
         constant("kGroundAlbedo", kGroundAlbedo) + constant("kBrightestStar", kBrightestStar) +
         constant("kStarRarity", kStarRarity) + constant("kStarCells", kStarCells) +
         constant("kGalacticPole", kGalacticPole) + constant("kDielectricReflectance", kDielectricReflectance) +
         constant("kThroughLeaf", kThroughLeaf) + constant("kSnowAlbedo", kSnowAlbedo) +
         constant("kOcclusionAngle", kOcclusionAngle) + constant("kProminence", kProminence) +
         constant("kWayThroughWater", kWayThroughWater) + constant("kRippleMetres", kRippleMetres) +
         constant("kNearAmbient", kNearAmbient) + constant("kClearAir", kClearAir) +
         constant("kHaloReach", kHaloReach) + constant("kMistReach", kMistReach) + constant("kToneCurve", kToneCurve) +
         constant("kCrosstalk", kCrosstalk) + constant("kWhitest", kWhitest) + constant("kNightVision", kNightVision) +
         constant("kBrightestBounce", kBrightestBounce) + constant("kBloomShare", kBloomShare) +
         constant("kBloomThreshold", kBloomThreshold) + constant("kMostBloom", kMostBloom) +
         constant("kBloomRadius", kBloomRadius) + constant("kBloomPeak", bloomWeightAt(0)) +
         constant("kWaterDimming", kWaterDimming) + constant("kWaterTrust", kWaterTrust) +
         constant("kDropSpeed", kDropSpeed) + constant("kFlakeSpeed", kFlakeSpeed) +
         constant("kFlowSeconds", kFlowSeconds) + constant("kLeanOfFlow", scene::kLeanOfFlow) +
         constant("kFoamAlbedo", kFoamAlbedo) + constant("kRingsAMetre", kRingsAMetre) +
         constant("kRingFoam", kRingFoam) + constant("kGustSpeed", kGustSpeed) +
         constant("kLeafPliancy", kLeafPliancy) + constant("kLeastMotePixels", kLeastMotePixels) +
         constant("kHistoryMetres", kHistoryMetres) + constant("kCutEarth", kCutEarth) +
         constant("kSunOnCut", kSunOnCut);
}

}  // namespace aleph::render
