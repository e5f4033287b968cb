// What is in the trees is looked up ray by ray. All the arithmetic is done for the whole packet.
#include "voxel/contact.h"

#include <utility>

#include "core/simd_targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "voxel/contact.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "voxel/creases-inl.h"

HWY_BEFORE_NAMESPACE();
namespace aleph::voxel::HWY_NAMESPACE {
namespace {

HWY_INLINE Floats lengthOf(Floats x, Floats y, Floats z) { return hn::Sqrt(x * x + y * y + z * z); }
HWY_INLINE void normalise(Floats (&vector)[3]) {
  const Floats scale = all(1.0f) / lengthOf(vector[0], vector[1], vector[2]);
  ALEPH_FOR_EACH_AXIS(axis) vector[axis] *= scale;
}
HWY_INLINE Ints byteOf(Ints word, int index) { return hn::ShiftRightSame(word, 8 * index) & all(0xff); }

/// `ivec2(fold(normal) * 127)`, as two bytes: the octahedral mapping about Y.
HWY_INLINE Ints packNormal(const Floats (&normal)[3]) {
  const Floats scale = all(1.0f) / (hn::Abs(normal[0]) + hn::Abs(normal[1]) + hn::Abs(normal[2]));
  const auto byte = [&](Floats own, Floats other) HWY_ATTR {
    const Floats over = all(1.0f) - hn::Abs(other * scale);
    const Floats folded = choose(normal[1] < all(0.0f), choose(own < all(0.0f), hn::Neg(over), over), own * scale);
    return hn::ConvertTo(kInts, hn::MulAdd(folded, all(127.0f), all(256.5f))) & all(0xff);
  };
  return byte(normal[0], normal[2]) | hn::ShiftLeft<8>(byte(normal[2], normal[0]));
}

class ContactFinder {
 public:
  ContactFinder(const Scene& scene, const Detail& detail, const Packet& packet, Contacts& contacts)
      : scene_(scene), detail_(detail), packet_(packet), contacts_(contacts) {}

  /// Rays that hit the same level of the same instance go together. Nearly always there are few such groups.
  void find(uint32_t rays) {
    const uint32_t missed = rays & raysThatFound(Packet::kNothing);
    for (uint32_t rest = missed; rest != 0; rest &= rest - 1) contacts_.erase(std::countr_zero(rest));
    for (uint32_t waiting = rays ^ missed; waiting != 0;) {
      const int first = std::countr_zero(waiting);
      const uint32_t group = waiting & raysThatFound(packet_.found[first]);
      waiting ^= group;
      level_ = packet_.levelOf(first);
      record_ = &scene_.records()[packet_.slotOf(first)];
      model_ = &scene_.modelOf(*record_);
      model_->isMesh() ? lookUpTriangles(group) : lookUpVoxels(group);
      ALEPH_FOR_EACH_PART(part) {
        const Mask chosen = maskOfBits(group, part);
        if (any(chosen)) model_->isMesh() ? finishTriangles(chosen, part) : finishVoxels(chosen, part);
      }
    }
  }

 private:
  HWY_INLINE uint32_t raysThatFound(int32_t found) const {
    uint64_t rays = 0;
    ALEPH_FOR_EACH_PART(part) rays |= hn::BitsFromMask(kInts, load(packet_.found, part) == all(found)) << part * kLanes;
    return static_cast<uint32_t>(rays);
  }

  HWY_INLINE void setMaterial(int ray, const Material& material) {
    std::array<int32_t, 3> words;
    std::memcpy(words.data(), &material, sizeof words);
    contacts_.paint[ray] = words[0];
    contacts_.finish[ray] = words[1];
    texture_[ray] = words[2];
  }

  HWY_NOINLINE void lookUpTriangles(uint32_t rays) {
    const Triangles mesh = model_->triangles();
    for (; rays != 0; rays &= rays - 1) {
      const int ray = std::countr_zero(rays);
      setMaterial(ray, scene_.paletteOf(*record_)[1]);
      const vec3 flat = record_->toWorldNormal(mesh.cornersOf(packet_.twig[ray]).normal());
      const vec3 smooth = record_->toWorldNormal(mesh.normalAt(packet_.twig[ray], vec2(packet_.pointOf(ray))));
      const vec3 departure =
          packet_.rayOf(ray).at(packet_.distance[ray] * (1 - kStepBack)) + flat * (kStepHeight * record_->voxelSize);
      for (int axis = 0; axis < 3; ++axis) {
        contacts_.normal[axis][ray] = smooth[axis];
        contacts_.departure[axis][ray] = departure[axis];
      }
    }
  }

  HWY_INLINE void finishTriangles(Mask chosen, int part) {
    Floats normal[3];
    ALEPH_FOR_EACH_AXIS(axis) normal[axis] = load(contacts_.normal[axis], part);
    storeShape(chosen, normal, all(0.0f), record_->voxelSize, part);
  }

