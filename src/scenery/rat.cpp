#include "scenery/rat.h"

#include "scenery/design.h"

namespace aleph::scenery {
namespace {

constexpr Ramp kFur{1, 5};  // From the back to the belly.
constexpr Ramp kSkin = kFur.then(3);
constexpr Ramp kEye = kSkin.then(1);

enum Leg { LeftFore, RightFore, LeftHind, RightHind, LegCount };

/// How a gait moves the rig. Each swing is the most that a part strays from its rest.
struct Motion {
  float stride = 0;                      ///< Metres in a cycle.
  float planted = 1;                     ///< The share of a cycle for which a foot is on the ground.
  std::array<float, LegCount> phases{};  ///< Shares of a cycle.
  float lift = 0;                        ///< Of a foot.
  float bound = 0;                       ///< The body's rise and fall.
  float stretch = 0;                     ///< Of the spine. It is longest as the forefeet reach out.
  float rearing = 0;                     ///< How far the shoulders are raised, at the middle of the cycle.
  float headPitch = 0;
  float nod = 0;  ///< Three times a cycle.
  float headSwing = 0;
  float tailSwing = 0;
  float tailLift = 0;
};

constexpr std::array<Motion, kGaits> kMotions{{
    {.bound = 2_mm, .rearing = 55_mm, .headSwing = 28_deg, .tailSwing = 2_cm},
    {.rearing = -6_mm, .headPitch = -24_deg, .nod = 9_deg, .headSwing = 20_deg, .tailSwing = 15_mm},
    {.stride = 12_cm,
     .planted = 0.6f,
     .phases = {0, 0.5f, 0.5f, 0},
     .lift = 14_mm,
     .bound = 2_mm,
     .headPitch = -8_deg,
     .headSwing = 5_deg,
     .tailSwing = 22_mm,
     .tailLift = 1_cm},
    {.stride = 33_cm,
     .planted = 0.3f,
     .phases = {0, 0.92f, 0.5f, 0.46f},
     .lift = 22_mm,
     .bound = 11_mm,
     .stretch = 16_mm,
     .tailSwing = 12_mm,
     .tailLift = 5_cm},
}};

struct Joint {
  vec3 place;
  float radius;
};

/// The joints of one pose.
struct Rig {
  static constexpr int kTailJoints = 9;

