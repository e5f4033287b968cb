// Walls: their masonry and their framing.

#include "scenery/buildings/house.h"

namespace aleph::scenery {
namespace {

constexpr float kPlinthHeight = 48_cm;
constexpr float kPostWidth = 18_cm;
constexpr float kStudWidth = 13_cm;

class Wall : Facade {
 public:
  Wall(Canvas& canvas, const HousePlan& plan, const Wing& wing, vec3 out)
      : Facade(plan, wing, out),
        canvas_(canvas),
        plan_(plan),
        wing_(wing),
        sheet_(canvas, plane,
               {{-half, -kFootingDepth}, {half, wing.hip == 1 ? wing.eave + kEyebrowLift : wing.ridge()}}) {
    sheet_.confine([&](float across) { return Range{footAt(across) - kRoofRelief, topAt(across) - 10_cm}; });
  }

  void build(Random& random, Season season) {
    constexpr float kRim = 8_cm;
    float floor = 0;
    for (const Storey& storey : plan_.storeys) {
      layStorey(storey, {floor, &storey == &plan_.storeys.back() ? wing_.ridge() : floor + storey.height});
      floor += storey.height;
    }
    layMasonry(sheet_, {sheet_.bounds().low, {half, kPlinthHeight}}, Masonry::Rubble, 4_cm);
    growMoss(sheet_);
    if (wing_.role == Wing::Role::Tower) layBelfry(sheet_, wing_.eave);
    for (const Window& window : windows) {
      const auto room = static_cast<int>(random.below(kBlindRoom));
      layWindow(sheet_, window.opening, window.style, storeyAt(window.opening.high.y).masonry,
                wing_.role == Wing::Role::Range ? room : kBlindRoom);
    }
    if (door) layDoorway(sheet_, *door, plan_.storeys.front().masonry);
    sheet_.emboss(kRim);
    sheet_.back(kWallThickness, kRubble.middle());
    if (wing_.role == Wing::Role::Range && plan_.isDwelling()) furnish(random, season);
  }

 private:
  float footAt(float across) const { return plan_.buriedTo(wing_, inPlanAt(across), 10_cm); }

  const Storey& storeyAt(float height) const {
    for (const Storey& storey : plan_.storeys) {
      height -= storey.height;
      if (height < 0) return storey;
    }
    return plan_.storeys.back();
  }

  void layStorey(const Storey& storey, Range heights) {
    if (wing_.role == Wing::Role::Dormer && !storey.isFramed) return layBoards(sheet_, sheet_.bounds(), kTrim, 0);
    layMasonry(sheet_, {{-half, heights.least}, {half, heights.most}}, storey.masonry);
    const bool isDressed = storey.masonry == Masonry::Brick ? plan_.roofing == Roofing::Slates
                                                            : !plan_.isDwelling() && plan_.window.isPointed;
    if (isDressed) layDressings(heights);
    if (!storey.isFramed) return;
    const float head = heights.least + storey.height;
    frameStorey({std::max(heights.least, kPlinthHeight + kPostWidth / 2), head});
    if (isGable() && heights.most > head) frameGable(head);
  }

  /// Corner stones, long and short by turns, and a band at the floor.
  void layDressings(Range heights) {
    constexpr float kQuoinHeight = 32_cm;
    for (int quoin = floorToInt(heights.least / kQuoinHeight); quoin * kQuoinHeight < wing_.eave; ++quoin) {
      const vec2 size((quoin % 2 == 0) == isGable() ? 48_cm : 28_cm, kQuoinHeight - 2_cm);
      for (const float across : {size.x / 2 - half, half - size.x / 2}) {
        sheet_.fill(Rect::standing({across, quoin * kQuoinHeight}, size), Relief{2_cm, kAshlar.at(chanceAt(quoin, 0))});
      }
    }
    sheet_.fill(Rect::standing({0, heights.least}, {2 * half, 12_cm}), Relief{4_cm, kAshlar.middle()});
  }