  HWY_INLINE void storeShape(Mask chosen, const Floats (&normal)[3], Floats shade, float cellSize, int part) {
    const Ints openness =
        hn::ConvertTo(kInts, hn::MulAdd(all(1.0f) - shade, all(float{Surface::kFullyOpen}), all(0.5f)));
    const Ints moving = all(static_cast<int32_t>(record_->motion != InstanceRecord::kAtRest) << Contacts::kMovingShift);
    storeIf(chosen, load(packet_.distance, part), contacts_.distance, part);
    storeIf(chosen, packNormal(normal) | hn::ShiftLeft<Contacts::kOpennessShift>(openness) | moving, contacts_.shape,
            part);
    storeIf(chosen, all(cellSize), contacts_.cellSize, part);
  }

  // Each step is taken for all the rays before the next, so that a wrong guess at a branch holds up no loads.
  HWY_INLINE void lookUpVoxels(uint32_t rays) {
    const Tree tree = model_->tree(level_);
    const Material* palette = scene_.paletteOf(*record_);
    std::array<uint32_t, kPacketRays> leaves, ranks, before;
    uint32_t lastLeaf = ~0U;
    const uint32_t inNewLeaf = thoseThat(rays, [&](int ray) {
      const ivec3 cell = packet_.cellOf(ray);
      leaves[ray] = tree.leafIn(packet_.twig[ray], childOf(cell, 2));
      ranks[ray] = rankOf(tree.maskOf(leaves[ray]), childOf(cell, 0));
      return std::exchange(lastLeaf, leaves[ray]) != leaves[ray];
    });
    for (uint32_t rest = inNewLeaf; rest != 0; rest &= rest - 1) {
      const int ray = std::countr_zero(rest);
      before[ray] = tree.voxelsBefore(packet_.twig[ray], leaves[ray]);
    }
    const uint32_t creased = thoseThat(rays, [&](int ray) {
      const int firstInLeaf = std::bit_width(inNewLeaf & ((2u << ray) - 1)) - 1;
      const Material& material = palette[tree.materialIn(packet_.twig[ray], before[firstInLeaf] + ranks[ray])];
      setMaterial(ray, material);
      return (int{material.substance != Substance::Foliage} & int{material.smoothness <= kSmoothestCreased}) != 0;
    });
    creases_.lookUp(tree, creased);
  }

  /// The relief's normals over the rays' points: a bilinear blend of the four around each, turned into the world.
  HWY_INLINE void reliefAt(int part, Floats (&normal)[3]) const {
    const auto placeAlong = [&](int axis) HWY_ATTR {
      const Floats point = load(packet_.point[axis], part) * all(static_cast<float>(1 << level_));
      return hn::Min(hn::Max(point, all(0.0f)), all(static_cast<float>(model_->high()[axis]))) *
             all(1 / static_cast<float>(model_->reliefSpacing()));
    };
    const Floats x = placeAlong(0), z = placeAlong(2);
    const Ints column = hn::ConvertTo(kInts, x), row = hn::ConvertTo(kInts, z);
    const Floats across = x - hn::ConvertTo(kFloats, column), along = z - hn::ConvertTo(kFloats, row);
    const int rowLength = model_->reliefRowLength();
    const auto* normals = reinterpret_cast<const int32_t*>(&model_->words()[model_->reliefAddress()]);
    const Ints offset = hn::ShiftLeft<1>(row * all(rowLength) + column);
    const Ints pairs[]{hn::GatherOffset(kInts, normals, offset),
                       hn::GatherOffset(kInts, normals, offset + all(2 * rowLength))};
    const auto leanIn = [&](int shiftToTop) HWY_ATTR {
      const auto at = [&](int corner) HWY_ATTR {
        const Ints topmost = hn::ShiftLeftSame(pairs[corner / 2], shiftToTop - corner % 2 * 16);
        return hn::ConvertTo(kFloats, hn::ShiftRight<24>(topmost));
      };
      return mix(mix(at(0), at(1), across), mix(at(2), at(3), across), along) * all(1.0f / 127);
    };
    const Floats leanX = leanIn(24), leanZ = leanIn(16);
    const Floats up = hn::Sqrt(hn::Max(all(1.0f) - leanX * leanX - leanZ * leanZ, all(0.0f)));
    ALEPH_FOR_EACH_AXIS(axis) {
      normal[axis] =
          leanX * all(record_->rowX[axis]) + up * all(record_->rowY[axis]) + leanZ * all(record_->rowZ[axis]);
    }
    normalise(normal);
  }

