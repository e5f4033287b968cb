// Follow clues across the valley, and dig up three hoards before the lantern burns out. See docs/tutorial.md.
#include <aleph/game.h>

#include <algorithm>
#include <random>
#include <sstream>
#include <utility>

namespace {

using namespace aleph;
using namespace aleph::game;

constexpr int kHoards = 3;
constexpr float kOilForADig = 6, kOilInAHoard = 30;  // Seconds.
constexpr float kRodsReach = 40, kSpadesReach = 1.3f;

enum Paint { Coat, Cloth, Skin, Leather, Iron, Gold, Flame };

/// From one corner up to another, in voxels.
struct Block {
  int left, bottom, back, right, top, front;
  Paint paint;
};

Model modelOf(const std::vector<Block>& blocks) {
  Voxels voxels{.palette = {{{158, 52, 40}}, {{58, 66, 84}}, {{226, 172, 136}}, {{104, 70, 42}}}};
  voxels.palette.push_back({.colour = {150, 154, 160}, .roughness = 0.5f});
  voxels.palette.push_back({.colour = {255, 196, 60}, .glow = 0.15f});
  voxels.palette.push_back({.colour = {255, 200, 120}, .glow = 0.3f});
  for (const auto& [left, bottom, back, right, top, front, paint] : blocks) {
    for (int y = bottom; y < top; ++y) {
      for (int z = back; z < front; ++z) {
        for (int x = left; x < right; ++x) voxels.list.push_back({x, y, z, paint});
      }
    }
  }
  return {voxels, 0.05f};
}

Model seeker(int stride) {
  std::vector<Block> blocks{
      {-4, 10, -3, 4, 16, 3, Coat},     {-4, 16, -2, 4, 25, 2, Coat},     {-4, 16, -3, 4, 17, 3, Leather},
      {-6, 16, -1, -4, 24, 1, Coat},    {4, 21, -1, 6, 24, 2, Coat},      {5, 21, 2, 7, 23, 6, Coat},
      {5, 21, 6, 7, 23, 8, Skin},       {-6, 14, -1, -4, 16, 1, Skin},    {-2, 25, -2, 2, 30, 3, Skin},
      {-2, 26, -3, 2, 30, -1, Leather}, {-5, 30, -4, 5, 31, 4, Cloth},    {-4, 30, -5, 4, 31, 5, Cloth},
      {-2, 31, -2, 2, 34, 2, Cloth},    {-3, 18, -5, 3, 24, -2, Leather}, {-3, 24, -5, 3, 26, -3, Iron},
      {5, 17, 6, 8, 20, 9, Flame},      {5, 20, 6, 8, 21, 9, Iron},       {5, 16, 6, 8, 17, 9, Iron}};
  for (const int side : {-1, 1}) {
    for (int y = 0; y < 10; ++y) {
      const int z = side * stride * (10 - y) / 10;
      blocks.push_back({2 * side - 1, y, z - 1, 2 * side + 1, y + 1, z + (y < 2 ? 3 : 2), y < 4 ? Leather : Cloth});
    }
  }
  return modelOf(blocks);
}

/// Level, and clockwise from north.
Vector heading(float degrees) { return Rotation::about(kUp, -degrees) * Vector{0, 0, -1}; }

std::string inWords(Vector way) {
  const std::string north = std::abs(way.z) < 0.38f * length(way) ? "" : way.z < 0 ? "north" : "south";
  const std::string east = std::abs(way.x) < 0.38f * length(way) ? "" : way.x < 0 ? "west" : "east";
  return std::to_string(std::lround(length(way) / 10) * 10) + " paces " + north +
         (north.empty() || east.empty() ? "" : "-") + east;
}

/// The nearest spot of a spiral that is dry, and clear of walls and trunks.
Position openGroundNear(const Step& step, const Position& centre) {
  for (int turn = 0;; ++turn) {
    const Position spot = centre + heading(137.5f * static_cast<float>(turn)) * (3 + 0.4f * static_cast<float>(turn));
    const LandSample land = step.scenery()->at(spot);
    const Box room{spot.atHeight(land.height + 2.5), {1.6f, 2.4f, 1.6f}};
    if (land.depth == 0 && !step.overlap(room, {.ground = false})) return spot.atHeight(land.height);
  }
}

class Treasure : public Game {
 public:
  explicit Treasure(const Options& options)
      : land_(options.at("seed")), fullOil_(60 * std::stof(options.at("minutes"))) {}

