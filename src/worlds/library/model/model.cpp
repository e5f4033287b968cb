#include "worlds/library/model/model.h"

namespace aleph::library {
namespace {

using geometry::Ray;

constexpr int kModelledWalls = babel::kWalls / 2;

constexpr std::array kOverlaps{0.0003f, 0.0005f, 0.001f};  // Metres, by level of detail.

/// In how many of a cell's halves a piece stops rays.
int solidHalves(Role role) {
  if (role == Role::Fabric || role == Role::Spines) return 2;
  return role == Role::Lift ? 1 : 0;
}

/// The cell that a ray enters when it leaves one whose origin is at `centre`, unless a wall is in its way.
std::optional<Cell> cellAfter(Cell cell, vec3 centre, const Ray& ray) {
  const vec3 origin = ray.origin - centre;
  const bool rising = ray.direction.y > 0;
  float nearest = std::abs(((rising ? kLevelHeight : 0) - origin.y) / ray.direction.y);
  std::optional<Cell> next = cell.above(rising ? 1 : -1);
  for (int side = 0; side < hex::kSides; ++side) {
    const float speed = glm::dot(ray.direction, towardSide(side));
    const float distance = (kCellApothem - glm::dot(origin, towardSide(side))) / speed;
    if (speed <= 0 || distance >= nearest) continue;
    nearest = distance;
    next = hex::hasDoor(cell.at, side) ? std::optional(cell.beside(side)) : std::nullopt;
  }
  return next;
}

}  // namespace

Model::Model(float lightTexelsPerMetre) {
  for (const Design design : {Design::Room, Design::Vestibule}) {
    for (const Blueprint& blueprint : design == Design::Room ? roomBlueprints() : vestibuleBlueprints()) {
      Piece piece{.design = design, .role = blueprint.role, .firstChart = charts_.size()};
      for (size_t detail = 0; detail < kTolerances.size(); ++detail) {
        geometry::MeshBuilder builder(kTolerances[detail], kOverlaps[detail]);
        blueprint.model(builder);
        piece.details[detail] = builder.finish();
      }
      charts_.insert(charts_.end(), piece.traced().charts.begin(), piece.traced().charts.end());
      chartPieces_.resize(charts_.size(), pieces_.size());
      pieces_.push_back(std::move(piece));
    }
    solids_[static_cast<size_t>(design)] = solidOf(design);
  }
  atlas_ = geometry::packCharts(charts_, lightTexelsPerMetre);
}

Model::Solid Model::solidOf(Design design) const {
  Solid solid;
  std::vector<geometry::Triangle> triangles;
  for (const Piece& piece : pieces_) {
    for (int half = 0; piece.design == design && half < solidHalves(piece.role); ++half) {
      std::ranges::copy(piece.traced().triangles(halfPlacement(half)), std::back_inserter(triangles));
      auto index = static_cast<uint32_t>(piece.firstChart);
      for (const geometry::Chart& chart : piece.traced().charts) {
        for (uint32_t corner = 0; corner < chart.indexCount; corner += 3) {
          solid.faces.push_back({index, (chart.firstIndex + corner) / 3, half});
        }
        ++index;
      }
    }
  }
  solid.bvh = geometry::Bvh(triangles);
  return solid;
}

size_t Model::pieceWith(Role role) const {
  return static_cast<size_t>(std::ranges::find(pieces_, role, &Piece::role) - pieces_.begin());
}

size_t Model::chartOfShelf(int wall, int shelf) const {
  return pieces_[pieceWith(Role::Spines)].firstChart + wall % kModelledWalls * babel::kShelves + shelf;
}

std::optional<babel::Slot> Model::slotAt(const Strike& strike) const {
  const Piece& piece = pieceOf(strike.chart);
  if (piece.role != Role::Spines) return std::nullopt;
  const auto shelves = static_cast<int>(strike.chart - piece.firstChart);
  const int wall = shelves / babel::kShelves;
  return babel::Slot{wall + kModelledWalls * strike.half, shelves % babel::kShelves,
                     volumeAt(wall, strike.point.position)};
}

Strike Model::strikeOf(Cell cell, const Ray& inner, const geometry::Bvh::Hit& hit) const {
  const Face& face = solids_[static_cast<size_t>(cell.design())].faces[hit.triangle];
  const geometry::Mesh& mesh = pieceOf(face.chart).traced();
  const geometry::Vertex& a = mesh.corner(face.triangle, 0);
  const geometry::Vertex& b = mesh.corner(face.triangle, 1);
  const geometry::Vertex& c = mesh.corner(face.triangle, 2);
  const auto at = [&](auto member) { return geometry::interpolate(a.*member, b.*member, c.*member, hit.weights); };
  using geometry::Vertex;
  const vec3 facing = geometry::Triangle{a.position, b.position, c.position}.normal();
  return {.cell = cell,
          .half = face.half,
          .distance = hit.distance,
          .front = glm::dot(facing, halfPlacement(face.half).unrotate(inner.direction)) < 0,
          .chart = face.chart,
          .point = {at(&Vertex::position), at(&Vertex::normal), {}, at(&Vertex::uv), at(&Vertex::lightUv), a.material}};
}

std::optional<Strike> Model::trace(Cell from, const Ray& ray, float reach) const {
  constexpr int kMostCells = 4;
  std::optional<Cell> cell = from;
  for (int crossed = 0; cell && crossed < kMostCells; ++crossed) {
    const geometry::Placement placement = cell->placementFrom(from);
    const Ray inner = placement.toInner(ray);
    if (const auto hit = solids_[static_cast<size_t>(cell->design())].bvh.trace(inner, reach)) {
      return strikeOf(*cell, inner, *hit);
    }
    const vec3 end = inner.at(reach);
    if (end.y > 0 && end.y < kLevelHeight && square(end.x) + square(end.z) < square(kCellApothem)) break;
    cell = cellAfter(*cell, placement.position, ray);
  }
  return std::nullopt;
}

}  // namespace aleph::library
