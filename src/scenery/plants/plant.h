#pragma once

#include "scenery/design.h"

// What trees and shrubs share: a palette's layout, bark, roots, and a skeleton that grows toward its leaves.
namespace aleph::scenery {

inline constexpr Ramp kBark{1, 4};
inline constexpr Ramp kBarkPatch = kBark.then(1);  ///< Moss, or a birch's scars.
inline constexpr Ramp kTwig = kBarkPatch.then(1);
inline constexpr Ramp kLeaves = kTwig.then(7);
inline constexpr Ramp kFruit = kLeaves.then(2);  ///< Blossom, berries or cones.
static_assert(kFruit.lightest() < kSmallPalette);
inline constexpr Ramp kHeartwood = kFruit.then(1);  ///< Only in a core.

void paintHeartwood(Palette& palette);

inline constexpr uint8_t kOvalLeaf[] = {2, 8, 10, 9, 6, 1};

/// Gives each plant its own green, from bluish to yellowish.
vec3 drawLeafTint(Random& random);

/// Gives a voxel of a limb its material, or 0 to carve it away, no deeper than `kDeepestFurrow`.
using Bark = MaterialIndex (*)(const LogPoint&);
inline constexpr float kDeepestFurrow = 3_cm;

/// Ridges that run along a limb and interlace, `width` apart. From 0 in a furrow to 1 on a crest.
float ridgesAt(const LogPoint& point, float width);
/// How deep the furrow is where `ridgesAt` gave this. Young wood is smooth.
float furrowDepth(const LogPoint& point, float ridge);

/// With moss near the ground.
MaterialIndex furrowedBark(const LogPoint& point, float ridgeWidth);

/// Bark, around wood if it is too thick to bend aside.
void addLimb(Canvas& canvas, const Log& limb, float carving, Bark bark);

inline constexpr float kRootDepth = 70_cm;

/// The trunk below the ground, and buttresses that flare from it and dive.
void addRoots(Canvas& canvas, Random& random, float trunkRadius, Bark bark);

/// Joints, each of which grows from an earlier one. The first is at the pivot.
class Skeleton {
 public:
  /// How a limb makes its way.
  struct Habit {
    float step = 0;    ///< Between joints.
    float crook = 0;   ///< How far a joint may stray, in steps.
    float thrift = 0;  ///< From 0 to 1: how much a short path to the root counts, against a short limb.
    float sag = 0;     ///< Of the limb's middle, as a share of its length. Negative to arch.
  };

  int size() const { return static_cast<int>(joints_.size()); }
  vec3 placeOf(int joint) const { return joints_[joint].place; }

  /// Returns the last new joint.
  int grow(int from, vec3 target, const Habit& habit, Random& random);
  /// The same, from the joint that suits best among `first` and the later ones.
  int reach(int first, vec3 target, const Habit& habit, Random& random);

  /// A limb's cross-section is in step with the wood that it carries, as Leonardo da Vinci noted.
  void draw(Canvas& canvas, float trunkRadius, Bark bark) const;

 private:
  struct Joint {
    vec3 place{};
    int parent = 0;
    float fromRoot = 0;  // Along the wood.
  };

  std::vector<Joint> joints_{1};
};

/// A billow of leaves.
struct Clump {
  vec3 centre{};
  vec3 radii{};
  float shade = 0;  ///< Of its leaves on the whole, along `kLeaves`.
};

/// An ellipsoid with a flatter underside, to be filled with clumps.
struct Crown {
  vec3 centre{};
  float radius = 0;
  float above = 0, below = 0;  ///< From the centre.
  Range clumpRadius{};
  float clumpSpacing = 0;

  /// The first is the topmost. None reaches outside.
  std::vector<Clump> drawClumps(Random& random) const;
};

/// The end of a twig.
struct Sprig {
  vec3 tip{};
  vec3 outward{};  ///< From its clump's centre.
  float shade = 0;
};

/// Grows twigs from the joint `stalk` to the top and the sides of a clump.
std::vector<Sprig> growTwigs(Skeleton& skeleton, int stalk, const Clump& clump, float twigsPerSquareMetre,
                             Random& random);

/// Leaves that spread from one bud.
struct Rosette {
  int leaves = 0;
  Range length{};
  float slimness = 0;  ///< Width over length.
  Leaf::Outline outline;

  void draw(Canvas& canvas, Random& random, vec3 bud, vec3 facing, float shade) const;
};

}  // namespace aleph::scenery
