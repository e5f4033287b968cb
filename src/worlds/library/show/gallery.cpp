#include "worlds/library/show/gallery.h"

#include "core/hash.h"
#include "worlds/library/light/lamplight.h"
#include "worlds/library/show/bindings.h"
#include "worlds/library/show/vista.h"

namespace aleph::library {
namespace {

using geometry::Placement;

/// `frame` is where the half of a design stands whose light was baked.
MeshInstance litInstance(const Placement& placement, const Placement& frame, Design design, vec3 scale = vec3(1)) {
  static const std::array kLamps{lampOf(Design::Room, 0), lampOf(Design::Vestibule, 0)};
  const vec3 lamp = kLamps[static_cast<size_t>(design)];
  MeshInstance instance = instanceAt(placement, scale);
  instance.lampA = frame.toOuter(lamp);
  instance.lampB = frame.toOuter(halfPlacement(1).toOuter(lamp));
  return instance;
}

/// Faces the eye.
MeshInstance billboard(vec3 position, Look look, float radius) {
  MeshInstance instance = instanceAt({position});
  instance.axisX = look.right() * radius;
  instance.axisY = look.up() * radius;
  instance.axisZ = look.forward() * -radius;
  return instance;
}

float distanceTo(const geometry::Box& box, vec3 point) {
  return glm::distance(point, glm::clamp(point, box.low, box.high));
}

}  // namespace

/// A cell that is being drawn.
struct Gallery::Room {
  const Exhibit& exhibit;
  Cell cell;
  Placement placement;
  babel::Place place;
  std::optional<geometry::Frustum> frustum;

  bool shows(const geometry::Box& box, const Placement& at) const { return !frustum || frustum->sees(box, at); }

