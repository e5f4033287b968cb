#pragma once

#include "core/streaming.h"
#include "map/legend.h"
#include "map/map_tile.h"

namespace aleph::map {

/// A map to pan and zoom. Workers paint its tiles, and a coarser one stands in for any that has not arrived.
class LiveMap {
 public:
  /// Metres that the picture's longer side may span.
  static constexpr float kLeastSpan = 150, kMostSpan = 100'000;

  /// It opens around one who stands at `visitor`.
  LiveMap(Streamer& streamer, JobPool& jobs, scenery::Layout layout, land::Point visitor, float yawDegrees);
  LiveMap(const LiveMap&) = delete;
  LiveMap& operator=(const LiveMap&) = delete;

  /// Slides it right and down, in heights of the picture.
  void pan(vec2 by);
  /// What is at `anchor` stays there. That is a share of the picture, from its top left.
  void zoom(float halvings, vec2 anchor);
  /// Call it each frame. Returns whether the picture has changed.
  bool update(ivec2 size, float inkScale);

  const std::shared_ptr<Image>& picture() const { return picture_; }
  const MapFrame& frame() const { return frame_; }
  bool isWhole() const { return isWhole_; }
  const scenery::Site* siteNamedAt(vec2 pixel) const { return legend_.siteNamedAt(pixel); }

 private:
  /// A square of the picture, and the tile that it is read from.
  struct Piece {
    StreamKey wanted;
    StreamKey shown;
    const MapTile* tile = nullptr;

    bool operator==(const Piece&) const = default;
  };

  void moveTo(land::Point centre);
  std::vector<Piece> choosePieces();
  void draw(const Piece& piece) const;

  JobPool& jobs_;
  land::Point visitor_;
  float yaw_;
  float span_ = 6000;
  MapFrame frame_, drawnFrame_;
  std::vector<Piece> pieces_;
  bool isWhole_ = false;
  Legend legend_{1};
  std::shared_ptr<Image> picture_ = std::make_shared<Image>();
  std::map<StreamKey, MapTile> tiles_;
  std::shared_ptr<Stream> stream_;
};

}  // namespace aleph::map
