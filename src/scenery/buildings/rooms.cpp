// Sets out a building's furniture, by throwing darts at the floor that is still free.

#include "scenery/buildings/house.h"

namespace aleph::scenery {
namespace {

using enum Piece;

constexpr float kPassage = 42_cm;  // To each side of a way that is kept free.

vec2 halfOf(Piece piece, vec2 front) {
  const vec2 half = measure({Kind::Furniture, static_cast<int>(piece)}).reach;
  return front.x == 0 ? half : vec2(half.y, half.x);
}

bool overlap(const Rect& one, const Rect& other) {
  return all(lessThan(one.low, other.high)) && all(lessThan(other.low, one.high));
}

/// One floor of the main range.
class Room {
 public:
  Room(const HousePlan& plan, float floor, Random& random, std::vector<Furnishing>& furniture)
      : plan_(plan), floor_(floor), random_(random), furniture_(furniture) {
    for (const Flight& flight : plan.flights()) {
      if (flight.heights.least != floor && flight.heights.most != floor) continue;
      taken_.push_back(flight.well.grown(10_cm));
      taken_.push_back(flight.landing(flight.heights.most == floor).grown({0, 60_cm}));
    }
    for (const Wing& wing : std::span(plan.wings).subspan(1)) {
      if (wing.role == Wing::Role::Range) lit_.push_back(Rect::about(wing.centre, wing.half));
    }
    for (const vec3 out : kSides) {
      const Facade facade(plan, plan.wings.front(), out);
      for (const auto& [opening, style] : facade.windows) {
        const vec2 one = facade.inPlanAt(opening.low.x), other = facade.inPlanAt(opening.high.x);
        if (opening.low.y > floor && opening.low.y < floor + 1.5_m)
          lit_.push_back(Rect{glm::min(one, other), glm::max(one, other)}.grown(abs(inPlan(out)) * 1_m));
      }
    }
  }

  void keepFree(vec2 from, vec2 to, float margin = kPassage) {
    taken_.push_back(Rect{glm::min(from, to), glm::max(from, to)}.grown(margin));
  }

  /// Whether it fits or not.
  void put(Piece piece, vec2 point, vec2 front) {
    furniture_.push_back({piece, atHeight(point, floor_), front});
    if (piece != Rug) taken_.push_back(Rect::about(point, halfOf(piece, front)));
  }

  bool tryAt(Piece piece, vec2 point, vec2 front) {
    if (!fits(Rect::about(point, halfOf(piece, front)), measure({Kind::Furniture, static_cast<int>(piece)}).height))
      return false;
    put(piece, point, front);
    return true;
  }

  /// With its back to a wall, and room before it. What a room cannot do without may stand further in.
  void alongWall(Piece piece, float odds = 1) {
    const bool hangs = piece == Picture || piece == Pans;
    const bool mayStandFree = piece == Bed || piece == BookShelf || piece == Bar || piece == Millstones ||
                              (piece == Candlestick && floor_ > kFloorHeight);
    for (int dart = 0, darts = random_.unit() >= odds ? 0 : mayStandFree ? kMostDarts : kDarts; dart < darts; ++dart) {
      const vec2 front = inPlan(kSides[random_.below(4)]), half = halfOf(piece, front);
      const float along = drawWithin(random_, 1), inward = dart < kDarts ? 1 : random_.unit();
      const vec2 point = (abs(sideways(front)) * along - front * inward) * (inner().high - half - 2_cm);
      if (!tryAt(piece, point, front)) continue;
      if (!hangs) keepFree(point, point + front * (half + 30_cm), 25_cm);
      return;
    }
  }

  void addTable(bool isNeeded = false) {
    for (int dart = 0; dart < (isNeeded ? kMostDarts : kDarts); ++dart) {
      const vec2 front = inPlan(kSides[random_.below(4)]), half = halfOf(Table, front);
      const vec2 point = drawInSquare(random_) * (inner().high - half - (dart < kDarts / 2 ? 55_cm : 5_cm));
      if (!tryAt(Table, point, front)) continue;
      for (const vec3 side : kSides) {
        if (random_.unit() < 0.85f) tryAt(Chair, point + inPlan(side) * (half + 27_cm), -inPlan(side));
      }
      return;
    }
  }

  void addRug() {
    const vec2 point = drawInSquare(random_) * glm::max(inner().high - halfOf(Rug, {0, 1}) - 60_cm, 0.0f);
    const Rect rug = Rect::about(point, halfOf(Rug, {0, 1}));
    const auto isBeneath = [&](const Furnishing& other) {
      return other.piece == Rug && other.position.y == floor_ &&
             overlap(Rect::about(inPlan(other.position), rug.size() / 2.0f), rug);
    };
    if (std::ranges::none_of(plan_.flights(), [&](const Flight& flight) { return overlap(flight.well, rug); }) &&
        std::ranges::none_of(furniture_, isBeneath))
      put(Rug, point, {0, 1});
  }

  /// On any floor.
  bool hasBed() const { return std::ranges::count(furniture_, Bed, &Furnishing::piece) > 0; }
  /// How many small rooms' furniture it takes.
  int spaciousness() const { return std::max(floorToInt(inner().size().x * inner().size().y / 24), 1); }

  Rect inner() const { return Rect::about({}, plan_.wings.front().half - kWallThickness); }

 private:
  static constexpr int kDarts = 48, kMostDarts = 600;

