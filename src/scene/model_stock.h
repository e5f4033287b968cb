#pragma once

#include "scene/loader.h"
#include "scene/model_shelf.h"
#include "scenery/layout/thing.h"
#include "voxel/scene.h"

namespace aleph::scene {

/// It stands at the thing's pivot.
voxel::Instance instanceOf(const scenery::Thing& thing, std::shared_ptr<const voxel::Model> model, int voxelsPerMetre,
                           std::shared_ptr<const voxel::Model> body, std::shared_ptr<const voxel::Palette> palette);

/// The models and palettes of a layout's things. A model is made when something first needs it. A fine one is let go
/// once the eye has left the last thing that used it behind; bodies are small, and stay.
class ModelStock {
 public:
  ModelStock(Loader loader, voxel::Scene& scene, scenery::Season season);

  /// Orders a model, unless that has been done, and returns whether it can be used. `turn` is among the streams'
  /// pieces.
  bool order(const scenery::Specimen& specimen, int voxelsPerMetre, double turn);
  bool holds(const scenery::Specimen& specimen, int voxelsPerMetre) const;
  /// Call it each frame.
  void update(land::Point eye);
  /// Grows whenever a model arrives, or an order is dropped.
  int revision() const { return revision_; }
  /// Of the bodies, or of the finer models: those that can be used, and all that were ordered.
  ivec2 count(bool bodies) const;

  /// Lights the windows and lamps of the instances that were handed out, and of those to come. Returns whether that
  /// changed them.
  bool setGlow(float glow);
  /// The stock must hold this model, and the body.
  voxel::Instance instanceOf(const scenery::Thing& thing, int voxelsPerMetre, bool hasClearPanes);
  /// Of the models that the scene does not count.
  size_t spareBytes() const;

 private:
  struct Item {
    std::unique_ptr<ModelShelf> shelf;  ///< Until the model can be used.
    std::shared_ptr<const voxel::Model> model;
    double turn = 0;
    land::Point lastNeededAt;
  };
  using Key = std::pair<scenery::Specimen, int>;

  struct Paintwork {
    scenery::Specimen specimen;
    int colourVariant = 0;
    bool hasClearPanes = false;

    auto operator<=>(const Paintwork&) const = default;
  };

  void forgetWhatIsLeftBehind();
  voxel::Palette paletteFor(const Paintwork& paintwork) const;

  Loader loader_;
  voxel::Scene& scene_;
  scenery::Season season_;
  std::map<Key, Item> items_;  ///< By voxels a metre.
  std::map<Paintwork, std::shared_ptr<voxel::Palette>> palettes_;
  land::Point eye_;
  land::Point sweptAt_;
  int awaited_ = 0;
  int revision_ = 0;
  float glow_ = 0;
};

}  // namespace aleph::scene