  float highlightOf(const std::optional<babel::Slot>& slot) const {
    float strength = 0;
    for (const auto& [book, own] : exhibit.highlights) {
      if (book.slot() == slot && book.place() == place) strength = std::max(strength, own);
    }
    return strength;
  }
};

Gallery::Gallery(const app::WorldContext& context, Savings savings)
    : savings_(savings),
      finery_(Finery::of(context.quality)),
      pass_(*context.renderer, materials(), kLamplight),
      workshop_(context, pass_),
      effects_(context.renderer->device(), pass_, workshop_) {}

void Gallery::prepareBatches() {
  const Model& model = *workshop_.model();
  batches_.assign(Workshop::meshOf(model.pieces().size(), 0), {});
  for (size_t mesh = 0; mesh < batches_.size(); ++mesh) batches_[mesh].mesh = mesh;
  batches_[Workshop::meshOf(Prop::Label)].effect = &effects_.title;
  batches_[Workshop::meshOf(Prop::Disc)].effect = &effects_.halo;
  batches_[Workshop::meshOf(Prop::Card)].effect = &effects_.card;
  batches_[Workshop::meshOf(model.pieceWith(Role::Mirror), kTracedDetail)].effect = &effects_.mirror;
  batches_[Workshop::meshOf(model.pieceWith(Role::Spread), kTracedDetail)].effect = &effects_.page;
  sifted_.clear();
}

// The small pieces keep to one mesh each, which keeps the draw calls few.
void Gallery::addPiece(const Room& room, size_t index, const Placement& inner, float highlight) {
  const Piece& piece = workshop_.model()->pieces()[index];
  const Placement placement = room.placement * inner;
  if (!room.shows(piece.details[0].bounds, placement)) return;
  MeshInstance instance = litInstance(placement, placement, piece.design);
  instance.highlight = highlight;
  instance.steadiness = inner.position.y == 0 ? 1 : 0.3f;
  instancesOf(Workshop::meshOf(index, kTracedDetail)).push_back(instance);
}

void Gallery::addFabric(const Room& room, int half, bool sifts) {
  const Placement placement = room.placement * halfPlacement(half);
  const vec3 eye = room.exhibit.onlooker.eye;
  const MeshInstance instance = litInstance(placement, placement, room.cell.design());
  const std::vector<Piece>& pieces = workshop_.model()->pieces();
  std::vector<MeshPart> parts;
  for (size_t index = 0; index < pieces.size(); ++index) {
    const Piece& piece = pieces[index];
    if (piece.design != room.cell.design() || piece.role != Role::Fabric) continue;
    if (!room.shows(piece.details[0].bounds, placement)) continue;
    const float distance = distanceTo(piece.traced().bounds, placement.toInner(eye));
    const size_t detail = distance < finery_.detailMetres[0] ? 0 : (distance < finery_.detailMetres[1] ? 1 : 2);
    const size_t mesh = Workshop::meshOf(index, detail);
    if (sifts) {
      std::vector<uint32_t> indices =
          room.frustum ? workshop_.sieveOf(mesh).sift(*room.frustum, room.exhibit.onlooker.apex(), placement)
                       : piece.details[detail].indices;
      if (!indices.empty()) parts.push_back({mesh, std::move(indices)});
    } else {
      instancesOf(mesh).push_back(instance);
    }
  }
  if (!parts.empty()) sifted_.push_back({.instances = {instance}, .parts = std::move(parts)});
}

void Gallery::addFittings(const Room& room) {
  constexpr float kLecternHighlight = 0.4f;  // Shares of a shelved book's. More would wash out the ink.
  constexpr float kSpreadHighlight = 0.15f;
  const Model& model = *workshop_.model();
  const Onlooker& onlooker = room.exhibit.onlooker;
  addPiece(room, model.pieceWith(Role::Mirror), {});
  addPiece(room, model.pieceWith(Role::Fitting), {});
  if (room.place.hasLectern()) {
    const float highlight = room.highlightOf({});
    addPiece(room, model.pieceWith(Role::Lectern), {}, kLecternHighlight * highlight);
    addPiece(room, model.pieceWith(Role::Spread), {}, kSpreadHighlight * highlight);
  }
  const bool inOwnWell = room.cell.at == onlooker.cell.at;
  if (inOwnWell && room.cell != onlooker.cell) return;  // The walker's own platform and its ceiling hide the others.
  const float height = inOwnWell ? onlooker.liftHeight : 0;
  addPiece(room, model.pieceWith(Role::Lift), {{0, height, 0}});
  if (inOwnWell && room.exhibit.liftGuard > 0) {
    const float sunk = kGuardHeight * smoothstep(1, 0, room.exhibit.liftGuard);
    addPiece(room, model.pieceWith(Role::Guard), {{0, height - sunk, 0}});
  }
}

void Gallery::addHalos(const Room& room, Look look) {
  for (const int half : {0, 1}) {
    const vec3 lamp = room.placement.toOuter(lampOf(room.cell.design(), half));
    const vec3 centre = lamp + glm::normalize(room.exhibit.onlooker.eye - lamp) * kGlobeRadius;
    if (!room.shows({centre - kHaloRadius, centre + kHaloRadius}, {})) continue;
    MeshInstance halo = billboard(centre, look, kHaloRadius);
    halo.tint = vec3(1 - impostorShare(room.exhibit.onlooker, room.cell));  // The impostor has its own.
    instancesOf(Workshop::meshOf(Prop::Disc)).push_back(halo);
  }
}

void Gallery::addTitle(MeshInstance label, const std::string& title) {
  const std::optional<uint32_t> note = effects_.addTitle(title);
  if (!note) return;
  label.uvShift = {};
  label.note = *note;
  instancesOf(Workshop::meshOf(Prop::Label)).push_back(label);
}

void Gallery::addShelf(const Room& room, uint64_t roomHash, int wall, int shelf) {
  constexpr float kPulledOut = 0.05f;
  constexpr geometry::Box kBook{kBookSize * vec3(-0.5f, 0, -1.2f), kBookSize * vec3(0.5f, 1, 0.3f)};
  const Placement first = room.placement * placementOf({wall, shelf, 0});
  const vec3 eye = first.toInner(room.exhibit.onlooker.eye);
  if (!room.shows({kBook.low, kBook.high + vec3(kShelfLength, 0, 0)}, first)) return;
  if (room.frustum && !room.exhibit.onlooker.parallelTo && eye.z < kBook.low.z) return;

  const Model& model = *workshop_.model();
  const geometry::Tile& tile = model.atlas().tiles[model.chartOfShelf(wall, shelf)];
  const vec2 lightCorner = model.atlas().lightUv(tile, {0, 0});
  const vec2 lightSize = model.atlas().lightUv(tile, {1.0f / babel::kVolumes, 1}) - lightCorner;
  const Placement half = room.placement * halfPlacement(wall / 2);
  for (int volume = 0; volume < babel::kVolumes; ++volume) {
    const vec3 foot(kBookSize.x * static_cast<float>(volume), 0, 0);
    if (!room.shows({kBook.low + foot, kBook.high + foot}, first)) continue;
    const babel::Slot slot{wall, shelf, volume};
    const Binding binding = bindingOf(hashOf(roomHash, wall, shelf, volume));
    const float highlight = room.highlightOf(slot);
    const Placement placement = first * Placement{foot + vec3(0, 0, kPulledOut * highlight - binding.pushedIn)};
    MeshInstance book = litInstance(placement, half, Design::Room, binding.scale);
    book.tint = binding.leather;
    book.highlight = highlight;
    book.uvShift = binding.tooling;
    book.lightScale = lightSize * vec2(1, binding.scale.y);
    book.lightShift = lightCorner + vec2(lightSize.x * static_cast<float>(volume), 0);

    const float distance = glm::distance(eye, foot + vec3(0, kBookSize.y / 2, 0));
    const bool whole = distance < finery_.wholeBookMetres || highlight > 0;
    instancesOf(Workshop::meshOf(whole ? Prop::Book : Prop::Spine)).push_back(book);
    if (distance < finery_.titleMetres || highlight > 0) addTitle(book, babel::Book(room.place, slot).title());
  }
}

/// The candidates of the walker's level, from above: gold where they are drawn.
void Gallery::addMap(const render::View& view, ivec2 size, Cell centre, std::span<const Glimpse> glimpses) {
  constexpr float kDepth = 0.06f;
  constexpr float kRadius = 0.0011f;
  const vec2 place = view.spread(size) * vec2(1, 0.35f) * kDepth - vec2(8 * kRadius, 0);
  for (const hex::Axial at : hex::disc(centre.at, kCandidateRings)) {
    const vec2 point = place + vec2(hex::centreOf(at - centre.at, kRadius)) * vec2(1, -1);
    const vec3 position =
        view.eye + view.look.forward() * kDepth + view.look.right() * point.x + view.look.up() * point.y;
    MeshInstance mark = billboard(position, view.look, 0.88f * kRadius);
    const bool drawn = std::ranges::count(glimpses, Cell{at}, &Glimpse::cell) > 0;
    mark.tint = at == centre.at ? vec3(1) : (drawn ? vec3(0.8f, 0.45f, 0.08f) : vec3(0.04f));
    mark.lampA = mark.lampB = vec3(kSightMetres);
    mark.steadiness = 0;
    instancesOf(Workshop::meshOf(Prop::Hexagon)).push_back(mark);
  }
}

/// What hides the most comes first, and what blends comes last.
std::vector<MeshBatch> Gallery::batchesInOrder() {
  std::vector<MeshBatch> ordered;
  const auto add = [&](size_t mesh) {
    MeshBatch& batch = batches_[mesh];
    if (savings_.instancing) return ordered.push_back(std::move(batch));
    for (const MeshInstance& instance : batch.instances) ordered.push_back({mesh, {instance}, batch.effect});
  };
  for (const Prop prop : {Prop::Book, Prop::Spine}) add(Workshop::meshOf(prop));
  std::ranges::move(sifted_, std::back_inserter(ordered));
  for (size_t detail = 0; detail < kTolerances.size(); ++detail) {
    for (size_t piece = 0; piece < workshop_.model()->pieces().size(); ++piece) add(Workshop::meshOf(piece, detail));
  }
  for (const Prop prop : {Prop::Hexagon, Prop::Card, Prop::Label, Prop::Disc}) add(Workshop::meshOf(prop));
  return ordered;
}

void Gallery::draw(render::Frame& frame, const Exhibit& exhibit) {
  if (workshop_.model() == nullptr) return;
  prepareBatches();
  const Onlooker& onlooker = exhibit.onlooker;
  const auto [glimpses, vistas] =
      savings_.culling && !onlooker.parallelTo ? culledSight(onlooker) : unculledSight(onlooker);
  cellsDrawn_ = 0;
  for (const auto& [cell, window] : glimpses) {
    const hex::Axial step = cell.at - onlooker.cell.at;
    Room room{exhibit, cell, cell.placementFrom(onlooker.cell), exhibit.place.moved(step.q, step.r, cell.level)};
    if (savings_.culling) room.frustum.emplace(onlooker.toClip, window);
    cellsDrawn_ += cell.level == 0 ? 1 : 0;
    // Without culling there is no limit, so that faces which coincide are drawn in the same order.
    for (const int half : {0, 1}) addFabric(room, half, (savings_.culling ? sifted_.size() : 0) < finery_.siftedHalves);
    addHalos(room, frame.view.look);
    if (cell.design() == Design::Vestibule) {
      addFittings(room);
      continue;
    }
    const uint64_t roomHash = babel::Book(room.place, {}).hash();
    for (int shelf = 0; shelf < babel::kWalls * babel::kShelves; ++shelf) {
      addShelf(room, roomHash, shelf / babel::kShelves, shelf % babel::kShelves);
    }
  }
  for (const Vista& vista : vistas) {
    instancesOf(Workshop::meshOf(Prop::Hexagon)).push_back(backdropOf(onlooker, vista));
    addCards(onlooker, vista, instancesOf(Workshop::meshOf(Prop::Card)));
  }
  if (exhibit.withMap) addMap(frame.view, frame.colour.spec.size, onlooker.cell, glimpses);
  booksDrawn_ = instancesOf(Workshop::meshOf(Prop::Book)).size() + instancesOf(Workshop::meshOf(Prop::Spine)).size();
  effects_.uploadTitles();
  gpu::RenderPass pass = frame.beginScenePass("library");
  pass_.draw(pass, batchesInOrder());
}

void Gallery::addStats(Json& stats) const {
  stats.set("cells_drawn", cellsDrawn_).set("books_drawn", booksDrawn_).set("triangles", pass_.triangles());
}

}  // namespace aleph::library
