#include "scene/edits/carved_entities.h"

#include <mutex>
#include <utility>

#include "scene/edits/carved_model.h"
#include "scene/outlook.h"

namespace aleph::scene {
namespace {

constexpr int kCoarsest = voxel::Model::kCoarsestFirstLevel;

/// The finest level that the tracers could choose, once the eye has come a little nearer.
int levelFor(float voxelSize, const edit::Bounds& bounds, edit::Millimetres eye, float pixelAngle) {
  constexpr float kHeadStart = 3;  // Metres.
  const float away = length(vec3(glm::clamp(eye, bounds.low, bounds.high) - eye)) / 1000 - kHeadStart;
  const auto voxelsAPixel = static_cast<unsigned>(std::clamp(1.25f * away * pixelAngle / voxelSize, 0.0f, 1e6f));
  return std::min(static_cast<int>(std::bit_width(voxelsAPixel >> 1)), kCoarsest);
}

bool isLarge(const edit::Stroke& stroke) {
  constexpr int kLargestQuick = 600;  // Millimetres.
  return std::max({stroke.half.x, stroke.half.y, stroke.half.z}) > kLargestQuick;
}

}  // namespace

/// The work behind each piece of the stream, until a worker takes it.
struct CarvedEntities::Orders {
  using Work = std::function<Adoption(const Progress&)>;

  std::mutex mutex;
  std::map<int64_t, Work> waiting;

  void put(int64_t order, Work work) {
    const std::scoped_lock lock(mutex);
    waiting.emplace(order, std::move(work));
  }
  Work take(int64_t order) {
    const std::scoped_lock lock(mutex);
    const auto entry = waiting.extract(order);
    return entry ? std::move(entry.mapped()) : Work();
  }
};

CarvedEntities::CarvedEntities(Streamer& streamer, voxel::Scene& scene)
    : scene_(scene), orders_(std::make_shared<Orders>()) {
  stream_ = streamer.open({[orders = orders_](StreamKey key, const Progress& progress) {
                             const Orders::Work work = orders->take(key.x);
                             return work ? work(progress) : Adoption();
                           },
                           [](StreamKey) { return INFINITY; }});
}

void CarvedEntities::restroke(const edit::Strokes& strokes, const edit::Strokes& changes) {
  strokes_ = strokes;
  changes_ = changes;
}

void CarvedEntities::show(voxel::EntityId& entity, const voxel::Instance& instance, const WorldPosition& anchor,
                          size_t since) {
  const edit::Actions actions = strokes_.empty() && items_.empty() ? 0 : actionsOn(instance);
  const edit::Bounds bounds = actions != 0 ? boundsOf(instance, anchor) : edit::Bounds{};
  if (!entity) {
    entity = scene_.add(instance, anchor);
  } else if (const auto known = items_.find(entity); !strokes_.touch(bounds, actions, since)) {
    if (known != items_.end()) orders_->take(known->second.order), items_.erase(known);
    return scene_.replace(entity, instance, anchor);
  }
  if (!strokes_.touch(bounds, actions, since)) return;

  Item& item = items_[entity];
  const voxel::Instance before = std::exchange(item.original, instance);
  item.anchor = anchor, item.bounds = bounds, item.since = since;
  const std::vector<edit::Stroke> changes = changes_.within(bounds, actions);
  item.isOutdated = item.isOutdated || !changes.empty();
  item.wantsDraft = item.wantsDraft || std::ranges::any_of(changes, isLarge) || (!item.copy && changes.empty());
  if (!changes.empty()) item.turn = turn::kEdits;
  if (before.model != instance.model) {
    orders_->take(item.order);
    item.isOutdated = item.isOutdated || item.order != 0;
    item.order = 0;
    item.firstLevel = kCoarsest + 1;
  }
  if (item.copy && before.palette != instance.palette) place(entity, item);
}

void CarvedEntities::remove(voxel::EntityId& entity) {
  if (const auto known = items_.extract(entity)) orders_->take(known.mapped().order);
  scene_.remove(std::exchange(entity, {}));
}

/// A palette of its own, since the scene lets only colours and glow change in one that it holds.
void CarvedEntities::place(voxel::EntityId entity, Item& item) {
  item.palette = std::make_shared<voxel::Palette>(*item.copy->palette);
  std::ranges::copy(*item.original.palette, item.palette->begin());
  item.copy->palette = item.palette;
  scene_.replace(entity, *item.copy, item.anchor);
}

void CarvedEntities::repaint() {
  for (auto& [entity, item] : items_) {
    if (!item.copy ||
        std::ranges::equal(*item.original.palette, std::span(*item.palette).first(item.original.palette->size())))
      continue;
    std::ranges::copy(*item.original.palette, item.palette->begin());
    scene_.repaint(*item.palette);
  }
}

void CarvedEntities::order(voxel::EntityId entity, Item& item, int firstLevel) {
  voxel::Instance original = item.original;
  original.palette = std::make_shared<voxel::Palette>(*original.palette);  // Its owner may repaint it meanwhile.
  item.isOutdated = false;
  item.order = ++lastOrder_;
  orders_->put(item.order, [=, this, strokes = strokes_, anchor = item.anchor, bounds = item.bounds, since = item.since,
                            isUrgent = item.turn < 0, number = item.order](const Progress& progress) {
    // One that a visitor waits for keeps its worker, even from the frame.
    const auto pause = [&] { isUrgent || progress.proceed(); };
    voxel::Instance copy =
        carved(original, anchor, strokes.within(bounds, actionsOn(original), since), firstLevel, pause);
    return Adoption([=, this, copy = std::move(copy)] {
      const auto entry = items_.find(entity);
      if (entry == items_.end() || entry->second.order != number) return;
      Item& made = entry->second;
      made.order = 0;
      made.firstLevel = firstLevel;
      made.copy = copy;
      if (!made.isOutdated) made.turn = turn::kGround;
      place(entity, made);
    });
  });
}

void CarvedEntities::update(const WorldPosition& eye, float pixelAngle) {
  constexpr int kDraftLevels = 3;
  const edit::Millimetres from = edit::toMillimetres(eye);
  changes_ = {};
  awaited_ = outdated_ = 0;
  for (auto& [entity, item] : items_) {
    const int level = levelFor(item.original.voxelSize, item.bounds, from, pixelAngle);
    // A copy that is finer than it need be stays, unless it is far finer.
    const bool isMisfit = level < item.firstLevel || level > item.firstLevel + 1;
    if (item.order == 0 && (item.isOutdated || isMisfit))
      order(entity, item, std::exchange(item.wantsDraft, false) ? std::min(level + kDraftLevels, kCoarsest) : level);
    if (item.order == 0) continue;
    stream_->want({.x = item.order}, item.turn);
    ++awaited_;
    outdated_ += !item.copy || item.turn < 0 ? 1 : 0;
  }
}

}  // namespace aleph::scene
