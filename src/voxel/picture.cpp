// Which rays a pixel needs. voxel_trace.wgsl is the twin.
#include "voxel/picture.h"

#include <cassert>

#include "voxel/contact.h"

namespace aleph::voxel {
namespace {

constexpr int kTilePixels = kTileSide * kTileSide;
constexpr int kTilePackets = kTilePixels / kPacketRays;

/// The pixels that make up one packet, each as `kTileSide * y + x` in its tile.
using Group = std::array<uint8_t, kPacketRays>;
using Grouping = std::array<Group, kTilePackets>;

constexpr Grouping groupsWithStride(int stride) {
  constexpr int kPacketsAcross = kTileSide / kPacketPixels.x;
  const auto spread = [stride](int packet, int ray, int rays) {
    return packet / stride * stride * rays + packet % stride + ray * stride;
  };
  Grouping groups{};
  for (int packet = 0; packet < kTilePackets; ++packet) {
    for (int ray = 0; ray < kPacketRays; ++ray) {
      const int x = spread(packet % kPacketsAcross, ray % kPacketPixels.x, kPacketPixels.x);
      const int y = spread(packet / kPacketsAcross, ray / kPacketPixels.x, kPacketPixels.y);
      groups[packet][ray] = static_cast<uint8_t>(kTileSide * y + x);
    }
  }
  return groups;
}

constexpr Grouping kNeighbours = groupsWithStride(1);
constexpr Grouping kSameSample = groupsWithStride(kPatternSide);

/// Traces tile after tile, on one thread.
class TileTracer {
 public:
  TileTracer(const Scene& scene, const Shot& shot) : scene_(scene), shot_(shot), detail_(shot.detail()) {}

  void trace(ivec2 corner, std::span<const TileEntry> list, Picture& picture) {
    corner_ = corner;
    for (const Group& group : kNeighbours) {
      traceFromEye(group, list);
      traceShadows(group, Layer::Solid);
      if (scene_.hasGlass()) traceShadows(group, Layer::Glass);
      if (isTraced(Layer::Mirror, scene_, shot_)) traceMirrors(group);
    }
    if (isTraced(Layer::Bounce, scene_, shot_)) {
      for (const Group& group : kSameSample) traceBounces(group);
    }
    for (int layer = 0; layer < kLayers; ++layer) {
      if (!picture[layer].empty()) copyOut(contacts_[layer], picture[layer]);
    }
  }

 private:
  using Contacts = std::array<Contact, kTilePixels>;

  Contacts& contactsIn(Layer layer) { return contacts_[static_cast<int>(layer)]; }
  ivec2 placeOf(int pixel) const { return corner_ + ivec2(pixel % kTileSide, pixel / kTileSide); }
  vec3 sampleOf(int pixel) const {
    return shot_.pattern[pixel / kTileSide % kPatternSide * kPatternSide + pixel % kPatternSide];
  }
  Contact found(int ray) const { return packet_.hit(ray) ? contactOf(scene_, detail_, packet_, ray) : Contact{}; }

  void traceFromEye(const Group& group, std::span<const TileEntry> list) {
    for (int ray = 0; ray < kPacketRays; ++ray) {
      packet_.set(ray, {shot_.view.eye, shot_.view.directionThrough(placeOf(group[ray]))}, kFarthest);
    }
    findNearest(scene_, detail_, Glass::Stops, list, packet_);
    bool metGlass = false;
    for (int ray = 0; ray < kPacketRays; ++ray) {
      Contact& solid = contactsIn(Layer::Solid)[group[ray]] = found(ray);
      const bool isGlass = solid.surface.substance >= Substance::Glass;
      if (scene_.hasGlass()) contactsIn(Layer::Glass)[group[ray]] = isGlass ? solid : Contact{};
      if (shot_.countsSteps) solid.surface.colour[0] = static_cast<uint8_t>(std::min(packet_.steps[ray], 255));
      packet_.distance[ray] = isGlass ? kFarthest : Packet::kIdle;
      metGlass = metGlass || isGlass;
    }
    if (!metGlass || shot_.countsSteps) return;
    findNearest(scene_, detail_, Glass::Passes, list, packet_);
    for (int ray = 0; ray < kPacketRays; ++ray) {
      if (contactsIn(Layer::Glass)[group[ray]].exists()) contactsIn(Layer::Solid)[group[ray]] = found(ray);
    }
  }

  void traceMirrors(const Group& group) {
    for (int ray = 0; ray < kPacketRays; ++ray) {
      const int pixel = group[ray];
      const bool onGlass = contactsIn(Layer::Glass)[pixel].exists();
      const Contact& front = contactsIn(onGlass ? Layer::Glass : Layer::Solid)[pixel];
      const vec3 ideal = reflect(normalize(shot_.view.directionThrough(placeOf(pixel))), front.normal);
      const vec3 scattered = ideal + sampleOf(pixel) * square(front.surface.roughness / 255.0f);
      const vec3 direction = normalize(dot(scattered, front.normal) < 0 ? reflect(scattered, front.normal) : scattered);
      const bool isGlossy = front.exists() && front.surface.roughness <= kRoughestMirror;
      packet_.set(ray, {front.departure, direction}, isGlossy ? kFarthest : Packet::kIdle);
    }
    traceOnward(group, Layer::Mirror);
    traceShadows(group, Layer::Mirror);
  }

