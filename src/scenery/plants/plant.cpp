#include "scenery/plants/plant.h"

namespace aleph::scenery {
namespace {

bool isMossy(const LogPoint& point) {
  constexpr float kMossHeight = 1.3_m;
  constexpr float kPatchSize = 22_cm;
  constexpr float kFrayedEdge = 2_cm;
  if (point.spine.y > kMossHeight) return false;
  const vec3 place = point.spine + point.outward * point.radius;
  const float damp = 0.5f - place.y / kMossHeight - point.outward.z / 3;
  return damp + mottle(place / kPatchSize) / 2 + mottle(place / kFrayedEdge) / 4 > 0.3f;
}

}  // namespace

vec3 drawLeafTint(Random& random) {
  constexpr vec3 kYellower{0.10f, 0.03f, -0.08f};
  return 1.0f + kYellower * drawWithin(random, 1);
}

float ridgesAt(const LogPoint& point, float width) {
  constexpr float kRidgeLength = 7;  // In widths.
  constexpr float kSteepness = 2.4f;
  const vec3 girth = point.outward * point.radius;
  return saturate(kSteepness * std::abs(mottle((girth + point.spine / kRidgeLength) / width)));
}

float furrowDepth(const LogPoint& point, float ridge) {
  constexpr float kShareOfRadius = 0.1f;
  return std::min(kDeepestFurrow, kShareOfRadius * point.radius) * square(1 - ridge);
}

MaterialIndex furrowedBark(const LogPoint& point, float ridgeWidth) {
  const float ridge = ridgesAt(point, ridgeWidth);
  if (point.depth < furrowDepth(point, ridge)) return 0;
  return ridge > 0.3f && isMossy(point) ? kBarkPatch.middle() : kBark.at(ridge * 0.85f);
}

void paintHeartwood(Palette& palette) {
  paint(palette, kHeartwood, plain(0xc09c66), {.grain = 28, .stuff = Stuff::Wood});
}

void addLimb(Canvas& canvas, const Log& limb, float carving, Bark bark) {
  constexpr float kThinnestStiff = 8_cm;  // Radius.
  canvas.log(limb, carving, bark);
  if (limb.widest() < kThinnestStiff) return;
  canvas.core(limb.bounds(), [&](vec3 point) { return limb.distanceTo(point); }, kHeartwood.middle());
}

void addRoots(Canvas& canvas, Random& random, float trunkRadius, Bark bark) {
  constexpr int kRoots = 6;
  constexpr int kPieces = 8;
  constexpr float kStray = 20_deg;
  constexpr float kEndDepth = 25_cm;
  // In trunk radii.
  constexpr Range kSpread{3.2f, 4.8f};
  constexpr Range kRise{2, 3.2f};
  constexpr Range kGirth{0.62f, 0.16f};
  constexpr float kBole = 1.2f;

  const float bole = kBole * trunkRadius;
  addLimb(canvas, {{0, bole / 2 - kRootDepth + 10_cm, 0}, {}, bole, trunkRadius}, kDeepestFurrow, bark);
  for (int root = 0; root < kRoots; ++root) {
    const vec3 outward = heading(kTurn * shareOf(root, kRoots) + drawWithin(random, kStray)) * trunkRadius;
    const vec3 start = outward * (1 - kGirth.least) * 0.8f + kUp * (kRise.draw(random) * trunkRadius);
    const vec3 end = outward * kSpread.draw(random) - kUp * kEndDepth;
    const Curve path{start, outward * 0.8f + kUp * (trunkRadius / 4), end};
    for (int piece = 0; piece < kPieces; ++piece) {
      const float from = shareOf(piece, kPieces);
      const float to = shareOf(piece + 1, kPieces);
      addLimb(canvas, {path.at(from), path.at(to), kGirth.at(from) * trunkRadius, kGirth.at(to) * trunkRadius},
              kDeepestFurrow, bark);
    }
  }
}

int Skeleton::grow(int from, vec3 target, const Habit& habit, Random& random) {
  constexpr float kMemory = 0.75f;  // Of the last joint's stray, so that a limb winds and does not zigzag.
  const vec3 start = placeOf(from);
  const float span = distance(start, target);
  const Curve path{start, (start + target) / 2.0f - kUp * (2 * habit.sag * span), target};
  const int steps = floorToInt(span / habit.step) + 1;
  vec3 stray(0);
  for (int step = 1; step <= steps; ++step) {
    const float share = shareOf(step, steps);
    stray = stray * kMemory + drawInBall(random) * (habit.crook * habit.step);
    const vec3 place = path.at(share) + stray * std::sqrt(arch(share));
    joints_.push_back({place, from, joints_[from].fromRoot + distance(placeOf(from), place)});
    from = size() - 1;
  }
  return from;
}

int Skeleton::reach(int first, vec3 target, const Habit& habit, Random& random) {
  int best = first;
  float leastCost = geometry::kInfinity;
  for (int joint = first; joint < size(); ++joint) {
    const float cost = distance(placeOf(joint), target) + habit.thrift * joints_[joint].fromRoot;
    if (cost >= leastCost) continue;
    leastCost = cost;
    best = joint;
  }
  return grow(best, target, habit, random);
}

void Skeleton::draw(Canvas& canvas, float trunkRadius, Bark bark) const {
  constexpr float kThickestTwig = 9_mm;  // Radius.
  constexpr float kCollar = 1.3f;        // How much thicker a limb may be where it leaves its parent.
  std::vector<float> load(joints_.size(), 1);
  for (int joint = size() - 1; joint > 0; --joint) load[joints_[joint].parent] += load[joint];
  const auto radiusOf = [&](int joint) { return trunkRadius * std::sqrt(load[joint] / load[0]); };

  for (int joint = size() - 1; joint > 0; --joint) {
    const int parent = joints_[joint].parent;
    const float radius = radiusOf(joint);
    if (radius > kThickestTwig && canvas.resolves(4 * radius)) {
      const Log log{placeOf(parent), placeOf(joint), std::min(radiusOf(parent), kCollar * radius), radius};
      addLimb(canvas, log, furrowDepth({.radius = log.startRadius}, 0), bark);
    } else if (canvas.keeps(6 * radius, placeOf(joint))) {
      canvas.line(placeOf(parent), placeOf(joint), kTwig.middle());
    }
  }
}

std::vector<Clump> Crown::drawClumps(Random& random) const {
  constexpr int kDarts = 900;
  constexpr float kFlatness = 0.68f;      // A clump's height over its width.
  constexpr Range kOutward{0.72f, 1.0f};  // Shares of the way to the outside.
  constexpr Range kInward{0.3f, 0.6f};    // The same for the last darts, which keep the sky from showing through.
  constexpr Range kShade{0.3f, 0.52f};    // From the bottom to the top.
  constexpr float kShadeStray = 0.12f;

  std::vector<Clump> clumps;
  for (int dart = 0; dart < kDarts; ++dart) {
    const vec3 radii = clumpRadius.draw(random) * vec3(1, kFlatness, 1);
    const vec3 direction = dart == 0 ? kUp : drawDirection(random);
    const float outward = dart == 0 ? 1 : (dart < kDarts * 9 / 10 ? kOutward : kInward).draw(random);
    const vec3 room = vec3(radius, direction.y > 0 ? above : below, radius) - radii;
    const vec3 place = centre + direction * room * outward;
    const auto crowds = [&](const Clump& other) { return distance(other.centre, place) < clumpSpacing; };
    if (std::ranges::any_of(clumps, crowds)) continue;
    clumps.push_back({place, radii, kShade.at((direction.y + 1) / 2) + drawWithin(random, kShadeStray)});
  }
  return clumps;
}

std::vector<Sprig> growTwigs(Skeleton& skeleton, int stalk, const Clump& clump, float twigsPerSquareMetre,
                             Random& random) {
  constexpr Range kOutward{0.7f, 1};  // Shares of the way to the outside.
  constexpr float kLowest = -0.35f;   // The sine of the steepest angle downward.
  constexpr float kTopLight = 0.2f;   // Of shade.
  const Skeleton::Habit habit{.step = clump.radii.x / 4, .crook = 0.4f, .thrift = 0.45f, .sag = 0.05f};
  const int twigs = roundToInt(twigsPerSquareMetre * kPi * square(clump.radii.x));
  const int first = skeleton.size();
  skeleton.grow(stalk, clump.centre, habit, random);
  std::vector<Sprig> sprigs;
  for (int twig = 0; twig < twigs; ++twig) {
    const float rise = blend(kLowest, 1, shareOf(twig, twigs - 1));
    const vec3 outward = heading(static_cast<float>(twig) * kGoldenAngle) * std::sqrt(1 - square(rise)) + kUp * rise;
    const vec3 tip = clump.centre + outward * clump.radii * kOutward.draw(random);
    skeleton.reach(first, tip, habit, random);
    sprigs.push_back({tip, outward, clump.shade + kTopLight * rise});
  }
  return sprigs;
}

void Rosette::draw(Canvas& canvas, Random& random, vec3 bud, vec3 facing, float shade) const {
  constexpr Range kCupping{-0.45f, 0.35f};  // A leaf's slope out of the rosette's plane.
  constexpr float kShadeStray = 0.13f;
  const float firstAngle = random.between(0, kTurn);
  canvas.dot(bud, kLeaves.at(shade));
  for (int leaf = 0; leaf < leaves; ++leaf) {
    const vec3 spoke = around(facing, firstAngle + kTurn * shareOf(leaf, leaves));
    const vec3 direction = normalize(spoke + facing * kCupping.draw(random));
    const float size = length.draw(random);
    const float ownShade = shade + drawWithin(random, kShadeStray);
    canvas.leaf({.base = bud,
                 .toTip = direction * size,
                 .facing = facing,
                 .width = slimness * size,
                 .outline = outline,
                 .blade = kLeaves.at(ownShade),
                 .midrib = kLeaves.at(ownShade + shareOf(1, kLeaves.count))});
  }
}

}  // namespace aleph::scenery
