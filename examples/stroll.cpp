// The least of games: a sheep to steer. See docs/tutorial.md.
#include <aleph/game.h>

using namespace aleph::game;

class Stroll : public Game {
 public:
  aleph::Setting setting() const override { return {.wooded = true}; }

  void start(Step& step) override {
    const Position pasture(-2062, 0, -178);
    sheep_.feet = pasture.atHeight(step.scenery()->at(pasture).height);
    sheep_.self = step.add(Generated{"sheep"}, {sheep_.feet});
    step.follow(sheep_.self, kUp, 4);
  }

  void update(Step& step) override { step.walk(sheep_, step.steering() * 3, step.isPressed("Jump")); }

 private:
  Walker sheep_{.height = 0.9f};
};

int main(int argc, char** argv) {
  return run<Stroll>(argc, argv, {.title = "Stroll", .actions = {{"Jump", "Space PadA"}}, .leadsCamera = true});
}