  bool fits(const Rect& area, float height) const {
    constexpr float kSill = 1.05_m;
    const auto meets = [&](const Rect& other) { return overlap(area, other); };
    const vec2 farthest = glm::max(abs(area.low), abs(area.high));
    const bool isUnderRoof = floor_ + std::min(height, 2_m) + 25_cm <
                             plan_.roofHeight(plan_.wings.front(), farthest) - plan_.roofThickness();
    return all(lessThan(farthest, inner().high)) && isUnderRoof && std::ranges::none_of(taken_, meets) &&
           (height < kSill || length(area.size()) < 50_cm || std::ranges::none_of(lit_, meets));
  }

  const HousePlan& plan_;
  float floor_;
  Random& random_;
  std::vector<Furnishing>& furniture_;
  std::vector<Rect> taken_;
  std::vector<Rect> lit_;  ///< Before the windows, and where the wall opens to a wing.
};

/// Pews in two rows that look along +X, to the altar in the chancel.
void furnishChurch(Room& nave, const HousePlan& plan) {
  const Wing& chancel = plan.wings[1];
  nave.put(Altar, chancel.centre + vec2(chancel.half.x - 1.2_m, 0), {-1, 0});
  for (int row = 0; row < 8; ++row) {
    for (const float z : {-1.85_m, 1.85_m}) nave.tryAt(Pew, {static_cast<float>(row) * 1.05_m - 4.2_m, z}, {1, 0});
  }
  for (const float z : {-1.6_m, 1.6_m}) nave.put(Candlestick, {4.6_m, z}, {0, 1});
}

void furnishGroundFloor(Room& room, const HousePlan& plan, bool hasBook) {
  if (plan.purpose == Purpose::Church) return furnishChurch(room, plan);
  if (plan.purpose == Purpose::Store) {
    for (const Piece piece : {Hay, Hay, Hay, Hay, Hay, Sacks, Cask, Cask}) room.alongWall(piece, 0.8f);
    return;
  }
  const vec2 hearth(room.inner().low.x + halfOf(Hearth, {1, 0}).x, 0);
  room.put(Hearth, hearth, {1, 0});
  room.keepFree(hearth, hearth + vec2(50_cm, 0), 60_cm);
  if (hasBook) room.alongWall(BookShelf);
  room.tryAt(Logs, hearth + vec2(0, 1.2_m), {1, 0});
  for (const float hand : {-1.0f, 1.0f}) room.tryAt(Chair, hearth + vec2(1.2_m, 1_m * hand), {0, -hand});
  if (plan.purpose == Purpose::Inn) {
    for (const Piece piece : {Bar, Shelves, Cask, Cask, Cask}) room.alongWall(piece);
    for (int table = 0; table < 4; ++table) room.addTable();
    for (const Piece piece : {Pew, Pew, Dresser, Picture, Picture, Pans}) room.alongWall(piece);
  } else if (plan.purpose == Purpose::Mill) {
    for (const Piece piece : {Millstones, Sacks, Sacks, Sacks, Cask, Candlestick}) room.alongWall(piece);
  } else {
    if (!room.hasBed()) room.alongWall(Bed);
    room.addTable(true);
    room.alongWall(Dresser);
    if (room.spaciousness() > 1) room.addTable();
    room.tryAt(Candlestick, room.inner().high - 30_cm, {0, 1});
    for (int round = 0; round < room.spaciousness(); ++round) {
      for (const Piece piece : {Pans, Picture, Pew, Shelves, Wardrobe, Chest, Chair, Cask, Sacks})
        room.alongWall(piece, 0.65f);
      room.addRug();
    }
  }
}

void furnishUpperFloor(Room& room, const HousePlan& plan) {
  room.alongWall(Candlestick);
  if (plan.purpose == Purpose::Mill) {
    for (const Piece piece : {Sacks, Sacks, Sacks, Sacks, Chest, Cask}) room.alongWall(piece, 0.8f);
    return;
  }
  for (int bed = 0; bed < (plan.purpose == Purpose::Inn ? 5 : 1 + room.spaciousness()); ++bed)
    room.alongWall(Bed, bed == 0 ? 1 : 0.8f);
  for (int round = 0; round < room.spaciousness(); ++round) {
    for (const Piece piece : {Wardrobe, Chest, Chair, Picture, Shelves, Chest, Sacks}) room.alongWall(piece, 0.7f);
    room.addRug();
  }
}

}  // namespace

Interior furnishRooms(const HousePlan& plan, Random& random, bool hasBook) {
  Interior interior;
  const std::vector<Flight> flights = plan.flights();
  Room ground(plan, kFloorHeight, random, interior.furniture);
  const vec2 door(plan.doorX, ground.inner().high.y);
  const float aisle = flights.empty() ? 0 : flights.front().well.high.y + kPassage + 20_cm;
  std::vector<vec2> way{door, {door.x, aisle}};
  if (!flights.empty())
    way.insert(way.end(),
               {{flights.front().landing(false).centre().x, aisle}, flights.front().landing(false).centre()});
  ground.keepFree(door, door - vec2(0, plan.doorSize.x / 2), plan.doorSize.x / 2 + 20_cm);
  for (size_t index = 0; index < way.size(); ++index) {
    interior.route.push_back(atHeight(way[index], kFloorHeight));
    if (index > 0) ground.keepFree(way[index - 1], way[index]);
  }
  if (!flights.empty())
    interior.route.push_back(atHeight(flights.front().landing(true).centre(), flights.front().heights.most));
  for (const Flight& flight : flights) {
    Room upper(plan, flight.heights.most, random, interior.furniture);
    furnishUpperFloor(upper, plan);
  }
  furnishGroundFloor(ground, plan, hasBook);
  return interior;
}

}  // namespace aleph::scenery
