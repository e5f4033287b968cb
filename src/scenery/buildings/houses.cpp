// The plans of houses, and of the inn, the mill, the church, the barn and the shed.

#include "scenery/buildings/house.h"

namespace aleph::scenery {
namespace {

class House final : public Design {
 public:
  explicit House(HousePlan plan) : plan_(std::move(plan)) {}

  Measures measures() const override {
    const Wing& range = plan_.wings.front();
    Measures measures{.depth = kFootingDepth};
    for (const Wing& wing : plan_.wings) {
      measures.footprint = glm::max(measures.footprint, abs(wing.centre) + wing.half);
      if (wing.role == Wing::Role::Range) {
        measures.roomsFrom = glm::min(measures.roomsFrom, wing.centre - wing.half);
        measures.roomsTo = glm::max(measures.roomsTo, wing.centre + wing.half);
      }
      measures.height =
          std::max(measures.height, wing.ridge() + (plan_.chimneys.empty() ? kRoofRelief : kChimneyHeight));
    }
    measures.reach = measures.footprint + std::max(kYardWidth, range.overhang);
    measures.door = {plan_.doorX, range.half.y + kStepDepth};
    measures.hinge = plan_.hinge();
    if (!plan_.chimneys.empty()) measures.flue = atHeight(plan_.chimneys.front(), range.ridge() + kChimneyHeight);
    return measures;
  }

  void draw(Canvas& canvas, Random random, Season season) const override {
    drawPart(canvas, random, season, Part::Fixed);
    addDoorLeaf(canvas, plan_, plan_.hinge());
  }

  void drawPart(Canvas& canvas, Random random, Season season, Part part) const override {
    if (part == Part::Moving) return addDoorLeaf(canvas, plan_, {});
    if (part == Part::Indoors) return addIndoors(canvas, plan_);
    for (const Wing& wing : plan_.wings) {
      if (wing.role == Wing::Role::Porch) {
        addPorchFrame(canvas, plan_, wing);
      } else {
        addWalls(canvas, random, plan_, wing, season);
      }
    }
    for (const Wing& wing : plan_.wings) addRoof(canvas, plan_, wing);
    for (const vec2 place : plan_.chimneys) addChimney(canvas, plan_, place);
    if (plan_.hasBalcony) addBalcony(canvas, random, plan_, season);
    if (plan_.signX) addInnSign(canvas, {*plan_.signX, 3.9_m, plan_.wings.front().half.y});
  }

  Interior interior(Random random, bool hasBook) const override { return furnishRooms(plan_, random, hasBook); }

  Silhouette silhouette(Season) const override {
    const auto heightsAt = [plan = plan_](vec2 point) {
      vec2 heights(0);
      for (const Wing& wing : plan.wings) {
        if (wing.distanceTo(point) < wing.overhang) heights.y = std::max(heights.y, plan.roofHeight(wing, point));
      }
      return heights;
    };
    return {heightsAt, kRoofing.middle(), colourOf(plan_.storeys.back().masonry)};
  }

  Palette palette(const PaletteParameters& parameters) const override {
    return housePalette(parameters, plan_.roofing);
  }

  std::function<vec3(vec2)> roofNormals() const override {
    return [this](vec2 point) { return plan_.roofNormal(point); };
  }

