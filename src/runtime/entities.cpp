#include "runtime/entities.h"

#include "runtime/sounds.h"
#include "voxel/sweep.h"

namespace aleph::runtime {
namespace {

using game::Entity;
using game::Placement;

Placement checked(const Placement& placement) {
  toEngine(placement.position);
  return {placement.position, runtime::checked(placement.rotation),
          runtime::checked(placement.scale, 1e-4f, 1e4f, "a scale")};
}

Placement under(const Placement& parent, const Placement& own) {
  return {parent.position + parent.rotation * (own.position - game::Position()) * parent.scale,
          parent.rotation * own.rotation, parent.scale * own.scale};
}

float radiusOf(const voxel::Instance& part) {
  const voxel::Model& model = *part.model;
  return length(vec3(glm::max(abs(model.origin() + model.low()), abs(model.origin() + model.high())))) *
             part.voxelSize +
         2 * (part.body.model ? part.body.voxelSize : 0);
}

}  // namespace

Appearance Entities::appearanceOf(const game::Form& form) const {
  Appearance made;
  if (const auto* model = std::get_if<Model>(&form)) {
    made.parts = {model->state().instance};
  } else if (const auto* animation = std::get_if<game::Animation>(&form)) {
    if (animation->frames.empty()) refuse("an animation has no frames");
    made.framesASecond = checked(animation->framesASecond, 1e-3f, 1e3f, "an animation's frames a second");
    for (const Model& frame : animation->frames) made.parts.push_back(frame.state().instance);
  } else if (const auto* mesh = std::get_if<game::ColouredMesh>(&form)) {
    const auto palette = std::make_shared<voxel::Palette>(2, toEngine(Material{.colour = mesh->colour}));
    for (voxel::Instance& part : made.parts = mesh->mesh.state()->parts) part.palette = palette;
  } else if (const auto* generated = std::get_if<game::Generated>(&form)) {
    made.parts = {{.palette = designs_->paletteOf(made.design.emplace(*generated))}};
    made.radius = designs_->radiusOf(*made.design);
    return made;
  } else if (const auto* light = std::get_if<Light>(&form)) {
    checked(light->position, 1e4f, "a light's position");
    checked(light->brightness, 0, 1e9f, "a light's brightness");
    checked(light->range, 0, 1e5f, "a light's range");
    made.light = *light;
  } else if (const auto* sound = std::get_if<game::Sound>(&form)) {
    cueOf(*sound);
    made.sound = std::make_shared<game::Sound>(*sound);
  }
  for (const voxel::Instance& part : made.parts) made.radius = std::max(made.radius, radiusOf(part));
  return made;
}

void Entities::note(Entity entity, Node& node) {
  if (!std::exchange(node.isNoted, true)) changed_.push_back(entity);
  if (std::exchange(node.isListed, false)) unlisted_.push_back(entity);
}

Entity Entities::add(const game::Form& form, const Placement& placement, game::Body body, double seconds) {
  if (nodes_.size() == kMostEntities) refuse("a game holds at most {} entities; remove some", kMostEntities);
  // Where no query is ever made, nothing else would take out those that have gone.
  if (unlisted_.size() > 2 * nodes_.size() + 64) std::erase_if(unlisted_, [this](Entity any) { return !has(any); });
  const Placement place = checked(placement);
  Node node{.placement = place, .addedIn = step_, .isSoft = body == game::Body::Soft, .appearance = appearanceOf(form)};
  node.appearance.since = seconds;
  const Entity entity = entityOf(nodes_.add(std::move(node)));
  note(entity, at(entity));
  return entity;
}

void Entities::change(Entity entity, const game::Form& form, double seconds) {
  Node& node = at(entity);
  std::optional<Design>& present = node.appearance.design;
  if (const auto* generated = present ? std::get_if<game::Generated>(&form) : nullptr) {
    const Design next(*generated);
    if (std::tie(next.generator, next.variant, next.glow) ==
        std::tie(present->generator, present->variant, present->glow)) {
      present = next;
      return note(entity, node);
    }
  }
  node.appearance = appearanceOf(form);
  node.appearance.since = seconds;
  ++node.revision;
  note(entity, node);
}

void Entities::put(Entity entity, Node& node, const Placement& placement) {
  if (node.placement == placement) return;
  if (node.addedIn != step_ && std::exchange(node.movedIn, step_) != step_) node.before = node.placement;
  node.placement = placement;
  note(entity, node);
  for (const Entity child : node.children) put(child, at(child), under(placement, at(child).own));
}

void Entities::move(Entity entity, const Placement& placement) {
  Node& node = at(entity);
  if (!node.parent) return put(entity, node, checked(placement));
  const Placement inWorld = checked(under(at(node.parent).placement, checked(placement)));
  node.own = checked(placement);
  put(entity, node, inWorld);
}

bool Entities::descendsFrom(Entity entity, Entity ancestor) const {
  while (entity && entity != ancestor) entity = (*this)[entity].parent;
  return static_cast<bool>(entity);
}

int Entities::generationsUnder(Entity entity) const {
  int most = 0;
  for (const Entity child : (*this)[entity].children) most = std::max(most, 1 + generationsUnder(child));
  return most;
}

void Entities::attach(Entity entity, Entity parent) {
  Node& node = at(entity);
  if (descendsFrom(parent, entity)) refuse("an entity cannot be attached to itself, or to one of its children");
  int depth = generationsUnder(entity);
  for (Entity above = parent; above; above = at(above).parent) ++depth;
  if (depth > kMostDepth) refuse("entities may be attached at most {} deep", kMostDepth);
  const Placement own = node.parent ? node.own : node.placement;
  const Placement inWorld = parent ? checked(under(at(parent).placement, own)) : node.placement;
  if (node.parent) std::erase(at(node.parent).children, entity);
  if (parent) at(parent).children.push_back(entity);
  node.parent = parent;
  node.own = own;
  put(entity, node, inWorld);
}

void Entities::recolour(Entity entity, const std::function<Material(Material)>& change) {
  Appearance next = at(entity).appearance;  // The function may change the entities.
  for (size_t index = next.ownPalettes.size(); index < next.parts.size(); ++index)
    next.ownPalettes.push_back(next.parts[index].palette);
  for (size_t index = 0; index < next.parts.size(); ++index) {
    voxel::Palette palette = *next.ownPalettes[index];
    for (voxel::Material& own : std::span(palette).subspan(1)) {
      const voxel::Material changed = toEngine(change(toPublic(own)));
      std::tie(own.colour, own.emission, own.roughness, own.metal) =
          std::tie(changed.colour, changed.emission, changed.roughness, changed.metal);
      if (own.isSeeThrough()) own.clearness = changed.clearness;
    }
    next.parts[index].palette = std::make_shared<voxel::Palette>(std::move(palette));
  }
  Node& node = at(entity);
  node.appearance = std::move(next);
  ++node.revision;
  note(entity, node);
}

void Entities::remove(Entity entity) {
  for (const Entity child : std::exchange(at(entity).children, {})) remove(child);
  Node& node = at(entity);
  if (node.parent) std::erase(at(node.parent).children, entity);
  note(entity, node);
  grid_.list(slotOf(entity), {}, 0);
  nodes_.remove(handleOf(entity));
}

Placement Entities::placementAt(const Node& node, float share) const {
  constexpr float kLongestSmoothed = 4;  // Metres.
  if (!isMoving(node) || share >= 1) return node.placement;
  const auto& [position, rotation, scale] = node.placement;
  const Vector back = node.before.position - position;
  if (dot(back, back) > square(kLongestSmoothed)) return node.placement;
  const game::Rotation& from = node.before.rotation;
  const float rest = 1 - share, weight = std::copysign(rest, dot(from.axis, rotation.axis) + from.w * rotation.w);
  return {position + back * rest,
          {rotation.axis * share + from.axis * weight, rotation.w * share + from.w * weight},
          scale * share + node.before.scale * rest};
}

std::vector<Entity> Entities::takeChanged(bool all) {
  for (const Entity entity : changed_) {
    if (has(entity)) at(entity).isNoted = false;
  }
  if (all) nodes_.forEachSlot([&](uint32_t slot) { changed_.push_back(entityOf(nodes_.handleAt(slot))); });
  return std::exchange(changed_, {});
}

std::optional<play::Touch> Entities::sweep(const play::Upright& box, dvec3 travel, play::Filter filter, Entity& met) {
  for (const Entity entity : unlisted_) {
    if (!has(entity)) continue;
    Node& node = at(entity);
    node.isListed = true;
    grid_.list(slotOf(entity), unchecked(node.placement.position), node.appearance.radius * node.placement.scale);
  }
  unlisted_.clear();
  float share = 1;
  std::optional<play::Touch> first;
  for (const uint32_t slot : grid_.near(box.centre, box.half, travel)) {
    const Node& node = nodes_.at(slot);
    const Appearance& appearance = node.appearance;
    const voxel::Sweep way{box.centre - unchecked(node.placement.position), box.half, travel};
    const vec3 reach = box.half + appearance.radius * node.placement.scale;
    if ((node.isSoft && !filter.soft) ||
        geometry::entryDistance(way.centre, geometry::inverseDirection({{}, way.travel}), {-reach, reach}) > share)
      continue;
    const Entity entity = entityOf(nodes_.handleAt(slot));
    if (filter.except != 0 && descendsFrom(entity, {filter.except})) continue;
    const auto meet = [&](const voxel::Instance& part) {
      const voxel::Body body = part.body.model ? part.body : voxel::Body{part.model, part.voxelSize};
      const auto stops = [&](voxel::MaterialIndex material) {
        return filter.soft || !givesWay((*part.palette)[material].stuff);
      };
      const auto impact = firstImpact(
          *body.model, axesOf(node.placement.rotation, node.placement.scale * body.voxelSize), way, share, stops);
      if (!impact) return;
      share = impact->share;
      met = entity;
      const voxel::Material& material = (*part.palette)[impact->material];
      first = {share * length(travel), impact->normal, material.stuff, {slot, 1}, material};
    };
    if (appearance.design) {
      meet(designs_->bodyOf(*appearance.design));
    } else {
      std::ranges::for_each(
          std::span(appearance.parts).first(appearance.framesASecond > 0 ? 1 : appearance.parts.size()), meet);
    }
  }
  return first;
}

}  // namespace aleph::runtime