  Setting setting() const override { return {.land = land_, .wooded = true, .yaw = 200, .pitch = -16}; }

  void start(Step& step) override {
    std::istringstream(step.saved()) >> best_ >> hunts_;
    std::optional<Position> village;
    for (int turn = 0; !village && turn < 200; ++turn)
      village = step.scenery()->villageAt(Position(-2000, 0, -300) +
                                          heading(137.5f * static_cast<float>(turn)) * (60 * static_cast<float>(turn)));
    walker_.feet = openGroundNear(step, village.value_or(Position()));
    walker_.self = step.add(standing_, {walker_.feet});
    step.attach(lantern_ = step.add({}), walker_.self);
    step.attach(spade_ = step.add(modelOf({{0, -10, 0, 1, 8, 1, Leather}, {-2, -15, 0, 3, -10, 1, Iron}})),
                walker_.self);
    step.follow(walker_.self, kUp * 1.7f, 4.5f);
    beginHunt(step);
  }

  void update(Step& step) override {
    walk(step);
    sinceDig_ += step.delta();
    const float swing = 70 * std::max(1 - std::abs(sinceDig_ - 0.15f) / 0.2f, 0.0f);
    step.move(spade_, {{-0.3, 0.8, 0.05}, Rotation::about({1, 0, 0}, -15 - swing)});
    step.change(lantern_, Light{{0.45f, 1.3f, 0.85f}, {255, 196, 130}, 1 + 7 * std::min(oil_ / 30, 1.0f), 24});
    if (chest_) showChest(step);
    found_ < kHoards&& oil_ > 0 ? hunt(step) : showEnd(step);
  }

 private:
  void beginHunt(Step& step) {
    random_.seed(++hunts_);
    oil_ = fullOil_;
    found_ = 0;
    step.setHour(17.6);
    bury(step);
  }

  /// Beside something that can be seen from afar, if the land there has such a thing.
  void bury(Step& step) {
    Position goal;
    for (int attempt = 0; attempt < 20 && (attempt == 0 || step.scenery()->at(goal).depth > 0); ++attempt)
      goal = walker_.feet + heading(static_cast<float>(random_() % 8 * 45)) * static_cast<float>(60 + 20 * found_);
    const std::vector<Thing> things = step.scenery()->things(goal, 18);
    const auto mark = std::ranges::max_element(things, {}, [](const Thing& thing) { return thing.size.y; });
    const bool hasMark = mark != things.end() && mark->size.y > 2;
    hoard_ = openGroundNear(step, hasMark ? mark->position : goal);
    std::string name = hasMark ? "by the " + std::string(mark->kind) : "in the open";
    std::ranges::replace(name, '-', ' ');
    clue_ = "\"Go " + inWords(level(hoard_ - walker_.feet)) + ", and dig " + name + ".\"";
  }

  void walk(Step& step) {
    const bool isMoving = step.steering() != Vector{};
    if (std::exchange(wasMoving_, isMoving) != isMoving)
      step.change(walker_.self, isMoving ? Form(walking_) : Form(standing_));
    const Position before = walker_.feet;
    step.walk(walker_, step.steering() * 4.2f, step.isPressed("Jump"));
    paces_ += walker_.isGrounded ? length(walker_.feet - before) : 0;
    if (paces_ > 1.4f) paces_ = 0, step.play({.name = "grass-step"}, walker_.feet);
  }

  void hunt(Step& step) {
    oil_ = std::max(oil_ - step.delta(), 0.0f);
    step.setHour(std::min(step.hour() + step.delta() / 50, 21.0));
    const float away = length(level(hoard_ - walker_.feet)), pull = std::max(1 - std::sqrt(away / kRodsReach), 0.0f);
    ticks_ += step.delta() * 9 * pull * pull;
    if (ticks_ > 1) ticks_ = 0, step.play({{{.pitch = 500 + 900 * pull, .decay = 0.03f}}, "", 0.3f}, walker_.feet);
    step.text("Hoard " + std::to_string(found_ + 1) + " of 3: " + clue_);
    step.meter("Lantern oil", oil_ / fullOil_);
    step.meter("Dowsing rod", pull);
    if (found_ == 0)
      step.text(away < 2 ? "The rod is wild. Dig here (E)!" : "The rod stirs as you come near. Each dig costs oil.");
    if (step.isPressed("Dig") && sinceDig_ > 0.4f) dig(step);
  }