  Joint hips, belly, shoulders, skull, nose;
  std::array<vec3, LegCount> feet;
  std::array<vec3, kTailJoints> tail;
};

/// Where a foot is, from its rest: it slides back while it is planted, and swings forward through the air.
vec3 stepOf(const Motion& motion, float phase) {
  const float sweep = motion.stride * motion.planted;
  if (phase < motion.planted) return {0, 0, sweep * (0.5f - phase / motion.planted)};
  const float swing = (phase - motion.planted) / (1 - motion.planted);
  return {0, motion.lift * arch(swing), sweep * (swing - 0.5f)};
}

Rig poseRig(const Motion& motion, float phase) {
  constexpr Joint kHips{{0, 47_mm, -45_mm}, 39_mm};
  constexpr Joint kBelly{{0, 49_mm, -5_mm}, 36_mm};
  constexpr Joint kShoulders{{0, 43_mm, 42_mm}, 28_mm};
  constexpr vec3 kForefoot{2_cm, 5_mm, 5_cm};
  constexpr vec3 kHindFoot{3_cm, 5_mm, -45_mm};
  constexpr float kNeck = 42_mm;
  constexpr float kSnout = 52_mm;
  constexpr float kSkullRadius = 23_mm;
  constexpr float kNoseRadius = 7_mm;
  constexpr float kTailLength = 22_cm;

  const float angle = kTurn * phase;
  const float rearing = motion.rearing * smoothstep(0.2f, 0.8f, arch(phase));
  const vec3 stretch(0, 0, motion.stretch * cosine(angle));
  const vec3 raised(0, rearing, -rearing / 3);
  Rig rig{.hips = kHips, .belly = kBelly, .shoulders = kShoulders};
  rig.hips.place += kUp * (motion.bound * (1 + sine(angle)) / 2) - stretch;
  rig.belly.place += kUp * (motion.bound * (1 - cosine(angle)) / 2) + raised * 0.45f;
  rig.shoulders.place += kUp * (motion.bound * (1 - sine(angle)) / 2) + stretch + raised;

  const float bearing = kPi / 2 + motion.headSwing * sine(angle);
  const float pitch = motion.headPitch + motion.nod * sine(3 * angle);
  rig.skull = {rig.shoulders.place + heading((bearing + kPi / 2) / 2, pitch / 2 + 12_deg) * kNeck, kSkullRadius};
  rig.nose = {rig.skull.place + heading(bearing, pitch - 10_deg) * kSnout, kNoseRadius};

  for (int leg = 0; leg < LegCount; ++leg) {
    const vec3 rest = leg < LeftHind ? kForefoot + raised * vec3(0, 1.2f, 0) : kHindFoot;
    rig.feet[leg] = rest * vec3(leg % 2 == 0 ? 1 : -1, 1, 1) + stepOf(motion, fraction(phase + motion.phases[leg]));
  }
  const vec3 root = rig.hips.place - vec3(0, 1_cm, kHips.radius - 5_mm);
  for (int joint = 0; joint < Rig::kTailJoints; ++joint) {
    const float share = shareOf(joint, Rig::kTailJoints - 1);
    const float height = blend(root.y, 5_mm + motion.tailLift * share, smoothstep(0, 0.55f, share));
    rig.tail[joint] = {motion.tailSwing * std::sqrt(share) * sine(angle - 4 * share), height,
                       root.z - kTailLength * share};
  }
  return rig;
}

float distanceToBone(vec3 point, const Joint& from, const Joint& to) {
  const vec3 axis = to.place - from.place;
  const float share = saturate(dot(point - from.place, axis) / dot(axis, axis));
  return distance(point, from.place + axis * share) - blend(from.radius, to.radius, share);
}

void addBody(Canvas& canvas, const Rig& rig) {
  constexpr float kRoom = 5_cm;
  const std::array<Joint, 5> spine{rig.hips, rig.belly, rig.shoulders, rig.skull, rig.nose};
  Box bounds;
  for (const Joint& joint : spine) bounds.add(Box{joint.place - kRoom, joint.place + kRoom});
  const auto distanceTo = [&](vec3 point) {
    float least = geometry::kInfinity;
    for (size_t bone = 1; bone < spine.size(); ++bone) {
      least = std::min(least, distanceToBone(point, spine[bone - 1], spine[bone]));
    }
    return least;
  };
  canvas.solid(bounds, kRoom, distanceTo, [&](vec3 point, float depth) {
    const float downward = (-depth - distanceTo(point + kUp * 1_cm)) / 1_cm;
    return kFur.at(0.42f + downward * 0.5f);
  });
}

void addFace(Canvas& canvas, const Rig& rig) {
  constexpr vec3 kEyePlace{16_mm, 1_cm, 19_mm};  // Beside, above and before the skull's centre.
  constexpr vec3 kEarPlace{16_mm, 27_mm, -8_mm};
  constexpr float kEarSize = 1_cm;
  const vec3 forward = normalize(rig.nose.place - rig.skull.place);
  for (const float hand : {-1.0f, 1.0f}) {
    const vec3 side = normalize(cross(kUp, forward));
    const mat3 head(side * hand, cross(forward, side), forward);
    canvas.dot(rig.skull.place + head * kEyePlace, kEye.middle());
    for (const vec2 corner : {vec2(0, -1), vec2(0, 0), vec2(1, 0), vec2(0, 1), vec2(1, 1)}) {
      const MaterialIndex material = corner.y < 0 ? kFur.at(0.3f) : corner.x > 0 ? kSkin.darkest() : kSkin.middle();
      canvas.dot(rig.skull.place + head * (kEarPlace + vec3(corner * kEarSize, 0)), material);
    }
    canvas.dot(rig.nose.place + head * vec3(2_mm, 0, rig.nose.radius), kSkin.lightest());
  }
}

/// Two bones, which bend at the middle as much as the foot's nearness asks.
void addLeg(Canvas& canvas, const Rig& rig, int leg) {
  const bool isHind = leg >= LeftHind;
  const float bone = isHind ? 28_mm : 2_cm;
  const float thigh = isHind ? 2_cm : 11_mm;
  const float paw = isHind ? 2_cm : 1_cm;
  const vec3 foot = rig.feet[leg];
  const vec3 top = (isHind ? rig.hips : rig.shoulders).place + vec3(foot.x * 0.75f, -8_mm, 0);
  const float bend = std::sqrt(std::max(square(bone) - square(distance(top, foot) / 2), 0.0f));
  const vec3 knee = (top + foot) / 2.0f + vec3(0, 0, isHind ? bend : -bend);
  canvas.log({top, knee, thigh, thigh / 2}, 0, [](const LogPoint&) { return kFur.at(0.45f); });
  canvas.line(knee, foot, kFur.at(0.7f));
  canvas.line(foot, foot + vec3(0, 0, paw), kSkin.lightest());
}

void addTail(Canvas& canvas, const Rig& rig) {
  constexpr Range kRadius{11_mm, 1_mm};
  for (int joint = 1; joint < Rig::kTailJoints; ++joint) {
    const auto radiusAt = [&](int index) { return kRadius.at(shareOf(index, Rig::kTailJoints)); };
    canvas.log({rig.tail[joint - 1], rig.tail[joint], radiusAt(joint - 1), radiusAt(joint)}, 0,
               [&](const LogPoint&) { return joint < 4 ? kSkin.darkest() : kSkin.middle(); });
  }
}

}  // namespace

voxel::Model generateRat(Gait gait, int pose) {
  const Rig rig = poseRig(kMotions[static_cast<size_t>(gait)], fraction(shareOf(pose, kRatPoses)));
  Canvas canvas(kRatVoxelsPerMetre);
  addTail(canvas, rig);
  for (int leg = 0; leg < LegCount; ++leg) addLeg(canvas, rig, leg);
  addBody(canvas, rig);
  addFace(canvas, rig);
  return voxel::Model(canvas.takeVoxels());
}

Palette ratPalette(int coat) {
  constexpr Colours kCoats[kRatCoats] = {{0x54402e, 0x7a6148, 0xc2b49c},
                                         {0x4c4a4a, 0x726e6a, 0xbcb8b0},
                                         {0x2c2826, 0x453e3a, 0x7e7872},
                                         {0x7c5a38, 0xa47e54, 0xdccdb2}};
  Palette palette;
  paint(palette, kFur, styleOf(coat, kCoats), kRoughFinish);
  paint(palette, kSkin, {0x96706a, 0xc4908a, 0xe8a8a4}, kSmoothFinish);
  paint(palette, kEye, plain(0x0c0808), kSmoothFinish);
  return palette;
}

}  // namespace aleph::scenery
