#include "worlds/valley/imported_model.h"

namespace aleph::valley {

ImportedModel::ImportedModel(const scene::Loader& loader, voxel::ModelFile file, const Options& options,
                             const WorldPosition& home)
    : loader_(loader), foot_(options.mapPlace("place-at", home)) {
  constexpr float kUsualMostSide = 9;  // Metres.
  const auto longest = static_cast<float>(std::max({file.sides().x, file.sides().y, file.sides().z}));
  const float usual = longest * file.usualUnit();
  const double metres = options.number("place-size", file.build() != nullptr ? usual : std::min(usual, kUsualMostSide));
  const auto make = [model = std::make_shared<voxel::ModelFile>(std::move(file)),
                     unit = metres / longest](const Progress& progress) {
    return model->instances(static_cast<float>(unit), [&] { return progress.proceed(); });
  };
  instances_.emplace(loader.streamer, make);
}

void ImportedModel::update(voxel::Scene& scene, const scenery::Layout& layout) {
  const std::vector<voxel::Instance>* instances = instances_ ? instances_->poll(0) : nullptr;
  if (instances == nullptr || !loader_.uploadAll(*instances)) return;
  foot_.y = Coordinate{} + layout.spotAt(land::Point::under(foot_)).height;
  for (const voxel::Instance& instance : *instances) scene.add(instance, foot_);
  instances_.reset();
}

}  // namespace aleph::valley
