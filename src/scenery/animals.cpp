#include "scenery/animals.h"

#include "scenery/drawing/canvas.h"

namespace aleph::scenery {
namespace {

constexpr Ramp kCoat{1, 4};
constexpr Ramp kHead = kCoat.then(1);
constexpr Ramp kLegs = kHead.then(1);  // And the bill.
constexpr Ramp kAccent = kLegs.then(1);
constexpr Ramp kEye = kAccent.then(1);

struct Stance {
  bool isFeeding;
  float swing;  ///< From -1 to 1.
};

/// It is lighter on top. `lumps` roughens it, in shares of its size.
void addOval(Canvas& canvas, vec3 centre, vec3 half, Ramp ramp, float lumps = 0) {
  const float least = std::min({half.x, half.y, half.z}), lump = 0.3f * least;
  const auto distanceTo = [&](vec3 point) {
    return 0.7f * least * (length((point - centre) / half) - 1 - lumps * mottle(point / lump));
  };
  canvas.solid({centre - half * (1 + lumps), centre + half * (1 + lumps)}, 0, distanceTo, [&](vec3 point, float) {
    return ramp.at(0.6f + 0.25f * (point.y - centre.y) / half.y + 0.3f * mottle(point / lump));
  });
}

void addRod(Canvas& canvas, const Log& rod, Ramp ramp) {
  canvas.log(rod, 0, [&](const LogPoint&) { return ramp.middle(); });
}

void addSheep(Canvas& canvas, Stance stance) {
  addOval(canvas, {0, 58_cm, 0}, {27_cm, 26_cm, 46_cm}, kCoat, 0.09f);
  addOval(canvas, {0, 56_cm, -47_cm}, {5_cm, 11_cm, 5_cm}, kCoat);
  const vec3 poll = stance.isFeeding ? vec3(0, 27_cm, 58_cm) : vec3(0, 84_cm, 53_cm);
  const vec3 muzzle = poll + (stance.isFeeding ? vec3(0, -18_cm, 7_cm) : vec3(0, -9_cm, 17_cm));
  addRod(canvas, {{0, 62_cm, 32_cm}, poll - vec3(0, 0, 5_cm), 16_cm, 10_cm}, kCoat);
  addOval(canvas, poll, vec3(9_cm), kHead);
  addRod(canvas, {poll, muzzle, 8_cm, 5_cm}, kHead);
  addOval(canvas, muzzle, vec3(5_cm), kHead);
  for (const float hand : {-1.0f, 1.0f}) {
    addOval(canvas, poll + vec3(hand * 13_cm, 2_cm, -2_cm), {7_cm, 25_mm, 35_mm}, kHead);
    for (const float end : {-1.0f, 1.0f}) {
      const vec3 hip(hand * 13_cm, 42_cm, end * 27_cm);
      addRod(canvas, {hip, {hip.x, 2_cm, hip.z + hand * end * stance.swing * 11_cm}, 5_cm, 3_cm}, kLegs);
    }
  }
}

void addEyes(Canvas& canvas, vec3 head, float radius) {
  for (const float hand : {-1.0f, 1.0f}) canvas.dot(head + vec3(hand, 0.3f, 0.4f) * (0.88f * radius), kEye.middle());
}

void addHen(Canvas& canvas, Stance stance) {
  const vec3 head = stance.isFeeding ? vec3(0, 7_cm, 19_cm) : vec3(0, 38_cm, 12_cm + 2_cm * stance.swing);
  const vec3 ahead = stance.isFeeding ? vec3(0, -0.9f, 0.4f) : vec3(0, -0.2f, 1);
  addOval(canvas, {0, 21_cm, 0}, {10_cm, 10_cm, 14_cm}, kCoat, 0.04f);
  addOval(canvas, {0, stance.isFeeding ? 33_cm : 30_cm, -13_cm}, {25_mm, 8_cm, 55_mm}, {kCoat.first, 2});
  addRod(canvas, {{0, 23_cm, 7_cm}, head, 6_cm, 28_mm}, kHead);
  addOval(canvas, head, vec3(32_mm), kHead);
  addRod(canvas, {head, head + ahead * 6_cm, 14_mm, 4_mm}, kLegs);
  addOval(canvas, head + vec3(0, ahead.z, -ahead.y) * 38_mm, {8_mm, 2_cm, 25_mm}, kAccent);
  addEyes(canvas, head, 32_mm);
  for (const float hand : {-1.0f, 1.0f}) {
    const vec3 foot(hand * 4_cm, 5_mm, hand * stance.swing * 5_cm);
    canvas.line({foot.x, 14_cm, 0}, foot, kLegs.middle());
    for (const float toe : {-2_cm, 2_cm}) canvas.line(foot, foot + vec3(toe, 0, 4_cm), kLegs.middle());
  }
}

void addDuck(Canvas& canvas, Stance stance) {
  const vec3 head = stance.isFeeding ? vec3(0, 3_cm, 23_cm) : vec3(0, 20_cm, 14_cm + 1_cm * stance.swing);
  addOval(canvas, {0, 3_cm, 0}, {10_cm, 8_cm, 19_cm}, kCoat, 0.03f);
  addRod(canvas, {{0, 5_cm, -12_cm}, {0, 12_cm, -24_cm}, 5_cm, 1_cm}, {kCoat.first, 1});
  addOval(canvas, {0, 5_cm, 11_cm}, vec3(75_mm), kAccent);
  addRod(canvas, {{0, 8_cm, 12_cm}, head, 3_cm, 26_mm}, kHead);
  addOval(canvas, head, {34_mm, 36_mm, 45_mm}, kHead);
  addOval(canvas, head + vec3(0, -12_mm, 6_cm), {18_mm, 9_mm, 35_mm}, kLegs);
  addEyes(canvas, head, 36_mm);
}

void addRook(Canvas& canvas, Stance stance) {
  constexpr uint8_t kWing[] = {8, 10, 10, 9, 7, 3}, kFan[] = {4, 7, 10};
  addOval(canvas, {}, {6_cm, 6_cm, 17_cm}, kCoat);
  addOval(canvas, {0, 1_cm, 17_cm}, vec3(45_mm), kHead);
  canvas.line({0, 0, 20_cm}, {0, 0, 26_cm}, kLegs.middle());
  canvas.leaf({{0, 0, -12_cm}, {0, 0, -18_cm}, kUp, 14_cm, kFan, kCoat.darkest()});
  for (const float hand : {-1.0f, 1.0f}) {
    const vec3 toTip = heading(0, 0.15f + 0.6f * stance.swing) * vec3(hand, 1, 1) * 46_cm;
    canvas.leaf({{0, 2_cm, 2_cm}, toTip, kUp, 20_cm, kWing, kCoat.middle()});
  }
}

}  // namespace

int voxelsPerMetreOf(Species species) { return species == Species::Hen || species == Species::Duck ? 100 : 50; }

voxel::Model generateAnimal(Species species, int pose) {
  constexpr float kSwings[kAnimalPoses] = {0, 0, 1, 0.2f, -1, -0.2f};
  constexpr std::array kMakers{addSheep, addHen, addDuck, addRook};
  Canvas canvas(voxelsPerMetreOf(species));
  kMakers[static_cast<int>(species)](canvas, {pose == kFeedingPose, kSwings[pose]});
  return voxel::Model(canvas.takeVoxels());
}

voxel::Palette animalPalette(Species species, int coat) {
  struct Coat {
    Colours coat;
    uint32_t head, legs, accent = 0;
  };
  constexpr Colours kWool{0x9c9078, 0xc8c0a8, 0xdcd6c4}, kBlack{0x14141a, 0x202028, 0x30323c},
      kWhite{0xb8b4a8, 0xdcd8cc, 0xece8e0};
  constexpr Coat kCoats[kSpecies][kAnimalCoats] = {
      {{kWool, 0x282420, 0x282420}, {kWool, 0xc8b8a4, 0x8c8070}, {kWool, 0x4c382c, 0x3c3028}},
      {{{0x3c2014, 0x8c4420, 0xac6430}, 0xb87834, 0xd8a838, 0xc82018},
       {kWhite, 0xe4e0d4, 0xd8a838, 0xc82018},
       {{0x18181c, 0x484848, 0xa8a49c}, 0x38383c, 0xc8b070, 0xc82018}},
      {{{0x24221e, 0x8c8478, 0xb0aca0}, 0x18543c, 0xd4b838, 0x54301f},
       {{0x3c2c1c, 0x745838, 0x9c8054}, 0x80684a, 0xb87830, 0x80603c},
       {kWhite, 0xe4e0d4, 0xe09428, 0xe4e0d4}},
      {{kBlack, 0x202028, 0x88847c}, {kBlack, 0x202028, 0x88847c}, {kBlack, 0x484c54, 0x28282c}}};
  const Coat& colours = kCoats[static_cast<int>(species)][coat];
  Palette palette;
  paint(palette, kCoat, colours.coat, kMatteFinish);
  paint(palette, kHead, plain(colours.head), kMatteFinish);
  paint(palette, kLegs, plain(colours.legs), kSmoothFinish);
  paint(palette, kAccent, plain(colours.accent), kMatteFinish);
  paint(palette, kEye, plain(0x0c0a08), kSmoothFinish);
  return palette;
}

}  // namespace aleph::scenery
