#include "edit/carving.h"

#include <glm/matrix.hpp>
#include <memory>
#include <numeric>

namespace aleph::edit {
namespace {

constexpr int kSide = Block::kSide;
constexpr double kFarthestCell = 1 << 22;

/// So that a wall or a pole shows from afar, and has no gaps.
double leastHalfOf(const Stroke& stroke, float voxelSize) {
  const ivec3 sides = abs(stroke.span) + 2 * stroke.half;
  const bool shows = static_cast<float>(std::max({sides.x, sides.y, sides.z})) > 2000 * voxelSize;
  return stroke.action != Action::Add || !shows ? 0 : voxelSize * (stroke.tip == Tip::Ball ? 0.71 : 0.501);
}

/// The bits of a row's cells, and its border's, that are not before a point.
uint32_t cellsFrom(double point) {
  return ~0U << (kSide + 2 - static_cast<int>(std::min(std::max(kSide + 1 - point, 0.0), kSide + 2.0)));
}

void assign(uint32_t* row, std::span<const uint32_t> cells, bool value) {
  for (const uint32_t bits : cells) *row = value ? *row | bits : *row & ~bits, ++row;
}

}  // namespace

int Rows::facingAt(ivec3 cell) const {
  const auto near = [&](int y, int z) { return at(cell.y + y, cell.z + z) >> cell.x & 7; };
  ivec3 changes(0);
  for (int one = -1; one <= 1; ++one) {
    for (int other = -1; other <= 1; ++other) {
      changes.x += std::popcount((near(one, other) ^ near(one, other) >> 1) & 3);
      if (other == 1) continue;
      changes.y += std::popcount(near(other, one) ^ near(other + 1, one));
      changes.z += std::popcount(near(one, other) ^ near(one, other + 1));
    }
  }
  return changes.y > std::max(changes.x, changes.z) ? 1 : changes.x > changes.z ? 0 : 2;
}

Carving::Carving(std::span<const Stroke> strokes, const Lattice& lattice)
    : edges_(lattice.edges), layer_(lattice.layer) {
  const glm::dmat3 toCells = inverse(edges_), toReach(abs(toCells[0]), abs(toCells[1]), abs(toCells[2]));
  for (const Stroke& stroke : strokes) {
    const Shape shape(stroke, lattice.origin, leastHalfOf(stroke, lattice.voxelSize()));
    const dvec3 middle = toCells * shape.middle() - 0.5, reach = toReach * shape.reach();
    dvec3 first = glm::ceil(middle - reach), last = glm::floor(middle + reach);
    if (layer_) {
      last.y = std::abs(*layer_ - 0.5 - middle.y) < reach.y ? kFarthestCell : -2 * kFarthestCell;
      first.y = -kFarthestCell;
    }
    if (first.x > last.x || first.y > last.y || first.z > last.z) continue;
    cuts_.push_back({shape, glm::clamp(first, -kFarthestCell, kFarthestCell),
                     glm::clamp(last, -kFarthestCell, kFarthestCell), stroke.action, stroke.fill});
  }
}

dvec3 Carving::pointOf(dvec3 cell) const { return edges_ * dvec3(cell.x, layer_ ? *layer_ : cell.y, cell.z); }

void Carving::apply(const Cut& cut, bool covers, Block& block) const {
  const ivec3 first = glm::max(cut.first - block.corner, -1), last = glm::min(cut.last - block.corner, kSide);
  if (last.y < first.y) return;
  const bool digs = cut.action == Action::Dig;
  std::array<Interval, kSide + 2> allIntervals;
  std::array<uint32_t, kSide + 2> allCells{};
  const auto intervals = std::span(allIntervals).first(last.y - first.y + 1);
  const auto cells = std::span(allCells).first(intervals.size());
  for (int z = first.z; z <= last.z; ++z) {
    const dvec3 foot = pointOf(dvec3(block.corner + ivec3(0, first.y, z)) + 0.5);
    if (covers || layer_) {
      std::ranges::fill(intervals, covers ? kWholeLine : cut.shape.along(foot, edges_[0]));
    } else {
      cut.shape.alongRows(foot, edges_[0], edges_[1], intervals);
    }
    std::ranges::transform(intervals, cells.begin(),
                           [](Interval inside) { return cellsFrom(inside.enter) & ~cellsFrom(inside.leave); });
    assign(&block.coated.at(first.y, z), cells, !digs);
    assign(&block.clear.at(first.y, z), cells, !digs && cut.fill.pattern == Pattern::Glass);
    if (cut.action != Action::Paint) {
      assign(&block.dug.at(first.y, z), cells, digs);
      assign(&block.added.at(first.y, z), cells, !digs);
    }
    if (digs || z < 0 || z == kSide) continue;
    for (int y = std::max(first.y, 0); y <= std::min(last.y, kSide - 1); ++y) {
      const uint32_t run = (cells[y - first.y] & Rows::kInner) >> 1;
      if (run != 0) std::fill_n(&block.fillAt({std::countr_zero(run), y, z}), std::popcount(run), cut.fill);
    }
  }
}

struct Carving::Descent {
  const Search& search;
  const std::function<void(const Block&)>& visit;
  Block block;
};

/// `low` and `high` count blocks.
void Carving::descend(Descent& descent, ivec3 low, ivec3 high, std::span<const uint32_t> outer) const {
  const ivec3 first = low * kSide - descent.search.margin, last = high * kSide - 1 + descent.search.margin;
  const dvec3 centre = pointOf(dvec3(first + last + 1) / 2.0), half = dvec3(last - first) / 2.0;
  const double radius =
      length(abs(edges_[0]) * half.x + abs(edges_[1]) * (layer_ ? 0 : half.y) + abs(edges_[2]) * half.z);
  std::vector<uint32_t> inner;
  std::optional<uint32_t> covering;
  bool hasFace = false;
  for (const uint32_t index : outer) {
    const Cut& cut = cuts_[index];
    const ivec3 shared = glm::min(cut.last, last) - glm::max(cut.first, first);
    if ((shared.x | shared.y | shared.z) < 0) continue;
    const bool isSmall = shared == cut.last - cut.first;
    const double away = isSmall ? 0 : cut.shape.distanceTo(centre);
    if (away > radius) continue;
    const bool covers = away < -radius, shapes = cut.action != Action::Paint;
    if (covers && shapes) inner.clear(), hasFace = false, covering = index;
    hasFace = hasFace || (!covers && (shapes || cut.fill.pattern == Pattern::Glass || !inner.empty()));
    inner.push_back(index);
  }
  if (inner.empty() || !(hasFace || descent.search.hasVoxels(first.y, last.y))) return;

  const ivec3 size = high - low;
  if (size == ivec3(1)) {
    if (!descent.search.wants(low * kSide, hasFace)) return;
    Block& block = descent.block;
    block.corner = low * kSide;
    block.hasFace = hasFace;
    block.dug = block.added = block.coated = block.clear = {};
    for (const uint32_t index : inner) apply(cuts_[index], index == covering, block);
    return descent.visit(block);
  }
  const int axis = size.y >= std::max(size.x, size.z) ? 1 : size.x >= size.z ? 0 : 2;
  ivec3 lowerEnd = high, upperStart = low;
  lowerEnd[axis] = upperStart[axis] = low[axis] + size[axis] / 2;
  descend(descent, low, lowerEnd, inner);
  descend(descent, upperStart, high, inner);
}

void Carving::forEachBlock(const Search& search, const std::function<void(const Block&)>& visit) const {
  if (cuts_.empty()) return;
  ivec3 first = cuts_[0].first, last = cuts_[0].last;
  for (const Cut& cut : cuts_) first = glm::min(first, cut.first), last = glm::max(last, cut.last);
  const ivec3 low = glm::max(first - search.margin, search.low) >> 4;
  const ivec3 high = (glm::min(last + search.margin, search.high - 1) >> 4) + 1;
  if (low.x >= high.x || low.y >= high.y || low.z >= high.z) return;
  std::vector<uint32_t> all(cuts_.size());
  std::iota(all.begin(), all.end(), 0);
  descend(*std::make_unique<Descent>(search, visit), low, high, all);
}

}  // namespace aleph::edit
