// Hills with tunnels through them, arches where those break out, and crystals to light the way.
#include <aleph/game.h>

#include <algorithm>
#include <random>

namespace {

using namespace aleph;

constexpr double kSpacing = 48;  // Metres from one tunnel to the next.

double heightAt(double x, double z) {
  return 19 + 11 * std::sin(x / 29 + 0.6) * std::cos(z / 37) + 2 * std::sin((x + z) / 11);
}

/// How far a tunnel has wound aside, and how high its middle is.
double windingAt(double along) { return 5 * std::sin(along / 15); }
double levelAt(double along) { return 12 + 1.5 * std::sin(along / 21); }

/// Metres to the middle of the nearest of the tunnels that run one way.
double toTunnel(double along, double across, double y) {
  return std::hypot(std::remainder(across - windingAt(along), kSpacing), 1.2 * (y - levelAt(along)));
}

double depthAt(double x, double y, double z, double depth) {
  const double toHall = std::hypot(std::remainder(x, kSpacing), 1.2 * (y - 14), std::remainder(z, kSpacing)) - 4;
  const double lumps = 0.35 * std::sin(0.7 * x + y) * std::sin(0.6 * z - 0.4 * y);
  return std::min(depth, 0.8 * (std::min({toTunnel(x, z, y), toTunnel(z, x, y), toHall}) - 3.6 + lumps));
}

Model crystal(Colour colour) {
  Voxels voxels{.palette = {{.colour = colour, .roughness = 0.3f, .glow = 0.12f}}};
  for (const auto& [leanX, leanZ, height] :
       {Vector{0, 0.1f, 44}, {0.5f, 0.1f, 30}, {-0.4f, 0.3f, 26}, {0, -0.6f, 22}}) {
    for (int y = 0; y < static_cast<int>(height); ++y) {
      const auto up = static_cast<float>(y);
      const int half = std::min(4, static_cast<int>(height - up) / 2);
      for (int z = -half; z <= half; ++z) {
        for (int x = std::abs(z) - half; x <= half - std::abs(z); ++x)
          voxels.list.push_back({x + static_cast<int>(leanX * up), y, z + static_cast<int>(leanZ * up)});
      }
    }
  }
  return {voxels, 0.04f};
}

class Caves : public game::Game {
 public:
  Setting setting() const override {
    return {.land = Land(heightAt),
            .wooded = true,
            .cellSize = kSpacing,
            .reach = 150,
            .eye = {-17, 11, -4},
            .yaw = 100,
            .pitch = 0};
  }

  game::Volume volume() const override { return {.depthAt = depthAt, .below = 26, .above = 0}; }

  Contents fill(const Cell& cell) const override {
    std::mt19937_64 random(cell.seed);
    Contents contents;
    for (int index = 0; index < 14; ++index) {
      const double along = static_cast<double>(random() % 480) / 10 - kSpacing / 2, aside = random() % 2 == 0 ? -2 : 2;
      const bool runsEast = index % 2 == 0;
      const double far = along + (runsEast ? cell.x : cell.z), across = windingAt(far) + aside;
      const double x = runsEast ? along : across, z = runsEast ? across : along;
      double y = levelAt(far);
      while (depthAt(cell.x + x, y, cell.z + z, heightAt(cell.x + x, cell.z + z) - y) < 0.15) y -= 0.1;
      if (heightAt(cell.x + x, cell.z + z) < y + 7) continue;
      const Vector foot{static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)};
      contents.models.push_back({crystals_[index % 3], {foot, static_cast<float>(random() % 360)}});
      contents.lights.push_back({foot + game::kUp * 2.4f, kColours[index % 3], 5, 14});
    }
    return contents;
  }

 private:
  static constexpr Colour kColours[] = {{110, 200, 255}, {255, 170, 90}, {200, 130, 255}};
  std::array<Model, 3> crystals_{crystal(kColours[0]), crystal(kColours[1]), crystal(kColours[2])};
};

}  // namespace

int main(int argc, char** argv) { return game::run<Caves>(argc, argv, {.title = "Caves"}); }
