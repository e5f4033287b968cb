#include "scene/edits/fittings.h"

#include "aleph/error.h"
#include "edit/placings.h"
#include "scene/edits/carved_model.h"
#include "scene/outlook.h"
#include "scenery/drawing/canvas.h"
#include "voxel/model_file.h"

namespace aleph::scene {
namespace {

using edit::Action;

// In metres.
constexpr float kModelsReach = 3000;
constexpr float kLampsReach = 500;
constexpr double kBetweenListings = 64;

}  // namespace

std::vector<voxel::Instance> instancesOf(const edit::ImportedFile& file) {
  const auto model = voxel::ModelFile::readToShow(file.bytes, file.name);
  return model.instances(model.usualUnit());
}

voxel::Instance stamped(voxel::Instance instance, const edit::Stamp& stamp) {
  instance.position = stamp.rotation() * instance.position * stamp.scale();
  instance.axes = stamp.rotation() * instance.axes;
  instance.voxelSize *= stamp.scale();
  return instance;
}

voxel::Instance lantern() {
  constexpr int kVoxelsPerMetre = 100;
  constexpr float kHalf = 0.06f;
  constexpr voxel::MaterialIndex kIron = 1, kHorn = 2;
  scenery::Canvas canvas(kVoxelsPerMetre);
  const auto iron = [](vec3) { return kIron; };
  canvas.box({{-kHalf, -0.13f, -kHalf}, {kHalf, 0.05f, kHalf}}, [](vec3 point) {
    return std::min(std::abs(point.x), std::abs(point.z)) > kHalf - 0.012f ? kIron : kHorn;
  });
  canvas.box({{-0.07f, -kLanternHalfHeight, -0.07f}, {0.07f, -0.13f, 0.07f}}, iron);
  for (int step = 0; step < 6; ++step) {
    const float half = 0.08f - 0.012f * static_cast<float>(step), height = 0.05f + 0.01f * static_cast<float>(step);
    canvas.box({{-half, height, -half}, {half, height + 0.01f, half}}, iron);
  }
  canvas.curve({{-0.03f, 0.1f, 0}, {0, 0.21f, 0}, {0.03f, 0.1f, 0}}, {kIron}, {0, 1});
  auto palette = std::make_shared<voxel::Palette>();
  scenery::paint(*palette, {kIron}, scenery::plain(0x2c2826), scenery::kIronFinish);
  scenery::paint(*palette, {kHorn}, scenery::plain(0xffc078), {.emission = 120});
  return {.model = std::make_shared<voxel::Model>(canvas.takeVoxels()),
          .palette = palette,
          .voxelSize = canvas.voxel(),
          .role = voxel::Role::Passable};
}

void Fittings::restroke(const edit::Strokes& changes, ImportedFiles files) {
  files_ = std::move(files);
  if (changes.empty()) return;
  if (listedAt_ && changes.touch(edit::Bounds::around(*listedAt_, vec3(kModelsReach)).column(), edit::kPlacing)) list();
  for (auto& [index, fitting] : fittings_) {
    const auto* models = fitting.isShown && fitting.stroke.action == Action::Stamp ? modelsOf(fitting.stroke) : nullptr;
    const WorldPosition pivot = edit::positionOf(fitting.stroke.at);
    for (size_t part = 0; models != nullptr && part < models->size(); ++part) {
      const voxel::Instance instance = stamped((*models)[part], fitting.stroke.stamp);
      if (changes.touch(boundsOf(instance, pivot), actionsOn(instance)))
        entities_.show(fitting.entities[part], instance, pivot, index + 1);
    }
  }
}

void Fittings::list() {
  const edit::Strokes& strokes = entities_.strokes();
  std::map<size_t, Fitting> listed;
  for (const auto& [action, reach] : {std::pair(Action::Stamp, kModelsReach), {Action::Lamp, kLampsReach}}) {
    for (const size_t index : strokes.find(edit::Bounds::around(*listedAt_, vec3(reach)).column(), only(action))) {
      const edit::Stroke& stroke = strokes[index];
      if (action == Action::Stamp && !stroke.stamp.isImported) continue;
      if (isRemoved(strokes, edit::positionOf(stroke.at), index)) continue;
      const auto known = fittings_.find(index);
      known != fittings_.end() && known->second.stroke == stroke ? void(listed.insert(fittings_.extract(known)))
                                                                 : void(listed[index] = {stroke});
    }
  }
  for (auto& [index, fitting] : std::exchange(fittings_, std::move(listed))) hide(fitting);
  awaited_ = 1;
}

const std::vector<voxel::Instance>* Fittings::modelsOf(const edit::Stroke& stroke) {
  if (stroke.action == Action::Lamp) {
    if (lantern_.empty()) lantern_ = {lantern()};
    return &lantern_;
  }
  // A file is checked when it is taken in, so only a forged save has a bad one. It shows nothing.
  const auto make = [file = files_.at(stroke.stamp.model)](const Progress&) -> std::vector<voxel::Instance> {
    try {
      return instancesOf(*file);
    } catch (const InputError&) {
      return {};
    }
  };
  return models_.try_emplace(stroke.stamp.model, streamer_, make).first->second.poll(turn::kFirstPicture);
}

void Fittings::show(size_t index, Fitting& fitting) {
  constexpr voxel::PointLight kFlame{{}, 0.17f, {4.4f, 2.7f, 1.3f}, 20};
  const std::vector<voxel::Instance>* models = modelsOf(fitting.stroke);
  if (models == nullptr) return;
  const WorldPosition pivot = edit::positionOf(fitting.stroke.at);
  const bool isLamp = fitting.stroke.action == Action::Lamp;
  for (const voxel::Instance& model : *models)
    entities_.show(fitting.entities.emplace_back(), stamped(model, fitting.stroke.stamp), pivot,
                   isLamp ? SIZE_MAX : index + 1);
  if (isLamp) fitting.light = scene_.addLight({kFlame, pivot});
  fitting.isShown = true;
}

void Fittings::hide(Fitting& fitting) {
  for (voxel::EntityId& entity : fitting.entities) entities_.remove(entity);
  if (fitting.light) scene_.remove(fitting.light);
}

void Fittings::update(const WorldPosition& eye) {
  if (!listedAt_ || length(eye - *listedAt_) > kBetweenListings) {
    listedAt_ = eye;
    list();
  }
  if (std::exchange(awaited_, 0) == 0) return;
  for (auto& [index, fitting] : fittings_) {
    if (!fitting.isShown) show(index, fitting);
    awaited_ += fitting.isShown ? 0 : 1;
  }
}

std::optional<WorldPosition> Fittings::pivotOf(voxel::EntityId entity) const {
  for (const auto& [index, fitting] : fittings_) {
    if (std::ranges::count(fitting.entities, entity) > 0) return edit::positionOf(fitting.stroke.at);
  }
  return std::nullopt;
}

}  // namespace aleph::scene