 private:
  HousePlan plan_;
};

/// In whole voxels of every scale, so that each shows the walls in the same place.
float drawLength(Random& random, Range range) {
  return static_cast<float>(roundToInt(range.draw(random) / 10_cm)) * 10_cm;
}

vec2 drawHalf(Random& random, Range length, Range width) {
  const float x = drawLength(random, length);
  return {x, drawLength(random, width)};
}

Wing porchOf(const HousePlan& plan, float eave, float overhang) {
  constexpr vec2 kHalf{1_m, 60_cm};
  return {.role = Wing::Role::Porch,
          .centre = {plan.doorX, plan.wings.front().half.y + kHalf.y - 10_cm},
          .half = kHalf,
          .ridgeAxis = 1,
          .eave = eave,
          .pitch = plan.wings.front().pitch,
          .overhang = overhang};
}

/// On the front slope. It runs back until its ridge meets the roof.
Wing dormerOf(const Wing& range, float x) {
  constexpr float kHalfWidth = 60_cm;
  constexpr float kSetBack = 40_cm;
  constexpr float kFace = 1.05_m;
  const float front = range.half.y - kSetBack;
  return {.role = Wing::Role::Dormer,
          .centre = {x, front / 2},
          .half = {kHalfWidth, front / 2},
          .ridgeAxis = 1,
          .eave = range.eave + kSetBack * range.pitch + kFace,
          .pitch = range.pitch,
          .overhang = 16_cm};
}

/// It stands out from the front, at one end, and runs back to the main ridge.
Wing crossWingOf(const Wing& range, float hand, float halfWidth) {
  constexpr float kProjection = 1.2_m;
  const float half = (range.half.y + kProjection) / 2;
  Wing wing = range;
  wing.centre = {hand * (range.half.x - halfWidth - 60_cm), half};
  wing.half = {halfWidth, half};
  wing.ridgeAxis = 1;
  wing.hip = 0;
  return wing;
}

/// What differs among the houses of one kind.
struct HouseStyle {
  Range halfLength, halfWidth;
  std::vector<Storey> storeys;
  float hip = 0;
  int roofWindows = 0;  ///< Dormers, or eyebrows in thatch.
  float wingHand = 0;   ///< Which end has a cross wing, or 0.
  bool hasPorch = false;
  bool hasShutters = false;
};

/// What all the houses of one kind share.
struct HouseType {
  Roofing roofing;
  float pitch, overhang;
  float attic;  ///< From the top storey's ceiling to the eave.
  WindowStyle window;
  float bay;
  int ridgeAxis = 0;
};

void addRoofWindows(HousePlan& plan, int count) {
  const Wing range = plan.wings.front();
  for (int index = 0; index < count; ++index) {
    const float x = range.half.x * (count == 2 ? 0.82f : 0.58f) * (static_cast<float>(index) - (count - 1) / 2.0f);
    plan.roofing == Roofing::Thatch ? plan.eyebrows.push_back(x) : plan.wings.push_back(dormerOf(range, x));
  }
}

void addChimneys(HousePlan& plan, Random& random) {
  const Wing& range = plan.wings.front();
  const bool isInside = range.hip > 0 || plan.roofing == Roofing::Thatch;
  vec2 place(0);
  place[range.ridgeAxis] = (isInside ? 2.2_m : 60_cm) - range.half[range.ridgeAxis];
  plan.chimneys = {place};
  if (!isInside && range.ridgeAxis == 0 && random.unit() < 0.6f) plan.chimneys.push_back(-place);
  plan.chimneyMasonry = plan.storeys.front().masonry == Masonry::Rubble ? Masonry::Rubble : Masonry::Brick;
}

HousePlan planOf(const HouseType& type, const HouseStyle& style, Random& random) {
  constexpr Range kSag{4_cm, 22_cm};
  Wing range{.half = drawHalf(random, style.halfLength, style.halfWidth),
             .ridgeAxis = type.ridgeAxis,
             .eave = type.attic,
             .pitch = type.pitch,
             .hip = style.hip,
             .overhang = type.overhang,
             .sag = kSag.draw(random)};
  for (const Storey& storey : style.storeys) range.eave += storey.height;
  HousePlan plan{
      .roofing = type.roofing, .wings = {range}, .storeys = style.storeys, .window = type.window, .bay = type.bay};
  plan.window.hasShutters = style.hasShutters;
  if (style.wingHand != 0) {
    plan.wings.push_back(crossWingOf(range, style.wingHand, 2_m));
    plan.doorX = -style.wingHand * range.half.x * 0.4f;
  }
  addRoofWindows(plan, style.roofWindows);
  addChimneys(plan, random);
  if (style.hasPorch) plan.wings.push_back(porchOf(plan, 2.65_m, type.roofing == Roofing::Thatch ? 30_cm : 16_cm));
  return plan;
}

std::unique_ptr<Design> build(HousePlan plan) { return std::make_unique<House>(std::move(plan)); }

/// A building without an upper floor or a chimney.
HousePlan hallOf(Roofing roofing, Masonry masonry, const Wing& range) {
  return {
      .roofing = roofing, .wings = {range}, .storeys = {{range.eave, masonry}}, .bay = 3_m, .purpose = Purpose::Store};
}

using enum Masonry;
using enum Roofing;

constexpr Storey kLimewashed{2.7_m, Plaster}, kFramed{2.7_m, Plaster, true}, kFramedUpper{2.3_m, Plaster, true};
constexpr Storey kStone{2.7_m, Rubble}, kStoneUpper{2.3_m, Rubble}, kBoardedUpper{2.4_m, Boarding};
constexpr Storey kBrickwork{2.96_m, Brick}, kLowBrickwork{2.64_m, Brick}, kBrickNogged{2.7_m, Brick, true};

constexpr WindowStyle kCasement{.size = {96_cm, 90_cm}, .panes = {4, 3}, .sill = 1.05_m};
constexpr WindowStyle kTallCasement{.size = {92_cm, 1.04_m}, .panes = {2, 3}, .sill = 96_cm};
constexpr WindowStyle kSash{.size = {96_cm, 1.44_m}, .panes = {3, 4}, .sill = 88_cm};

constexpr HouseType kCottage{Thatch, 1.15f, 55_cm, 60_cm, kCasement, 2.8_m};
constexpr HouseType kFarmhouse{Tiles, 1, 44_cm, 30_cm, kTallCasement, 2.16_m};
constexpr HouseType kBrickHouse{Slates, 0.75f, 32_cm, 20_cm, kSash, 2.9_m};
constexpr HouseType kBrickCottage{Tiles, 1, 26_cm, 50_cm, kTallCasement, 2.6_m};
constexpr HouseType kStoneHouse{Slates, 0.85f, 24_cm, 30_cm, kTallCasement, 2.7_m};
constexpr HouseType kChalet{Shingles, 0.5f, 1.2_m, 40_cm, kCasement, 2.5_m, 1};

}  // namespace

std::unique_ptr<Design> designCottage(int variant, Random& random) {
  static const HouseStyle kStyles[] = {{{4.4_m, 4.7_m}, {2.4_m, 2.7_m}, {kLimewashed}, 0.62f, 2, 0, false, true},
                                       {{3.8_m, 4.1_m}, {2.4_m, 2.7_m}, {kStone}, 0.4f, 1, 0, false, true},
                                       {{3.9_m, 4.3_m}, {2.4_m, 2.7_m}, {kFramed}, 1, 0, 0, true},
                                       {{4.9_m, 5.3_m}, {2.4_m, 2.6_m}, {kLimewashed}, 0.3f, 0, 1},
                                       {{3.3_m, 3.6_m}, {2.4_m, 2.6_m}, {kLimewashed}, 0, 1},
                                       {{5_m, 5.4_m}, {2.5_m, 2.7_m}, {kFramed}, 0.45f, 2}};
  return build(planOf(kCottage, styleOf(variant, kStyles), random));
}

std::unique_ptr<Design> designFarmhouse(int variant, Random& random) {
  static const HouseStyle kStyles[] = {
      {{5.2_m, 5.6_m}, {2.9_m, 3.2_m}, {kStone, kFramedUpper}, 0, 0, 1, true, true},
      {{5.2_m, 5.6_m}, {2.9_m, 3.2_m}, {kFramed, kFramedUpper}, 0.4f, 2, 0, true},
      {{5.2_m, 5.6_m}, {2.9_m, 3.2_m}, {kBrickNogged, kFramedUpper}, 0, 0, -1, true},
      {{3.3_m, 3.6_m}, {2.8_m, 3_m}, {kLimewashed, kFramedUpper}, 0, 1, 0, false, true},
      {{4.3_m, 4.7_m}, {2.7_m, 3_m}, {kLimewashed, {2.3_m, Plaster}}, 0.45f, 0, 0, true, true},
      {{4.2_m, 4.6_m}, {2.7_m, 2.9_m}, {kFramed}, 0.3f, 2}};
  return build(planOf(kFarmhouse, styleOf(variant, kStyles), random));
}

std::unique_ptr<Design> designBrickHouse(int variant, Random& random) {
  static const HouseStyle kStyles[] = {{{4.2_m, 4.6_m}, {3_m, 3.3_m}, {kBrickwork, kBrickwork}, 0, 2},
                                       {{4.2_m, 4.6_m}, {3_m, 3.3_m}, {kBrickwork, kBrickwork}, 1, 0, 0, false, true},
                                       {{4.2_m, 4.6_m}, {3_m, 3.3_m}, {{3.36_m, Brick}}, 0, 3, 0, false, true},
                                       {{5.2_m, 5.6_m}, {2.9_m, 3.1_m}, {kBrickwork, kBrickwork}, 0, 0, 1},
                                       {{3.8_m, 4_m}, {2.9_m, 3.1_m}, {kBrickwork, {2.8_m, Plaster}}, 0, 0, 0, true},
                                       {{4_m, 4.3_m}, {3_m, 3.2_m}, {kBrickwork, kLowBrickwork, kLowBrickwork}, 1}};
  return build(planOf(kBrickHouse, styleOf(variant, kStyles), random));
}

std::unique_ptr<Design> designBrickCottage(int variant, Random& random) {
  static const HouseStyle kStyles[] = {{{3.8_m, 4.2_m}, {2.5_m, 2.8_m}, {kLowBrickwork}, 0, 2, 0, false, true},
                                       {{3.7_m, 4_m}, {2.5_m, 2.7_m}, {kLowBrickwork, {2_m, Brick}}, 0, 0, 0, true},
                                       {{5_m, 5.3_m}, {2.5_m, 2.7_m}, {kLowBrickwork}, 0, 0, -1},
                                       {{3.8_m, 4.1_m}, {2.6_m, 2.8_m}, {kLowBrickwork, {2_m, Boarding}}, 0.45f},
                                       {{3.8_m, 4.1_m}, {2.6_m, 2.8_m}, {kLimewashed}, 0.35f, 1, 0, true, true},
                                       {{5_m, 5.4_m}, {2.5_m, 2.7_m}, {kLowBrickwork}, 0.5f, 3}};
  return build(planOf(kBrickCottage, styleOf(variant, kStyles), random));
}

std::unique_ptr<Design> designStoneHouse(int variant, Random& random) {
  static const HouseStyle kStyles[] = {
      {{4_m, 4.4_m}, {2.7_m, 3_m}, {kStone, kStoneUpper}, 0, 0, 0, true},
      {{4_m, 4.4_m}, {2.8_m, 3_m}, {{3_m, Rubble}}, 0, 2, 0, false, true},
      {{5.1_m, 5.5_m}, {2.7_m, 3_m}, {kStone, kStoneUpper}, 0, 0, 1},
      {{3.8_m, 4.2_m}, {2.7_m, 2.9_m}, {kLimewashed, {2.3_m, Plaster}}, 0, 0, 0, true, true},
      {{5_m, 5.4_m}, {2.8_m, 3_m}, {{3_m, Rubble}}, 0, 0, -1},
      {{3.8_m, 4_m}, {2.8_m, 3.1_m}, {kStone, kStoneUpper}, 0.4f, 1, 0, false, true}};
  return build(planOf(kStoneHouse, styleOf(variant, kStyles), random));
}

std::unique_ptr<Design> designChalet(int variant, Random& random) {
  static const HouseStyle kStyles[] = {
      {{3.8_m, 4.1_m}, {3.8_m, 4.2_m}, {kLimewashed, kBoardedUpper}, 0, 0, 0, false, true},
      {{3.6_m, 3.8_m}, {3.4_m, 3.7_m}, {kStone, kBoardedUpper}},
      {{3.6_m, 3.8_m}, {3_m, 3.3_m}, {{2.7_m, Boarding}}, 0, 0, 0, false, true},
      {{4.4_m, 4.7_m}, {4_m, 4.3_m}, {kStone, {2.4_m, Plaster}}, 0.4f, 0, 0, false, true},
      {{3.6_m, 3.9_m}, {3.6_m, 4_m}, {{2.7_m, Boarding}, kBoardedUpper}, 0, 0, 0, false, true}};
  HousePlan plan = planOf(kChalet, styleOf(variant, kStyles), random);
  plan.hasBalcony = plan.storeys.size() > 1;
  plan.chimneyMasonry = Plaster;
  return build(std::move(plan));
}

std::unique_ptr<Design> designInn(int variant, Random& random) {
  static const std::pair<HouseType, std::vector<Storey>> kStyles[] = {{kFarmhouse, {kFramed, {2.6_m, Plaster, true}}},
                                                                      {kBrickHouse, {kBrickwork, {2.8_m, Plaster}}},
                                                                      {kStoneHouse, {kStone, kStone}}};
  const auto& [type, storeys] = styleOf(variant, kStyles);
  HousePlan plan = planOf(type, {{6.5_m, 6.9_m}, {3.2_m, 3.4_m}, storeys, 0, 0, 1, true, true}, random);
  plan.wings.push_back(dormerOf(plan.wings.front(), plan.doorX));
  plan.purpose = Purpose::Inn;
  plan.signX = 30_cm - plan.wings.front().half.x;
  return build(std::move(plan));
}

std::unique_ptr<Design> designMill(int variant, Random& random) {
  static const std::pair<HouseType, std::vector<Storey>> kStyles[] = {
      {kFarmhouse, {kStone, kBoardedUpper, kBoardedUpper}},
      {kBrickCottage, {kLowBrickwork, kLowBrickwork, kBoardedUpper}},
      {kStoneHouse, {kStone, kStoneUpper, kStoneUpper}}};
  const auto& [type, storeys] = styleOf(variant, kStyles);
  HousePlan plan = planOf(type, {{4_m, 4.3_m}, {3_m, 3.2_m}, storeys, 0.35f, 1}, random);
  plan.purpose = Purpose::Mill;
  return build(std::move(plan));
}

std::unique_ptr<Design> designChurch(int variant, Random& random) {
  struct Style {
    Roofing roofing;
    Masonry masonry;
    Range towerHeight;
    float spirePitch;
  };
  constexpr Style kStyles[] = {{Shingles, Rubble, {12_m, 13_m}, 3.6f},
                               {Tiles, Brick, {15.5_m, 17_m}, 0.9f},
                               {Slates, Plaster, {14_m, 15_m}, 4.6f}};
  const Style& style = styleOf(variant, kStyles);
  HousePlan plan =
      hallOf(style.roofing, style.masonry, {.half = {5.6_m, 3.4_m}, .eave = 5.4_m, .pitch = 1.1f, .overhang = 26_cm});
  plan.window = {.size = {1_m, 2.6_m}, .panes = {2, 6}, .sill = 1.8_m, .isPointed = true};
  plan.purpose = Purpose::Church;
  plan.doorX = -2.8_m;
  plan.doorSize = {1.4_m, 2.1_m};
  plan.wings.push_back({.centre = {7_m, 0}, .half = {2.6_m, 2.6_m}, .eave = 4.9_m, .pitch = 1.1f, .overhang = 26_cm});
  plan.wings.push_back({Wing::Role::Tower,
                        {-7.4_m, 0},
                        vec2(2.2_m),
                        0,
                        drawLength(random, style.towerHeight),
                        style.spirePitch,
                        1,
                        26_cm});
  plan.wings.push_back(porchOf(plan, 2.8_m, 16_cm));
  return build(std::move(plan));
}

std::unique_ptr<Design> designBarn(int variant, Random& random) {
  constexpr std::pair<Roofing, Masonry> kStyles[] = {{Thatch, Boarding}, {Tiles, Brick}, {Slates, Rubble}};
  const auto [roofing, masonry] = styleOf(variant, kStyles);
  HousePlan plan = hallOf(roofing, masonry,
                          {.half = drawHalf(random, {5.4_m, 6_m}, {3_m, 3.3_m}),
                           .eave = 4.1_m,
                           .pitch = 1,
                           .hip = roofing == Slates ? 0 : 0.45f,
                           .overhang = 45_cm,
                           .sag = 28_cm});
  plan.doorSize = {3_m, 2.9_m};
  return build(std::move(plan));
}

std::unique_ptr<Design> designShed(int variant, Random&) {
  constexpr std::pair<Roofing, Masonry> kStyles[] = {{Shingles, Boarding}, {Tiles, Boarding}, {Slates, Rubble}};
  const auto [roofing, masonry] = styleOf(variant, kStyles);
  HousePlan plan =
      hallOf(roofing, masonry,
             {.half = {1.2_m, 1.3_m}, .ridgeAxis = 1, .eave = 2.1_m, .pitch = 0.8f, .overhang = 20_cm, .sag = 6_cm});
  plan.doorSize = {80_cm, 1.7_m};
  return build(std::move(plan));
}

}  // namespace aleph::scenery
