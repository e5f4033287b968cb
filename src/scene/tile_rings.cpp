#include "scene/tile_rings.h"

#include <array>

#include "scene/skyline.h"

namespace aleph::scene {
namespace {

constexpr float kArrivalSeconds = 0.4f;
constexpr double kOutOfView = 1000;  // Metres added to the urgency of a tile that cannot be seen.
constexpr vec2 kAnyHeight(-500, 4000);

}  // namespace

TileRings::TileRings(Streamer& streamer, const TileLayout& layout, const TileRecipe& recipe, Store store)
    : layout_(layout), store_(std::move(store)), slots_(layout.slots()) {
  const auto generate = [this, layout, recipe](StreamKey key, const Progress& progress) -> Adoption {
    const int64_t span = layout.span(key.level);
    auto tile = makeTile(
        recipe, {{key.x * span, key.z * span}, span, layout.segments, layout.texels, layout.canopyShare(key.level)},
        [&] { return progress.proceed(); });
    if (!tile) return nullptr;
    return [this, key, made = std::move(*tile)] { adopt(key, made); };
  };
  const auto reach = [this](StreamKey key) {
    return distanceTo(boxOf({key.level, key.x, key.z}, 1)) / layout_.radius(key.level);
  };
  stream_ = streamer.open({generate, reach, [this](StreamKey key) { slots_[slotOf({key.level, key.x, key.z})] = {}; }});
}

int TileRings::slotOf(Square tile) const {
  const int side = layout_.tiles;
  return static_cast<int>((tile.ring * int64_t{side} + floorMod(tile.z, side)) * side + floorMod(tile.x, side));
}

const TileRings::Slot* TileRings::held(Square tile) const {
  const Slot& slot = slots_[slotOf(tile)];
  return slot.key == tile.key() ? &slot : nullptr;
}

void TileRings::adopt(StreamKey key, const Tile& tile) {
  const int index = slotOf({key.level, key.x, key.z});
  if (const auto former = slots_[index].key) stream_->forget(*former);
  slots_[index] = {key, tile.ranges};
  store_(index, tile);
}

TileRings::Square TileRings::firstTileOf(int ring) const {
  const land::Point eye = origin_ + vec2(viewpoint_->eye.x, viewpoint_->eye.z);
  const int64_t span = layout_.span(ring);
  const int64_t behind = span * (layout_.tiles - 1) / 2;
  return {ring, floorDiv(eye.x - behind, span), floorDiv(eye.z - behind, span)};
}

geometry::Box TileRings::boxOf(Square square, int parts) const {
  const int64_t span = layout_.span(square.ring);
  const Square tile = square.within(parts);
  const float side = land::toMetres(span) / static_cast<float>(parts);
  const vec2 corner = land::Point{tile.x * span, tile.z * span} - origin_ +
                      vec2(square.x - tile.x * parts, square.z - tile.z * parts) * side;
  return {{corner.x, kAnyHeight[0], corner.y}, {corner.x + side, kAnyHeight[1], corner.y + side}};
}

/// Holds a square of a tile that is held, however far it has eased into the coarser one.
geometry::Box TileRings::groundOf(Square square, int parts) const {
  const auto rangeOf = [this](Square part, int split) {
    const int side = HeightRanges::kSide / split;
    const ivec2 first = ivec2(floorMod(part.x, split), floorMod(part.z, split)) * side;
    return held(part.within(split))->ranges.over(first, side);
  };
  const vec2 own = rangeOf(square, parts);
  const vec2 coarser =
      square.ring == layout_.rings - 1 ? own : rangeOf({square.ring + 1, square.x, square.z}, 2 * parts);
  geometry::Box box = boxOf(square, parts);
  box.low.y = std::min(own[0], coarser[0]);
  box.high.y = std::max(own[1], coarser[1]);
  return box;
}

float TileRings::distanceTo(const geometry::Box& box) const {
  return glm::length(vec2(levelRange(viewpoint_->eye, box)[0], viewpoint_->aboveGround));
}

void TileRings::want(Square tile) {
  const bool outermost = tile.ring == layout_.rings - 1;
  const geometry::Box box = boxOf(tile, 1);
  // Those just beyond the horizon are made too, so that they are there in time.
  const float range =
      outermost ? kHorizon * 1.25f + viewpoint_->aboveGround : std::min(layout_.radius(tile.ring), kHorizon);
  if (distanceTo(box) >= range) return;
  const bool inView = viewpoint_->frustum.sees(box) && distanceTo(box) < kHorizon;
  const double order = (inView ? 0 : kOutOfView) + (layout_.rings - tile.ring) * 0.01;
  ++count_.wanted;
  if (stream_->want(tile.key(), order)) {
    ++count_.held;
  } else if (inView) {
    ++count_.awaitedInView;
    count_.holes += outermost ? 1 : 0;
  }
}

bool TileRings::isRefined(Square patch) const {
  const int parts = layout_.patches();
  return patch.ring > 0 && distanceTo(boxOf(patch, parts)) < layout_.radius(patch.ring - 1) &&
         held(Square{patch.ring - 1, patch.x * 2, patch.z * 2}.within(parts)) != nullptr;
}

/// Whether a neighbour is drawn from the same ring and has arrived as far, so that their shared edge is one line.
bool TileRings::continues(Square patch, float arrival) const {
  if (isRefined(patch)) return false;
  if (patch.ring == layout_.rings - 1) return true;
  const Slot* tile = held(patch.within(layout_.patches()));
  return tile != nullptr && tile->arrival == arrival && isRefined(patch.parent());
}

void TileRings::choose(Square patch) {
  const int parts = layout_.patches();
  const Square tile = patch.within(parts);
  if (isRefined(patch)) {
    for (int child = 0; child < 4; ++child) choose({patch.ring - 1, patch.x * 2 + child % 2, patch.z * 2 + child / 2});
    return;
  }
  const Slot* slot = held(tile);
  const float segmentMetres = layout_.metres(patch.ring) / static_cast<float>(layout_.segments);
  geometry::Box box = groundOf(patch, parts);
  // The shader lowers the ground beside the eye, and hangs skirts from it.
  const bool lowered = levelRange(viewpoint_->eye, box)[0] < 2 * segmentMetres;
  box.low.y = lowered ? std::min(box.low.y, viewpoint_->eye.y) : box.low.y;
  box.low.y -= 3 * segmentMetres;
  if (!viewpoint_->frustum.sees(box) || distanceTo(box) > kHorizon + viewpoint_->aboveGround) return;

  const bool outermost = patch.ring == layout_.rings - 1;
  const Square first = firstTileOf(patch.ring);
  const int64_t span = layout_.span(patch.ring);
  const ivec2 inTile = ivec2(patch.x - tile.x * parts, patch.z - tile.z * parts) * (layout_.segments / parts);
  Patch chosen{.ring = patch.ring,
               .slot = slotOf(tile),
               .inTile = inTile,
               .parentSlot = slotOf(outermost ? tile : tile.parent()),
               .inParent = inTile + ivec2(floorMod(tile.x, 2), floorMod(tile.z, 2)) * layout_.segments,
               .ringCorner = land::Point{first.x * span, first.z * span} - origin_,
               .inRing = inTile + ivec2(tile.x - first.x, tile.z - first.z) * layout_.segments,
               .arrival = outermost ? 1 : slot->arrival,
               .distance = distanceTo(box),
               .bounds = box};
  constexpr std::array<ivec2, 4> kSides{{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}};
  for (int edge = 0; edge < 4; ++edge) {
    const Square neighbour{patch.ring, patch.x + kSides[edge].x, patch.z + kSides[edge].y};
    if (!continues(neighbour, slot->arrival)) chosen.openEdges |= 1 << edge;
  }
  patches_.push_back(chosen);
  for (int quarter = 0; !lowered && quarter < 4; ++quarter) {
    occluders_.push_back(groundOf({patch.ring, patch.x * 2 + quarter % 2, patch.z * 2 + quarter / 2}, 2 * parts));
  }
}

std::vector<Patch> TileRings::patchesInSight() const {
  if (patches_.empty() || viewpoint_->isParallel) return patches_;
  Skyline skyline(viewpoint_->eye);
  std::vector<Patch> inSight;
  auto next = occluders_.begin();
  for (const Patch& patch : patches_) {
    const float nearest = levelRange(viewpoint_->eye, patch.bounds)[0];
    for (; next != occluders_.end() && levelRange(viewpoint_->eye, *next)[1] <= nearest; ++next) skyline.raise(*next);
    if (!skyline.hides(patch.bounds)) inSight.push_back(patch);
  }
  return inSight;
}

void TileRings::update(const Viewpoint& viewpoint, float seconds) {
  viewpoint_ = viewpoint;
  origin_ = land::Point::under(viewpoint.origin);
  for (Slot& slot : slots_) slot.arrival = seconds > 0 ? std::min(slot.arrival + seconds / kArrivalSeconds, 1.0f) : 1;

  count_ = {};
  patches_.clear();
  occluders_.clear();
  const int parts = layout_.patches();
  for (int ring = 0; ring < layout_.rings; ++ring) {
    const Square first = firstTileOf(ring);
    for (int index = 0; index < layout_.tiles * layout_.tiles; ++index) {
      const Square tile{ring, first.x + index % layout_.tiles, first.z + index / layout_.tiles};
      want(tile);
      if (ring < layout_.rings - 1 || held(tile) == nullptr) continue;
      for (int part = 0; part < parts * parts; ++part) {
        choose({ring, tile.x * parts + part % parts, tile.z * parts + part / parts});
      }
    }
  }
  std::ranges::stable_sort(patches_, {}, &Patch::distance);
  std::ranges::sort(occluders_, {}, [&](const geometry::Box& box) { return levelRange(viewpoint.eye, box)[1]; });
}

}  // namespace aleph::scene
