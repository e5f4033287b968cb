#pragma once

#include "core/pending.h"
#include "edit/saved_world.h"
#include "scene/edits/carved_entities.h"

namespace aleph::scene {

using ImportedFiles = std::vector<std::shared_ptr<const edit::ImportedFile>>;

/// A file's shapes as a stamp sets them down, from its pivot. Throws InputError for a bad file.
std::vector<voxel::Instance> instancesOf(const edit::ImportedFile& file);
voxel::Instance stamped(voxel::Instance instance, const edit::Stamp& stamp);

/// The lantern that a stroke sets down. Its pivot is its flame.
voxel::Instance lantern();
inline constexpr float kLanternHalfHeight = 0.16f;

/// Keeps in a scene what strokes have set down and no layout knows of: lamps, and the models of a visitor's files.
class Fittings {
 public:
  Fittings(Streamer& streamer, voxel::Scene& scene, CarvedEntities& entities)
      : streamer_(streamer), scene_(scene), entities_(entities) {}

  /// After the entities' own.
  void restroke(const edit::Strokes& changes, ImportedFiles files);
  void update(const WorldPosition& eye);
  bool isWhole() const { return awaited_ == 0; }

  std::optional<WorldPosition> pivotOf(voxel::EntityId entity) const;

 private:
  struct Fitting {
    edit::Stroke stroke;
    std::vector<voxel::EntityId> entities;
    voxel::LightId light;
    bool isShown = false;
  };

  void list();
  void show(size_t index, Fitting& fitting);
  void hide(Fitting& fitting);
  /// Null until they are made.
  const std::vector<voxel::Instance>* modelsOf(const edit::Stroke& stroke);

  Streamer& streamer_;
  voxel::Scene& scene_;
  CarvedEntities& entities_;
  ImportedFiles files_;
  std::map<uint16_t, Pending<std::vector<voxel::Instance>>> models_;  ///< By file.
  std::vector<voxel::Instance> lantern_;
  std::map<size_t, Fitting> fittings_;  ///< By stroke.
  std::optional<WorldPosition> listedAt_;
  int awaited_ = 0;
};

}  // namespace aleph::scene
