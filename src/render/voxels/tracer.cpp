#include "render/voxels/tracer.h"

#include "voxel/contact.h"
#include "voxel/occlusion.h"
#include "voxel/picture.h"

namespace aleph::render {
namespace {

class CpuTracer final : public Tracer {
 public:
  CpuTracer(gpu::Device& device, JobPool& jobs) : device_(device), jobs_(jobs) {}

  void trace(Frame& frame, const voxel::Scene& scene, const voxel::Shot& shot, const voxel::TileLists& tiles,
             const LayerTextures& layers) override {
    frame.runOnCpu("trace", [&] {
      voxel::tracePicture(scene, shot, tiles, jobs_, picture_);
      occlusion_.measure(shot.view, picture_[static_cast<int>(voxel::Layer::Solid)], jobs_);
      for (size_t layer = 0; layer < layers.size(); ++layer) {
        if (!picture_[layer].empty()) device_.write(layers[layer], {.size = shot.view.size}, picture_[layer]);
      }
    });
  }

  bool hides(const geometry::Box& box) const override { return occlusion_.hides(box); }

 private:
  gpu::Device& device_;
  JobPool& jobs_;
  voxel::Picture picture_;
  voxel::Occlusion occlusion_;
};

}  // namespace

std::unique_ptr<Tracer> makeCpuTracer(gpu::Device& device, JobPool& jobs) {
  return std::make_unique<CpuTracer>(device, jobs);
}

std::string voxelDeclarations() {
  using wgsl::constant;
  const auto number = [](auto value) { return static_cast<uint32_t>(value); };
  return constant("kMostLamps", number(voxel::kMostLamps)) + constant("kSkyBit", number(voxel::kSkyBit)) +
         constant("kPatternSide", number(voxel::kPatternSide)) +
         constant("kFullyOpen", number(voxel::Surface::kFullyOpen)) +
         constant("kOpennessShift", number(voxel::Contacts::kOpennessShift)) +
         constant("kMovingShift", number(voxel::Contacts::kMovingShift)) +
         constant("kLitShift", number(voxel::Contacts::kLitShift)) +
         constant("kSmoothestCreased", number(voxel::kSmoothestCreased)) +
         constant("kFoliage", number(voxel::Substance::Foliage)) + constant("kGlass", number(voxel::Substance::Glass)) +
         constant("kWater", number(voxel::Substance::Water)) + constant("kBrightestGlow", voxel::kBrightestGlow) +
         constant("kRoughestMirror", static_cast<float>(voxel::kRoughestMirror) / 255 + 1e-3f);
}

gpu::Buffer createLampBuffer(gpu::Device& device) {
  return device.createBuffer(sizeof(voxel::Lamp) * voxel::kMostLamps, WGPUBufferUsage_Uniform);
}

}  // namespace aleph::render
