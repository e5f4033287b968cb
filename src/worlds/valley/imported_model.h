#pragma once

#include "core/options.h"
#include "core/pending.h"
#include "scene/loader.h"
#include "scenery/layout/layout.h"
#include "voxel/model_file.h"
#include "voxel/scene.h"

namespace aleph::valley {

/// A visitor's own model, standing in the valley.
class ImportedModel {
 public:
  /// Reads the options place-at and place-size. Throws InputError for a bad one.
  ImportedModel(const scene::Loader& loader, voxel::ModelFile file, const Options& options, const WorldPosition& home);

  void update(voxel::Scene& scene, const scenery::Layout& layout);
  bool isWhole() const { return !instances_; }

 private:
  scene::Loader loader_;
  WorldPosition foot_;
  std::optional<Pending<std::vector<voxel::Instance>>> instances_;
};

}  // namespace aleph::valley
