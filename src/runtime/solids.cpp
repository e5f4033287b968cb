#include "runtime/solids.h"

#include "edit/placings.h"
#include "geometry/square_walk.h"
#include "scene/edits/carved_model.h"
#include "voxel/single_ray.h"

namespace aleph::runtime {
namespace {

constexpr float kLeastOverhang = 16;  // Metres, that a cell's contents may reach beyond it if it is smaller.

edit::Bounds boundsOf(Solids::Key key) {
  return edit::columnOver(land::Point::under(Solids::cornerOf(key)), Solids::kMetres);
}

/// Rays use the tracer, which can pass glass. So what gives way is glass here, and nothing else is.
std::shared_ptr<const voxel::Palette> forRays(voxel::Palette palette, bool isSoft) {
  for (voxel::Material& material : palette) {
    const bool passes = isSoft || (givesWay(material.stuff) && material.stuff != voxel::Stuff::Bark);
    material.substance = passes ? voxel::Substance::Glass : voxel::Substance::Solid;
  }
  return std::make_shared<voxel::Palette>(std::move(palette));
}

}  // namespace

void Solids::addTo(std::vector<Solid>& solids, Key key, const scenery::Thing& whole, size_t since) {
  const float reach = length(measure(whole.specimen).reach) * std::max(whole.scale.x, whole.scale.z) + 2;
  if (scene::distanceToSquare(whole.place, land::Point::under(cornerOf(key)), kMetres) > reach) return;
  for (const scenery::Thing& part : partsOf(whole)) {
    const voxel::Instance body = designs_->bodyOf(part.specimen);
    const voxel::Instance instance =
        scene::instanceOf(part, body.model, scenery::kBodyVoxelsPerMetre, nullptr, body.palette);
    const bool isFurniture = part.specimen.kind == scenery::Kind::Furniture;
    solids.push_back({instance, part.positionOf(), scene::boundsOf(instance, part.positionOf()),
                      toPublic(scene::Identity{part, (isFurniture ? part : whole).positionOf()}), whole.positionOf(),
                      since});
  }
}

std::shared_ptr<const std::vector<Solids::Solid>> Solids::untouchedIn(Key key, const std::function<void()>& pause) {
  return untouched_.get(key, [&] {
    std::vector<Solid> solids;
    for (int index = 0; index < 4 && !layout_.isBare(); ++index) {
      const scenery::Region region{key.first - index % 2, key.second - index / 2};
      const auto things = things_.get(region, [&] {
        std::vector<scenery::Thing> all = layout_.thingsIn(region, scenery::Storey::Tall);
        std::ranges::copy(layout_.thingsIn(region, scenery::Storey::Low), std::back_inserter(all));
        return all;
      });
      for (const scenery::Thing& thing : *things) pause(), addTo(solids, key, thing, 0);
    }
    if (!cells_.fill) return solids;
    const land::Point corner = land::Point::under(cornerOf(key));
    const int64_t margin = std::max(cells_.units, land::toUnits(kLeastOverhang)), side = scenery::Region::kUnits;
    const auto cellAt = [&](int64_t units) { return floorDiv(units + cells_.units / 2, cells_.units); };
    for (int64_t row = cellAt(corner.z - margin); row <= cellAt(corner.z + side + margin); ++row) {
      for (int64_t column = cellAt(corner.x - margin); column <= cellAt(corner.x + side + margin); ++column) {
        const WorldPosition middle = land::Point{column * cells_.units, row * cells_.units}.at(0);
        const auto instances = filled_.get({column, row}, [&] { return cells_.fill(column, row); });
        for (const voxel::Instance& instance : *instances) {
          if (const edit::Bounds bounds = scene::boundsOf(instance, middle); bounds.overlaps(boundsOf(key)))
            solids.push_back({instance, middle, bounds});
        }
      }
    }
    return solids;
  });
}

void Solids::prepare(const WorldPosition& position, const Progress& progress) {
  untouchedIn(keyOf(position), [&] { progress.proceed(); });
}

voxel::Instance Solids::asStruck(const Solid& solid, Square& square) const {
  voxel::Instance instance = solid.instance;
  if (solid.thing && strokes_.touch(solid.bounds, scene::actionsOn(instance), solid.since))
    instance =
        scene::carved(instance, solid.anchor, strokes_.within(solid.bounds, scene::actionsOn(instance), solid.since));
  const bool isSoft = instance.role == voxel::Role::Passable, isCarved = instance.palette != solid.instance.palette;
  if (auto& known = square.palettes[{solid.instance.palette, isSoft}]; isCarved) {
    instance.palette = forRays(*instance.palette, isSoft);
  } else {
    instance.palette = known ? known : known = forRays(*instance.palette, isSoft);
  }
  instance.flex = 0;
  return instance;
}

Solids::Square& Solids::squareAt(Key key) {
  constexpr size_t kMostKept = 128;
  if (const auto known = squares_.find(key); known != squares_.end())
    return known->second.isInUse = true, known->second;
  if (squares_.size() >= kMostKept) {
    std::erase_if(squares_, [](const auto& entry) { return !entry.second.isInUse; });
    for (auto& [other, square] : squares_) square.isInUse = false;
  }
  Square square{.solids = *untouchedIn(key, [] {})};
  const land::Point least = land::Point::under(cornerOf(key)) + vec2(-edit::kWidestStamp);
  for (const auto& [thing, since] : stampedOn(strokes_, least, kMetres + 2 * edit::kWidestStamp, layout_.land().seed()))
    addTo(square.solids, key, thing, since);
  std::erase_if(square.solids, [&](const Solid& solid) {
    return solid.thing && (isRemoved(strokes_, solid.house, solid.since) ||
                           isRemoved(strokes_, unchecked(solid.thing->position), solid.since));
  });
  square.scene.setOrigin(cornerOf(key));
  for (const Solid& solid : square.solids) square.scene.add(asStruck(solid, square), solid.anchor);
  square.scene.markDrawn();
  return squares_[key] = std::move(square);
}

void Solids::restroke(const edit::Strokes& strokes, const edit::Strokes& changes) {
  strokes_ = strokes;
  const auto around = [](Key key) {
    return edit::columnOver(land::Point::under(cornerOf(key)), kMetres, edit::kWidestStamp);
  };
  // Cut things are carved again when a query next comes by, so that many strokes in one step cost as one.
  std::erase_if(squares_, [&](const auto& entry) {
    if (!changes.touch(around(entry.first), edit::kBrushing | edit::kPlacing)) return false;
    return changes.touch(around(entry.first), edit::kPlacing) ||
           std::ranges::any_of(entry.second.solids, [&](const Solid& solid) {
             return solid.thing && changes.touch(solid.bounds, scene::actionsOn(solid.instance));
           });
  });
}

void Solids::refill(int64_t column, int64_t row) {
  filled_.forget({column, row});
  const WorldPosition middle = land::Point{column * cells_.units, row * cells_.units}.at(0);
  const double reach = 2 * std::max(land::toMetres(cells_.units), kLeastOverhang);
  const Key first = keyOf(middle + dvec3(-reach)), last = keyOf(middle + dvec3(reach));
  for (Key key = first; key.second <= last.second; ++key.second) {
    for (key.first = first.first; key.first <= last.first; ++key.first) untouched_.forget(key), squares_.erase(key);
  }
}

std::optional<play::Touch> Solids::ray(const WorldPosition& origin, dvec3 travel, bool soft, const game::Thing*& met) {
  const Key home = keyOf(origin);
  const auto reach = static_cast<float>(length(travel));
  const geometry::Ray path{origin - cornerOf(home), vec3(travel) / reach};
  std::optional<play::Touch> touch;
  geometry::SquareWalk(path).any(kMetres, 0, reach, [&](ivec2 step, float, float leave) {
    const Square& square = squareAt({home.first + step.x, home.second + step.y});
    const voxel::Ray own{path.origin - vec3(step.x, 0, step.y) * float{kMetres}, path.direction};
    const auto seen = traceRay(square.scene, own, leave, soft ? voxel::Glass::Stops : voxel::Glass::Passes);
    if (!seen) return false;
    const voxel::Material& material = square.scene.paletteOf(square.scene.records()[seen->slot])[seen->material];
    touch = {seen->distance, seen->normal, material.stuff, {seen->slot, 1}, material};
    met = square.solids[seen->slot].thing ? &*square.solids[seen->slot].thing : nullptr;
    return true;
  });
  return touch;
}

std::optional<play::Touch> Solids::sweep(const play::Upright& box, dvec3 travel, play::Filter filter,
                                         const game::Thing*& met) {
  constexpr double kLongestLeg = 32;
  const double reach = length(travel);
  if (box.half == vec3(0) && reach > 0) return ray(box.centre, travel, filter.soft, met);
  if (reach > kLongestLeg) {
    if (auto touch = sweep(box, travel / 2.0, filter, met)) return touch;
    auto touch = sweep({box.centre + travel / 2.0, box.half}, travel / 2.0, filter, met);
    if (touch) touch->distance += reach / 2;
    return touch;
  }
  const Key first = keyOf(box.centre + (glm::min(travel, 0.0) - dvec3(box.half))),
            last = keyOf(box.centre + (glm::max(travel, 0.0) + dvec3(box.half)));
  std::optional<play::Touch> nearest;
  for (Key key = first; key.second <= last.second; ++key.second) {
    for (key.first = first.first; key.first <= last.first; ++key.first) {
      const Square& square = squareAt(key);
      const std::optional<play::Touch> touch = sweepEntities(square.scene, box, travel, filter);
      if (!touch || (nearest && nearest->distance <= touch->distance)) continue;
      nearest = touch;
      met = square.solids[touch->entity.slot].thing ? &*square.solids[touch->entity.slot].thing : nullptr;
    }
  }
  return nearest;
}

}  // namespace aleph::runtime