  /// Each voxel's colour is a little lighter or darker than its material's. Coarser cells are means, and differ less.
  HWY_INLINE Ints grainy(Ints paint, int part) const {
    constexpr hn::RebindToUnsigned<decltype(kInts)> kBits;
    const auto scrambled = [&](int axis, uint32_t by) HWY_ATTR {
      return hn::BitCast(kBits, load(packet_.cell[axis], part)) * hn::Set(kBits, by);
    };
    auto hash = scrambled(0, 0x8da6b343) ^ scrambled(1, 0xd8163841) ^ scrambled(2, 0xcb1ab31f);
    hash = (hash ^ hn::ShiftRight<15>(hash)) * hn::Set(kBits, 0x2c1b3c6d);
    const Ints grain = hn::ShiftRightSame(byteOf(load(texture_, part), 0), level_);
    const Ints scale = all(256) + hn::ShiftRight<8>((hn::BitCast(kInts, hn::ShiftRight<24>(hash)) - all(128)) * grain);
    Ints result = hn::AndNot(all(0xffffff), paint);
    ALEPH_FOR_EACH_AXIS(channel) {
      result =
          result | hn::ShiftLeftSame(hn::Min(hn::ShiftRight<8>(byteOf(paint, channel) * scale), all(255)), 8 * channel);
    }
    return result;
  }

  HWY_INLINE void finishVoxels(Mask chosen, int part) {
    const float cellSize = record_->voxelSize * static_cast<float>(1 << level_);
    const Floats distance = load(packet_.distance, part);
    const Ints face = load(packet_.face, part);
    const Mask isX = hn::RebindMask(kFloats, face < all(2)), isZ = hn::RebindMask(kFloats, face > all(3));
    const Floats outward = choose(hn::RebindMask(kFloats, hn::TestBit(face, all(1))), all(1.0f), all(-1.0f));
    Floats normal[3], departure[3];
    ALEPH_FOR_EACH_AXIS(axis) {
      normal[axis] = outward * choose(isX, all(record_->rowX[axis]),
                                      choose(isZ, all(record_->rowZ[axis]), all(record_->rowY[axis])));
    }
    normalise(normal);
    ALEPH_FOR_EACH_AXIS(axis) {
      departure[axis] = load(packet_.origin[axis], part) +
                        load(packet_.direction[axis], part) * (distance * all(1 - kStepBack)) +
                        normal[axis] * all(kClearance * cellSize);
    }
    Floats shade = creases_.shade(part);
    const Floats leastSmoothness = hn::ConvertTo(kFloats, byteOf(load(texture_, part), 1)) * all(1.0f / 255);
    const Mask isSmooth = hn::And(chosen, leastSmoothness > all(0.0f));
    if (model_->reliefAddress() != 0 && any(isSmooth)) {
      // Steps on a slope would draw contour lines, with their faces, their creases and their shadows.
      const Floats range = lengthOf(departure[0] - all(detail_.eye.x), departure[1] - all(detail_.eye.y),
                                    departure[2] - all(detail_.eye.z));
      const Floats smallness = hn::Min(range * all(2 * detail_.voxelAngle / cellSize), all(1.0f));
      const Floats smoothness = hn::IfThenElseZero(isSmooth, mix(leastSmoothness, all(1.0f), smallness));
      Floats relief[3];
      reliefAt(part, relief);
      ALEPH_FOR_EACH_AXIS(axis) {
        normal[axis] = mix(normal[axis], relief[axis], smoothness);
        departure[axis] += relief[axis] * (smoothness * all(kStepHeight * cellSize));
      }
      normalise(normal);
      shade *= all(1.0f) - smoothness;
    }

    storeShape(chosen, normal, shade, cellSize, part);
    storeIf(chosen, grainy(load(contacts_.paint, part), part), contacts_.paint, part);
    ALEPH_FOR_EACH_AXIS(axis) {
      storeIf(chosen, normal[axis], contacts_.normal[axis], part);
      storeIf(chosen, departure[axis], contacts_.departure[axis], part);
    }
  }

  const Scene& scene_;
  const Detail& detail_;
  const Packet& packet_;
  Contacts& contacts_;
  PerRay<int32_t> texture_{};  // A material's third word.
  Creases creases_{packet_};

  // What the present group hit.
  int level_ = 0;
  const InstanceRecord* record_ = nullptr;
  const Model* model_ = nullptr;
};

}  // namespace

void contactsOf(const Scene& scene, const Detail& detail, const Packet& packet, Contacts& contacts, uint32_t rays) {
  ContactFinder(scene, detail, packet, contacts).find(rays);
}

}  // namespace aleph::voxel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace aleph::voxel {

HWY_EXPORT(contactsOf);

void Contacts::copyRow(int row, Surface* surfaces) const {
  namespace hn = hwy::HWY_NAMESPACE;
  constexpr hn::FixedTag<int32_t, kPacketSide> kRow;
  const auto wordsOf = [&](const auto& values) {
    return hn::Load(kRow, reinterpret_cast<const int32_t*>(&values[row * kPacketSide]));
  };
  hn::StoreInterleaved4(wordsOf(distance), wordsOf(paint), wordsOf(finish), wordsOf(shape), kRow,
                        reinterpret_cast<int32_t*>(surfaces));
}

void findContacts(const Scene& scene, const Detail& detail, const Packet& packet, Contacts& contacts, uint32_t kept) {
  HWY_DYNAMIC_DISPATCH(contactsOf)(scene, detail, packet, contacts, ((1u << kPacketRays) - 1) & ~kept);
}

}  // namespace aleph::voxel
#endif