  void traceBounces(const Group& group) {
    for (int ray = 0; ray < kPacketRays; ++ray) {
      // A point on a sphere that stands on the surface gives Lambert's distribution.
      const Contact& solid = contactsIn(Layer::Solid)[group[ray]];
      const vec3 direction = normalize(solid.normal + kInsideSphere * sampleOf(group[ray]));
      packet_.set(ray, {solid.departure, direction}, solid.exists() ? shot_.bounceReach : Packet::kIdle);
    }
    traceOnward(group, Layer::Bounce);
    if (shot_.shadowsBounces) traceShadows(group, Layer::Bounce);
  }

  void traceOnward(const Group& group, Layer layer) {
    findNearest(scene_, detail_, Glass::Passes, packet_);
    for (int ray = 0; ray < kPacketRays; ++ray) contactsIn(layer)[group[ray]] = found(ray);
  }

  struct Way {
    vec3 direction;
    float length;
  };

  void traceShadows(const Group& group, Layer layer) {
    traceLight(group, contactsIn(layer), 0,
               [this](vec3, vec3 sample) { return Way{shot_.toSun + sample * shot_.sunRadius, kFarthest}; });
    if (shot_.looksUp && layer == Layer::Solid) {
      traceLight(group, contactsIn(layer), kSkyBit,
                 [](vec3, vec3 sample) { return Way{vec3(0, 1, 0) + sample * kDrift, kFarthest}; });
    }
    for (int light = 1; const Lamp& lamp : shot_.shadowedLamps) {
      traceLight(group, contactsIn(layer), light++, [&lamp](vec3 from, vec3 sample) {
        const float distance = glm::distance(from, lamp.position);
        const vec3 direction = (lamp.position + sample * lamp.radius - from) / std::max(distance, lamp.radius);
        return Way{direction, distance < lamp.range ? std::max(distance - lamp.radius, 0.0f) : Packet::kIdle};
      });
    }
  }

  void traceLight(const Group& group, Contacts& contacts, int light, const auto& wayFrom) {
    uint32_t asking = 0;
    for (int ray = 0; ray < kPacketRays; ++ray) {
      const Contact& contact = contacts[group[ray]];
      const auto [direction, length] = wayFrom(contact.departure, sampleOf(group[ray]));
      const bool isLeaf = contact.surface.substance == Substance::Foliage;
      const bool asks = (length >= 0) & (isLeaf | (dot(direction, contact.normal) > 0));
      const float skip = kLeafThickness * contact.cellSize * static_cast<float>(isLeaf);
      packet_.set(ray, {contact.departure + direction * skip, direction}, asks ? length : Packet::kIdle);
      asking |= uint32_t{asks} << ray;
    }
    if (asking == 0) return;
    findAny(scene_, detail_, packet_);
    for (int ray = 0; ray < kPacketRays; ++ray) {
      contacts[group[ray]].surface.lit |= (asking >> ray & uint32_t{!packet_.hit(ray)}) << light;
    }
  }

  void copyOut(const Contacts& contacts, std::vector<Surface>& surfaces) const {
    const ivec2 size = glm::min(shot_.view.size - corner_, kTileSide);
    for (int y = 0; y < size.y; ++y) {
      Surface* row = &surfaces[(corner_.y + y) * shot_.view.size.x + corner_.x];
      for (int x = 0; x < size.x; ++x) row[x] = contacts[kTileSide * y + x].surface;
    }
  }

  const Scene& scene_;
  const Shot& shot_;
  const Detail detail_;
  ivec2 corner_{};
  Packet packet_;
  std::vector<Contacts> contacts_{kLayers};  // Too large for a browser's stack.
};

}  // namespace

void tracePicture(const Scene& scene, const Shot& shot, const TileLists& tiles, JobPool& jobs, Picture& picture) {
  assert(shot.shadowedLamps.size() <= kMostLamps);
  for (int layer = 0; layer < kLayers; ++layer) {
    picture[layer].resize(isTraced(static_cast<Layer>(layer), scene, shot) ? shot.view.size.x * shot.view.size.y : 0);
  }
  constexpr int kTilesAJob = 8;
  const int across = tiles.tiles().x;
  const int count = across * tiles.tiles().y;
  jobs.parallelFor((count + kTilesAJob - 1) / kTilesAJob, [&](int job) {
    TileTracer tracer(scene, shot);
    for (int tile = job * kTilesAJob; tile < std::min(count, (job + 1) * kTilesAJob); ++tile) {
      tracer.trace(ivec2(tile % across, tile / across) * kTileSide, tiles.of(tile), picture);
    }
  });
}

}  // namespace aleph::voxel
