#include "scene/ground/far_things.h"

#include "edit/placings.h"
#include "scenery/drawing/maths.h"
#include "scenery/layout/woods.h"

namespace aleph::scene {
namespace {

constexpr float kWidestThing = 12;  // Metres from its pivot.

}  // namespace

FarThings::FarThings(const scenery::Layout& layout, const Impressions& impressions, const Columns& columns,
                     const edit::Strokes& strokes)
    : layout_(layout),
      impressions_(impressions),
      columns_(columns),
      strokes_(strokes),
      margin_(static_cast<int>(kWidestThing / columns.voxelSize()) + 2),
      stride_(columns.count() + 2 * margin_),
      runs_(static_cast<size_t>(stride_) * stride_) {
  if (columns.voxelSize() < kCoarsestWithTrees) {
    for (const scenery::Thing& thing : layout.tallThingsOn(columns.survey(), columns.side())) add(thing);
  } else {
    addCanopy();
    if (columns.survey().grid.spacing() <= scenery::Layout::kCoarsestWithVillages) addBuildings();
  }
  for (const auto& [thing, since] :
       stampedOn(strokes, columns.survey().grid.corner, columns.side(), layout.land().seed())) {
    if (isTall(thing.specimen.kind)) add(thing, since);
  }
}

void FarThings::add(const scenery::Thing& thing, size_t since) {
  constexpr float kWindowShare = 0.3f;
  constexpr float kRoughHeight = 10;  // Metres: a coarse survey's error.
  if (!strokes_.empty() && isRemoved(strokes_, thing.positionOf(), since, kRoughHeight)) return;
  const Impression& impression = impressions_.of(thing.specimen);
  const scenery::Kind kind = thing.specimen.kind;
  const float voxel = columns_.voxelSize();
  const vec2 pivot = (thing.place - columns_.survey().grid.corner) / voxel;
  const float reach =
      static_cast<float>(impression.reach) * Impression::kSpacing / voxel * thing.scale.x * (isTree(kind) ? 1 : 1.5f);
  const ivec2 first = glm::max(ivec2(glm::floor(pivot - reach)), 1 - margin_);
  const ivec2 last = glm::min(ivec2(glm::floor(pivot + reach)), columns_.count() + margin_ - 2);
  const glm::mat2 toOwn = transpose(glm::mat2(scenery::inPlan(thing.rotation[0]) / thing.scale.x,
                                              scenery::inPlan(thing.rotation[2]) / thing.scale.z));
  const voxel::MaterialIndex above = impression.above[thing.colourVariant % 2];
  for (int z = first.y; z <= last.y; ++z) {
    for (int x = first.x; x <= last.x; ++x) {
      const vec2* column = impression.at(toOwn * (vec2(x, z) + 0.5f - pivot) * voxel);
      const float chance = scenery::chanceAt(x, z, static_cast<int>(thing.place.x));
      if (column == nullptr || chance >= impression.density) continue;
      const int top =
          std::max(columns_.cellOf(thing.height + column->y * thing.scale.y), columns_.cellOf(thing.height) + 1);
      const float bottom = column->x * thing.scale.y;
      Run run{std::min(columns_.cellOf(thing.height + bottom), top - 1), top, above,
              isTree(kind) ? above : impression.side};
      if (isHouse(kind) && chance < kWindowShare) run.window = impressions_.window();
      Run& present = at(x, z);
      if (present.above != 0 && isTree(kind)) {
        const int lowest = std::min(run.bottom, present.bottom);
        if (present.top > top) run = present;
        run.bottom = lowest;
      }
      if (present.bottom == Run::kFromTheGround) run.bottom = Run::kFromTheGround;
      present = run;
    }
  }
}

void FarThings::addCanopy() {
  constexpr scenery::Range kHeight{0.72f, 1.12f};  // Shares of a kind's mean.
  const scenery::Survey& survey = columns_.survey();
  const land::Field moods = scenery::treeMoodsOn(layout_.land(), survey.grid);
  const float plotsAColumn = std::min(columns_.voxelSize() / scenery::kTreeSquareMetres, 1.0f);
  for (int z = 0; z < columns_.count(); ++z) {
    for (int x = 0; x < columns_.count(); ++x) {
      const ivec2 plot = vec2(x, z) * plotsAColumn;
      const uint64_t dice = columns_.diceOf(x, z);
      const ivec2 sample = columns_.sampleOf(x, z, dice);
      const int ground = columns_.groundTop(x, z);
      if (columns_.waterTop(x, z) > ground || survey.cover.snow.at(sample.x, sample.y) > 0.5f) continue;
      Random random(columns_.diceOf(plot.x, plot.y));
      const std::optional<scenery::Kind> kind = treeFor(habitatAt(survey, moods, sample), random);
      if (!kind) continue;
      const Impression& impression = impressions_.of({*kind});
      const voxel::MaterialIndex entry = impression.above[random.below(2)];
      const float cells = impression.meanTop * kHeight.draw(random) / (columns_.voxelSize() * columns_.stretch());
      at(x, z) = {Run::kFromTheGround, ground + static_cast<int>(cells + unitFloat(dice)), entry, entry};
    }
  }
}

void FarThings::addBuildings() {
  const land::Point corner = columns_.survey().grid.corner;
  for (const auto& parish : layout_.parishesIn(corner, corner + vec2(columns_.side()))) {
    if (parish->village() == nullptr) continue;
    for (const scenery::Thing& house : parish->village()->buildings) {
      const ivec2 column = glm::floor((house.place - corner) / columns_.voxelSize());
      if (columns_.has(column.x, column.y)) add(house);
    }
  }
}

bool FarThings::isOpen(int x, int y, int z) const {
  return !at(x, z).holds(y) && (!columns_.has(x, z) || y >= columns_.groundTop(x, z));
}

void FarThings::forEachBareCell(const std::function<void(ivec3, voxel::MaterialIndex)>& visit) const {
  for (int z = 1 - margin_; z < columns_.count() + margin_ - 1; ++z) {
    for (int x = 1 - margin_; x < columns_.count() + margin_ - 1; ++x) {
      const Run& run = at(x, z);
      if (run.above == 0) continue;
      const int lowest = hidesGround(x, z) ? columns_.lowestBareGround(x, z) : run.bottom;
      for (int y = lowest; y < run.top - 1; ++y) {
        if (!isOpen(x - 1, y, z) && !isOpen(x + 1, y, z) && !isOpen(x, y, z - 1) && !isOpen(x, y, z + 1)) continue;
        visit({x, y, z}, run.window != 0 && y == std::min(lowest + 1, run.top - 2) ? run.window : run.side);
      }
      visit({x, run.top - 1, z}, run.above);
    }
  }
}

}  // namespace aleph::scene