  void dig(Step& step) {
    const Position spot = walker_.feet + step.placementOf(walker_.self).rotation * Vector{0, 0, 0.8f};
    const auto ground = step.ray({spot + kUp, -kUp}, 3, {.things = false});
    if (!ground) return;
    sinceDig_ = 0;
    step.stroke({.at = ground->point + kUp * 0.25f, .radius = 0.6f});
    step.play({.name = "gravel-step", .loudness = 3}, spot);
    if (std::min(length(level(hoard_ - spot)), length(level(hoard_ - walker_.feet))) <= kSpadesReach)
      return find(step, ground->point);
    oil_ = std::max(oil_ - kOilForADig, 0.0f);
    step.notice("Only " + std::string(ground->stuff) + ".");
  }

  void find(Step& step, const Position& spot) {
    chestAt_ = spot;
    foundAt_ = step.seconds();
    chest_ = step.add(chestModel_, {spot - kUp}, Body::Soft);
    step.play({{{523, 0, 0.3f}, {659, 0.1f, 0.3f}, {784, 0.2f, 0.3f}, {1047, 0.3f, 0.6f}}}, spot);
    if (++found_ == kHoards) return keepScore(step, static_cast<int>(oil_ * 10));
    oil_ = std::min(oil_ + kOilInAHoard, fullOil_);
    step.notice("Gold, a flask of oil, and another clue.");
    bury(step);
  }

  void keepScore(Step& step, int score) {
    score_ = score;
    best_ = std::max(best_, score);
    step.save(std::to_string(best_) + " " + std::to_string(hunts_));
  }

  /// It rises out of its hole, in a fountain of sparks.
  void showChest(Step& step) const {
    const auto age = static_cast<float>(step.seconds() - foundAt_);
    step.move(chest_,
              {chestAt_ - kUp * (0.15f + 0.6f * std::exp(-3 * age)), Rotation::about(kUp, 200 * std::exp(-2 * age))});
    for (int spark = 0; spark < 60 && age < 4; ++spark) {
      const auto number = static_cast<float>(spark);
      const float flight = std::fmod(age + number / 60, 1.0f);
      step.spark(
          {chestAt_ + heading(137.5f * number) * flight + kUp * (6 * flight * (1 - flight)), 0.015f, {255, 210, 90}});
    }
  }

  void showEnd(Step& step) {
    step.text(found_ == kHoards ? "You found all three, and score " + std::to_string(score_) + "."
                                : "Your lantern has burnt out.");
    step.text("Best score: " + std::to_string(best_));
    if (step.button("Hunt again")) beginHunt(step);
  }

  Land land_;
  float fullOil_;
  Model standing_ = seeker(0);
  Animation walking_{{seeker(3), seeker(5), seeker(3), standing_, seeker(-3), seeker(-5), seeker(-3), standing_}, 12};
  Model chestModel_ = modelOf({{-7, 0, -4, 7, 6, 4, Leather},
                               {-5, 0, -5, -4, 6, 5, Iron},
                               {4, 0, -5, 5, 6, 5, Iron},
                               {-7, 6, -5, 7, 13, -4, Leather},
                               {-6, 6, -3, 6, 7, 3, Gold},
                               {-3, 7, -2, 4, 8, 2, Gold}});
  Walker walker_;
  Entity lantern_, spade_, chest_;
  Position hoard_, chestAt_;
  std::string clue_;
  std::mt19937 random_;
  double foundAt_ = 0;
  float oil_ = 0, sinceDig_ = 1, paces_ = 0, ticks_ = 0;
  int found_ = 0, score_ = 0, best_ = 0, hunts_ = 0;
  bool wasMoving_ = false;
};

Rules rules() {
  return {.title = "Three Hoards",
          .actions = {{"Dig", "E PadX", "Dig in front of you"}, {"Jump", "Space PadA", "Jump"}},
          .options = {{"minutes", "How long the lantern burns", "4", 0.1, 60}},
          .leadsCamera = true};
}

}  // namespace

int main(int argc, char** argv) { return aleph::game::run<Treasure>(argc, argv, rules()); }
