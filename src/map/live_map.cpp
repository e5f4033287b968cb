#include "map/live_map.h"

#include <utility>

namespace aleph::map {
namespace {

constexpr int kTilePixels = 192;
constexpr int kDraftLevels = 2;
constexpr int kCoarsestLevel = 21;
constexpr double kTurn = -10;  // Among the streams: before the world, which is not on show.

/// At level L, a tile's pixel is 2^L of the land's units.
int64_t unitsOf(int level) { return int64_t{kTilePixels} << level; }
land::Point cornerOf(StreamKey key) { return {key.x * unitsOf(key.level), key.z * unitsOf(key.level)}; }
StreamKey ancestorOf(StreamKey key, int levels) { return {key.level + levels, key.x >> levels, 0, key.z >> levels}; }

/// Red and blue, or green and alpha, are mixed side by side. `share` is in 256ths.
uint32_t mixed(uint32_t from, uint32_t to, uint32_t share) {
  constexpr uint32_t kEven = 0xff00ff;
  const auto pair = [&](int shift) {
    return ((from >> shift & kEven) * (256 - share) + (to >> shift & kEven) * share) >> 8 & kEven;
  };
  return pair(0) | pair(8) << 8;
}

}  // namespace

LiveMap::LiveMap(Streamer& streamer, JobPool& jobs, scenery::Layout layout, land::Point visitor, float yawDegrees)
    : jobs_(jobs), visitor_(visitor), yaw_(yawDegrees), frame_{visitor} {
  const auto generate = [this, layout = std::move(layout)](StreamKey key, const Progress& progress) {
    // The last row and column are the next tile's first, so no seam shows between pixels.
    const land::Grid grid{.corner = cornerOf(key), .span = int64_t{1} << key.level, .count = ivec2(kTilePixels + 1)};
    auto tile = std::make_shared<MapTile>(paintTile(layout, grid, [&] { return progress.proceed(); }));
    return Adoption([this, key, tile] { tiles_[key] = std::move(*tile); });
  };
  const auto reach = [this](StreamKey key) {
    const float side = land::toMetres(unitsOf(key.level));
    const bool isFarFiner = side * 4 < kTilePixels * frame_.metresAPixel;
    return isFarFiner ? INFINITY : length(cornerOf(key) - frame_.centre + side / 2) / (span_ / 2 + side);
  };
  stream_ = streamer.open({generate, reach, [this](StreamKey key) { tiles_.erase(key); }});
}

void LiveMap::moveTo(land::Point centre) {
  constexpr int64_t kEdge = kFarthestMetres * land::kUnitsPerMetre;
  frame_.centre = {std::clamp(centre.x, -kEdge, kEdge), std::clamp(centre.z, -kEdge, kEdge)};
}

void LiveMap::pan(vec2 by) { moveTo(frame_.centre + by * (-frame_.metresAPixel * static_cast<float>(frame_.size.y))); }

void LiveMap::zoom(float halvings, vec2 anchor) {
  const float before = std::exchange(span_, std::clamp(span_ * std::exp2(-halvings), kLeastSpan, kMostSpan));
  moveTo(frame_.centre + (anchor - 0.5f) * vec2(frame_.size) * frame_.metresAPixel * (1 - span_ / before));
  frame_.metresAPixel *= span_ / before;
}

std::vector<LiveMap::Piece> LiveMap::choosePieces() {
  // A tile's pixel is about one of a usual screen, however fine the picture's own are.
  const float units = frame_.metresAPixel * legend_.inkScale() * land::kUnitsPerMetre;
  const int level = std::min(static_cast<int>(std::lround(std::log2(units))), kCoarsestLevel - kDraftLevels);
  const land::Point first = frame_.pointAt({0, 0}), last = frame_.pointAt(frame_.size);
  std::vector<Piece> pieces;
  isWhole_ = true;
  for (StreamKey key{level, 0, 0, floorDiv(first.z, unitsOf(level))}; key.z <= floorDiv(last.z, unitsOf(level));
       ++key.z) {
    for (key.x = floorDiv(first.x, unitsOf(level)); key.x <= floorDiv(last.x, unitsOf(level)); ++key.x) {
      const double order = kTurn + length(cornerOf(key) - frame_.centre) / span_;
      isWhole_ = stream_->want(key, order + 4) && isWhole_;
      if (const StreamKey draft = ancestorOf(key, kDraftLevels); !tiles_.contains(key)) stream_->want(draft, order);
      Piece& piece = pieces.emplace_back(key, key);
      while (piece.shown.level < kCoarsestLevel && !tiles_.contains(piece.shown))
        piece.shown = ancestorOf(piece.shown, 1);
      if (tiles_.contains(piece.shown)) piece.tile = &tiles_.at(piece.shown);
    }
  }
  return pieces;
}

void LiveMap::draw(const Piece& piece) const {
  constexpr Rgba kBlank{214, 221, 178, 255};
  const auto edgeOf = [&](int step) {
    const vec2 pixel = frame_.pixelOf(cornerOf({piece.wanted.level, piece.wanted.x + step, 0, piece.wanted.z + step}));
    return ivec2(glm::clamp(glm::floor(pixel + 0.5f), vec2(0), vec2(frame_.size)));
  };
  const ivec2 first = edgeOf(0), end = edgeOf(1);
  const vec2 corner = frame_.pixelOf(cornerOf(piece.shown));
  const float stride = 256 * frame_.metresAPixel / land::toMetres(int64_t{1} << piece.shown.level);
  const auto placeOf = [&](int pixel, int axis) {
    return std::clamp(static_cast<int>((static_cast<float>(pixel) + 0.5f - corner[axis]) * stride), 0,
                      256 * kTilePixels - 1);
  };
  for (int y = first.y; y < end.y; ++y) {
    Rgba* row = &picture_->at(0, y);
    if (piece.tile == nullptr) std::fill(row + first.x, row + end.x, kBlank);
    for (int x = first.x, down = placeOf(y, 1); x < end.x && piece.tile != nullptr; ++x) {
      const int across = placeOf(x, 0);
      const auto texel = [&](int right, int below) {
        return std::bit_cast<uint32_t>(piece.tile->picture.at((across >> 8) + right, (down >> 8) + below));
      };
      row[x] = std::bit_cast<Rgba>(mixed(mixed(texel(0, 0), texel(1, 0), across & 255),
                                         mixed(texel(0, 1), texel(1, 1), across & 255), down & 255));
    }
  }
}

bool LiveMap::update(ivec2 size, float inkScale) {
  constexpr float kAboveTheButtons = 84;
  frame_.size = size;
  frame_.metresAPixel = span_ / static_cast<float>(std::max(size.x, size.y));
  if (inkScale != legend_.inkScale()) legend_ = Legend(inkScale);
  const bool hasNewTiles = std::exchange(pieces_, choosePieces()) != pieces_;
  if (std::exchange(drawnFrame_, frame_) == frame_ && !hasNewTiles) return false;

  if (picture_->size != size) *picture_ = Image(size);
  jobs_.parallelFor(static_cast<int>(pieces_.size()), [&](int index) { draw(pieces_[index]); });
  std::vector<const scenery::Site*> sites;
  for (const Piece& piece : pieces_) {
    if (piece.tile == nullptr) continue;
    for (const scenery::Site& site : piece.tile->sites) sites.push_back(&site);
  }
  legend_.writeNames(*picture_, frame_, std::move(sites));
  legend_.drawScale(*picture_, frame_, kAboveTheButtons);
  legend_.drawVisitor(*picture_, frame_.pixelOf(visitor_), yaw_);
  return true;
}

}  // namespace aleph::map
