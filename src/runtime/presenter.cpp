#include "runtime/presenter.h"

#include "runtime/sounds.h"

namespace aleph::runtime {
namespace {

constexpr double kTurn = 20;  // Among the streams: as ground so many metres away.

}  // namespace

const scene::ModelShelf& Presenter::shelfOf(const Design& design) {
  const std::pair key(design.generator, design.isCreature() ? 0 : design.variant);
  if (const auto known = shelves_.find(key); known != shelves_.end()) return known->second;
  return shelves_
      .try_emplace(key, loader_.streamer, loader_.cache, simulation_.designs()->ordersFor(design, voxelsPerMetre_))
      .first->second;
}

void Presenter::hideParts(Shown& shown) {
  if (shown.first) scene_.remove(std::exchange(shown.first, {}));
  for (const voxel::EntityId part : std::exchange(shown.others, {})) scene_.remove(part);
}

void Presenter::hide(Shown& shown) {
  hideParts(shown);
  if (shown.light) scene_.remove(std::exchange(shown.light, {}));
  shown.soundings = 0;
  shown.shelf = nullptr;
}

void Presenter::showParts(Shown& shown, const Node& node, const WorldPosition& pivot, const mat3& axes, bool isNew) {
  const Appearance& appearance = node.appearance;
  const bool isAnimation = appearance.framesASecond > 0;
  const auto played =
      static_cast<int64_t>(std::max(simulation_.now.seconds - appearance.since, 0.0) * appearance.framesASecond);
  const int frame = appearance.design ? appearance.design->frame
                    : isAnimation     ? static_cast<int>(played % std::ssize(appearance.parts))
                                      : 0;
  const bool turnsPage = std::exchange(shown.frame, frame) != frame;
  if (shown.first && !isNew && !(turnsPage && isAnimation)) {
    hasStirred_ = hasStirred_ || turnsPage || scene_[shown.first].pivot != pivot;
    scene_.move(shown.first, pivot, axes);
    for (const voxel::EntityId part : shown.others) scene_.move(part, pivot, axes);
    if (turnsPage) scene_.setModel(shown.first, shown.shelf->models()[frame]);
    return;
  }
  hideParts(shown);
  for (voxel::Instance part : isAnimation ? std::span(appearance.parts).subspan(frame, 1) : appearance.parts) {
    if (appearance.design) {
      part.model = shown.shelf->models()[frame];
      part.voxelSize = 1 / static_cast<float>(Designs::voxelsPerMetre(*appearance.design, voxelsPerMetre_));
    }
    part.axes = axes;
    part.role = node.isSoft ? voxel::Role::Passable : voxel::Role::Obstacle;
    (shown.first ? shown.others.emplace_back() : shown.first) = scene_.add(part, pivot);
  }
}

void Presenter::emit(Shown& shown, const Appearance& appearance, vec3 offset, play::Output& output) const {
  constexpr double kLatest = 0.5;  // Seconds. After that, a sound that was missed stays so.
  const double age = simulation_.now.seconds - appearance.since, period = appearance.sound->period;
  const int64_t round = period > 0 ? static_cast<int64_t>(age / period) : 0;
  const sound::Source source{offset, appearance.sound->loudness};
  output.emitters.emplace_back(shown.entity.id, source);
  if (std::exchange(shown.soundings, round + 1) == round + 1 || age - static_cast<double>(round) * period > kLatest)
    return;
  sound::Cue& cue = output.cues.emplace_back(cueOf(*appearance.sound));
  cue.source = source;
  cue.emitter = shown.entity.id;
}

bool Presenter::refresh(Shown& shown, const Moment& moment, play::Output& output) {
  constexpr float kBulbRadius = 0.24f;
  const Entities& entities = simulation_.entities();
  if (!entities.has(shown.entity)) return hide(shown), false;
  const Node& node = entities[shown.entity];
  const Appearance& appearance = node.appearance;
  const bool isNew = std::exchange(shown.revision, node.revision) != node.revision;
  if (isNew) hide(shown);
  const game::Placement placement = entities.placementAt(node, moment.share);
  const WorldPosition pivot = unchecked(placement.position);
  const mat3 axes = axesOf(placement.rotation, placement.scale);
  bool isSeen = shown.entity != moment.unseen, mayChange = entities.isMoving(node) || appearance.framesASecond > 0;
  if (appearance.design) {
    if (shown.shelf == nullptr) shown.shelf = &shelfOf(*appearance.design);
    const bool isCreature = appearance.design->isCreature();
    isSeen = isSeen && shown.shelf->isFull() &&
             !(isCreature && length(vec3(pivot - moment.eye)) * moment.pixelAngle >
                                 appearance.design->leastPixel() * placement.scale);
    mayChange = mayChange || isCreature || !shown.shelf->isFull();
  }
  isSeen ? showParts(shown, node, pivot, axes, isNew) : hideParts(shown);
  if (const std::optional<Light>& light = appearance.light) {
    if (!shown.light) shown.light = scene_.addLight({});
    scene_.setLight(shown.light, {{axes * toEngine(light->position), kBulbRadius,
                                   api::lightOf(light->colour) * light->brightness, light->range},
                                  pivot});
  }
  if (appearance.sound) emit(shown, appearance, pivot - moment.eye, output);
  return mayChange || appearance.sound;
}

void Presenter::serveErrands() {
  std::erase_if(errands_, [](const auto& entry) { return entry.first->isDone(); });
  for (const std::shared_ptr<Errand>& errand : simulation_.errands()) {
    if (errand->isDone()) continue;
    const auto work = [errand](const Progress&) { return errand->run(), true; };
    errands_.try_emplace(errand, loader_.streamer, work).first->second.poll(kTurn);
  }
}

void Presenter::present(const Moment& moment, play::Output& output) {
  Entities& entities = simulation_.entities();
  std::vector<game::Entity> changed = entities.takeChanged(std::exchange(isFirst_, false));
  if (unseen_ != moment.unseen) changed.insert(changed.end(), {std::exchange(unseen_, moment.unseen), moment.unseen});
  for (const game::Entity entity : changed) {
    const uint32_t slot = Entities::slotOf(entity);
    if (slot >= shown_.size()) shown_.resize(slot + 1);
    Shown& shown = shown_[slot];
    if (entity != shown.entity && entities.has(entity)) hide(shown), shown.entity = entity;
    if (!std::exchange(shown.isActive, true)) active_.push_back(slot);
  }
  hasStirred_ = std::exchange(simulation_.requests.turnsDoors, false);
  std::erase_if(active_,
                [&](uint32_t slot) { return !(shown_[slot].isActive = refresh(shown_[slot], moment, output)); });
  lacksModels_ = false;
  for (auto& [key, shelf] : shelves_) {
    if (!shelf.isFull()) shelf.want(key.first < scenery::kKinds ? 0 : kTurn), lacksModels_ = true;
  }
  serveErrands();

  for (const auto& [position, radius, colour] : simulation_.screen.sparks) {
    if (output.motes.size() == scene::kMostMotes) break;
    const float least = 1.2f * moment.pixelAngle * static_cast<float>(length(unchecked(position) - moment.eye));
    output.motes.push_back({unchecked(position) - scene_.origin(), std::max(radius, least), api::lightOf(colour) * 3.0f,
                            1, api::lightOf(colour) * 0.12f});
  }
  for (auto& [cue, position] : std::exchange(simulation_.requests.cues, {})) {
    cue.source.offset = position - moment.eye;
    output.cues.push_back(std::move(cue));
  }
  std::ranges::move(std::exchange(simulation_.requests.notices, {}), std::back_inserter(output.notices));
}

game::Entity Presenter::entityOf(voxel::EntityId part) const {
  const auto owner = std::ranges::find_if(
      shown_, [&](const Shown& any) { return any.first == part || std::ranges::count(any.others, part) > 0; });
  return owner != shown_.end() ? owner->entity : game::Entity{};
}

}  // namespace aleph::runtime