  /// Posts at the bays, studs beside the windows, rails, crosses under the sills, and braces at the corners.
  void frameStorey(Range heights) {
    const float sill = floorOf(heights) + plan_.window.sill - kStudWidth;
    const float jamb = (plan_.window.size.x + kStudWidth) / 2;
    const auto post = [&](float across, float width) {
      layTimber(sheet_, {across, heights.least}, {across, heights.most}, width);
    };
    for (int bay = 0; bay < bays; ++bay) {
      const float middle = (bayEdge(bay) + bayEdge(bay + 1)) / 2;
      for (const float hand : {-1.0f, 1.0f}) {
        const float edge = bayEdge(hand < 0 ? bay : bay + 1);
        layTimber(sheet_, {middle - hand * jamb, heights.least}, {middle + hand * jamb, sill}, kStudWidth * 0.8f);
        if (std::abs(edge) > half - kPostWidth) {
          layTimber(sheet_, {middle + hand * jamb, heights.least}, {edge - hand * kPostWidth, heights.most},
                    kStudWidth);
        }
        post(middle + hand * jamb, kStudWidth);
        post(std::clamp(edge, kPostWidth / 2 - half, half - kPostWidth / 2), kPostWidth);
      }
    }
    rail(sill, kStudWidth);
    rail(heights.least, kPostWidth * 1.3f);
    rail(heights.most, kPostWidth);
  }

  float floorOf(Range heights) const { return heights.most - storeyAt(heights.most - 1_cm).height; }
  void rail(float height, float width) { layTimber(sheet_, {-half, height}, {half, height}, width); }

  /// Queen posts beside the attic's window, a collar, and struts.
  void frameGable(float tie) {
    constexpr float kCollar = 1.35_m;
    const float queen = (kAtticWindow.size.x + kStudWidth) / 2;
    for (const float hand : {-1.0f, 1.0f}) {
      layTimber(sheet_, {hand * queen, tie}, {hand * queen, tie + kCollar}, kStudWidth);
      layTimber(sheet_, {hand * queen, tie}, {hand * (queen + kCollar), tie + kCollar}, kStudWidth);
      layTimber(sheet_, {0, tie + kCollar}, {hand * kCollar, tie + 2 * kCollar}, kStudWidth);
    }
    layTimber(sheet_, {0, tie + kCollar}, {0, wing_.ridge()}, kStudWidth);
    rail(tie + kCollar, kStudWidth);
  }

  void furnish(Random& random, Season season) {
    constexpr float kWindowBoxChance = 0.7f;
    constexpr float kCreeperChance = 0.3f;
    constexpr vec2 kCreeperSize{3.4_m, 4.6_m};
    std::vector<Rect> openings;
    if (door) openings.push_back(door->grown(14_cm));
    for (const auto& [opening, style] : windows) {
      openings.push_back(opening);
      const Random ofBox(random.next());
      const bool suits = plane.out.z >= 0 && style.size != kAtticWindow.size;
      if (random.unit() < kWindowBoxChance && suits) addWindowBox(canvas_, ofBox, plane, opening, season);
    }
    if (&wing_ != &plan_.wings.front()) return;

    const float hand = plan_.wings.size() > 1 && plan_.wings[1].centre.x > 0 && isFront() ? -1 : 1;
    const Random ofYard(random.next());
    if (random.unit() < kCreeperChance) {
      const float across = hand * (half - kCreeperSize.x / 2);
      const vec2 size(kCreeperSize.x, std::min(kCreeperSize.y, wing_.eave - plan_.roofThickness()));
      addCreeper(canvas_, ofYard, plane, Rect::standing({across, 0}, size), openings, season);
    }
    const float bench = plan_.doorX - hand * 2.1_m;
    if (isFront() && isFree(Rect::standing({bench, 0}, {1.4_m, 50_cm}))) addBench(canvas_, plane, bench);
    if (plane.out.x > 0) addBarrel(canvas_, plane, half - 60_cm);
    if (plane.out.x < 0) addWoodpile(canvas_, ofYard, plane, 0);
  }

  Canvas& canvas_;
  const HousePlan& plan_;
  const Wing& wing_;
  Sheet sheet_;
};

}  // namespace

void addWalls(Canvas& canvas, Random& random, const HousePlan& plan, const Wing& wing, Season season) {
  for (const vec3 out : kSides) Wall(canvas, plan, wing, out).build(random, season);
}

}  // namespace aleph::scenery
