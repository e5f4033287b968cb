#include "scene/model_stock.h"

#include <utility>

namespace aleph::scene {

using scenery::kBodyVoxelsPerMetre;
using scenery::kStrongestWind;

voxel::Instance instanceOf(const scenery::Thing& thing, std::shared_ptr<const voxel::Model> model, int voxelsPerMetre,
                           std::shared_ptr<const voxel::Model> body, std::shared_ptr<const voxel::Palette> palette) {
  const scenery::Specimen& specimen = thing.specimen;
  const float size = thing.scale.y;
  // A door gives way to one who walks into it.
  const bool isSoft = specimen.part == scenery::Part::Moving ||
                      (categoryOf(specimen.kind) >= scenery::Category::Prop && measure(specimen).footprint.x == 0);
  return {.model = std::move(model),
          .palette = std::move(palette),
          .axes = thing.axes() / size,
          .voxelSize = size / static_cast<float>(voxelsPerMetre),
          .role = isSoft ? voxel::Role::Passable : voxel::Role::Obstacle,
          .body = {std::move(body), size / kBodyVoxelsPerMetre},
          .flex = kStrongestWind * std::abs(flexOf(specimen))};
}

ModelStock::ModelStock(Loader loader, voxel::Scene& scene, scenery::Season season)
    : loader_(std::move(loader)), scene_(scene), season_(season) {}

bool ModelStock::order(const scenery::Specimen& specimen, int voxelsPerMetre, double turn) {
  const auto [entry, isNew] = items_.try_emplace({specimen, voxelsPerMetre});
  Item& item = entry->second;
  if (isNew) {
    item.shelf = std::make_unique<ModelShelf>(loader_.streamer, loader_.cache,
                                              std::vector{orderFor(specimen, voxelsPerMetre, season_)});
    ++awaited_;
  }
  item.turn = isNew ? turn : std::min(item.turn, turn);
  item.lastNeededAt = eye_;
  return item.model != nullptr;
}

bool ModelStock::holds(const scenery::Specimen& specimen, int voxelsPerMetre) const {
  const auto entry = items_.find({specimen, voxelsPerMetre});
  return entry != items_.end() && entry->second.model;
}

void ModelStock::forgetWhatIsLeftBehind() {
  constexpr float kKeptFor = 120;  // Metres.
  for (auto& [key, item] : items_) {
    if (item.model && scene_.uses(*item.model)) item.lastNeededAt = eye_;
  }
  revision_ += static_cast<int>(std::erase_if(items_, [&](const auto& entry) {
    const bool isDropped =
        entry.first.second != kBodyVoxelsPerMetre && length(entry.second.lastNeededAt - eye_) > kKeptFor;
    awaited_ -= isDropped && entry.second.shelf ? 1 : 0;
    return isDropped;
  }));
  std::erase_if(palettes_, [](const auto& entry) { return entry.second.use_count() == 1; });
}

void ModelStock::update(land::Point eye) {
  constexpr float kBetweenSweeps = 16;  // Metres.
  eye_ = eye;
  if (length(eye - sweptAt_) > kBetweenSweeps) {
    sweptAt_ = eye;
    forgetWhatIsLeftBehind();
  }
  if (awaited_ == 0) return;
  Models made;
  for (auto& [key, item] : items_) {
    if (item.shelf) item.shelf->isFull() ? made.push_back(item.shelf->models()[0]) : item.shelf->want(item.turn);
  }
  if (made.empty() || !loader_.upload(made)) return;
  for (auto& [key, item] : items_) {
    if (item.shelf && item.shelf->isFull()) item.model = std::exchange(item.shelf, nullptr)->models()[0];
  }
  awaited_ -= static_cast<int>(made.size());
  ++revision_;
}

ivec2 ModelStock::count(bool bodies) const {
  ivec2 count(0);
  for (const auto& [key, item] : items_) {
    if ((key.second == kBodyVoxelsPerMetre) == bodies) count += ivec2(item.model ? 1 : 0, 1);
  }
  return count;
}

voxel::Palette ModelStock::paletteFor(const Paintwork& paintwork) const {
  voxel::Palette palette = paletteOf(paintwork.specimen, season_, glow_, paintwork.colourVariant);
  if (paintwork.hasClearPanes) scenery::clearPanes(palette);
  return palette;
}

bool ModelStock::setGlow(float glow) {
  if (std::exchange(glow_, glow) == glow) return false;
  for (const auto& [key, palette] : palettes_) {
    if (!isBuilding(key.specimen.kind) && key.specimen.kind != scenery::Kind::Lamp) continue;
    *palette = paletteFor(key);
    scene_.repaint(*palette);
  }
  return true;
}

voxel::Instance ModelStock::instanceOf(const scenery::Thing& thing, int voxelsPerMetre, bool hasClearPanes) {
  const scenery::Specimen& specimen = thing.specimen;
  // All the parts of a thing share a palette, and so do all letters and all of a house's furniture.
  const bool variesInColour = specimen.kind != scenery::Kind::Letter && specimen.kind != scenery::Kind::Furniture;
  const Paintwork paintwork{
      {specimen.kind, variesInColour ? specimen.variant : 0, specimen.seed}, thing.colourVariant, hasClearPanes};
  auto& palette = palettes_[paintwork];
  if (!palette) palette = std::make_shared<voxel::Palette>(paletteFor(paintwork));
  return scene::instanceOf(thing, items_.at({specimen, voxelsPerMetre}).model, voxelsPerMetre,
                           items_.at({specimen, kBodyVoxelsPerMetre}).model, palette);
}

size_t ModelStock::spareBytes() const {
  size_t bytes = 0;
  for (const auto& [key, item] : items_) bytes += item.model && !scene_.uses(*item.model) ? item.model->bytes() : 0;
  return bytes;
}

}  // namespace aleph::scene
