#include "worlds/valley/imported_model.h"

#include "voxel/magica/scene.h"

namespace aleph::valley {

ImportedModel::ImportedModel(const scene::Loader& loader, voxel::magica::File file, const Options& options,
                             const WorldPosition& home)
    : loader_(loader), foot_(options.mapPlace("place-at", home)) {
  constexpr double kUsualVoxel = 0.1;  // Metres.
  constexpr double kUsualMostSide = 9;
  const voxel::magica::Summary summary = summarize(file);
  const ivec3 sides = glm::max(summary.high - summary.low, 1);
  const int longest = std::max({sides.x, sides.y, sides.z});
  const double metres = options.number("place-size", std::min(longest * kUsualVoxel, kUsualMostSide));
  instances_.emplace(loader.streamer, [file = std::move(file), voxelSize = metres / longest](const Progress& progress) {
    return instancesOf(file, static_cast<float>(voxelSize), [&] { return progress.proceed(); });
  });
}

void ImportedModel::update(voxel::Scene& scene, const scenery::Layout& layout) {
  const std::vector<voxel::Instance>* instances = instances_ ? instances_->poll(0) : nullptr;
  if (instances == nullptr || !loader_.uploadAll(*instances)) return;
  foot_.y = Coordinate{} + layout.spotAt(land::Point::under(foot_)).height;
  for (const voxel::Instance& instance : *instances) scene.add(instance, foot_);
  instances_.reset();
}

}  // namespace aleph::valley
