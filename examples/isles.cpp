// An endless sea of wooded isles, each with a lighthouse and a boat that sails around it. See docs/worlds.md.
#include <aleph/world.h>

#include <cmath>
#include <numbers>
#include <random>

namespace {

constexpr double kSpacing = 220;  // Metres from one isle to the next.
constexpr double kTurn = 2 * std::numbers::pi;
constexpr float kVoxel = 0.1f;
constexpr int kTower = 170;  // Voxels, up to the lantern.

/// A hill in the middle of each cell, with a ragged coast. The sea fills all that is below 0.
double heightAt(double x, double z) {
  const double fromMiddle = std::hypot(std::remainder(x, kSpacing), std::remainder(z, kSpacing));
  const double ragged = std::sin(x / 23 + 2 * std::sin(z / 41)) + std::sin(z / 17 + 2 * std::sin(x / 53));
  return (17 + 3 * ragged) * std::exp(-std::pow(fromMiddle / 52, 2)) - 5 + 0.6 * ragged;
}

aleph::Model lighthouse() {
  enum { White, Red, Iron, Lantern };
  aleph::Voxels voxels{
      .palette = {{{225, 220, 208}}, {{168, 38, 30}}, {{44, 46, 52}}, {.colour = {255, 205, 120}, .glow = 0.4f}}};
  const auto addDisc = [&](int y, double radius, int material) {
    for (int z = -30; z < 30; ++z) {
      for (int x = -30; x < 30; ++x) {
        if (std::hypot(x + 0.5, z + 0.5) < radius) voxels.list.push_back({x, y, z, material});
      }
    }
  };
  for (int y = -20; y < kTower; ++y) addDisc(y, 25 - y / 16.0, (y + 20) / 38 % 2 == 0 ? White : Red);
  for (int y = 0; y < 3; ++y) addDisc(kTower + y, 21, Iron);
  for (int y = 3; y < 22; ++y) addDisc(kTower + y, 10, Lantern);
  for (int y = 22; y < 38; ++y) addDisc(kTower + y, 38 - y, Red);
  return {voxels, kVoxel};
}

/// Flat triangles that show from both sides.
aleph::Mesh meshOf(const std::vector<aleph::Vector>& corners, aleph::Vector normal) {
  std::vector<aleph::Mesh::Vertex> vertices;
  std::vector<uint32_t> indices;
  for (const aleph::Vector& corner : corners) vertices.push_back({corner, normal});
  for (uint32_t first = 0; first < corners.size(); first += 3) {
    indices.insert(indices.end(), {first, first + 1, first + 2, first + 2, first + 1, first});
  }
  return {vertices, indices};
}

class Isles : public aleph::World {
 public:
  explicit Isles(std::string_view seed) : land_(heightAt, seed) {}

  aleph::Setting setting() const override {
    return {.land = land_,
            .wooded = true,
            .cellSize = kSpacing,
            .reach = 2000,
            .eye = {-62, 20, 92},
            .yaw = 40,
            .pitch = -4};
  }

  aleph::Contents fill(const aleph::Cell& cell) const override {
    std::mt19937_64 random(cell.seed);
    const float scale = 0.8f + static_cast<float>(random() % 50) / 100;
    const float ground = land_.at(cell.x, cell.z).height;
    return {.models = {{lighthouse_, {.position = {0, ground, 0}, .scale = scale}}},
            .lights = {{.position = {0, ground + (kTower + 45) * kVoxel * scale, 0},
                        .colour = {255, 205, 120},
                        .brightness = 150,
                        .range = 70}}};
  }

  aleph::Contents animate(const aleph::Cell& cell, double seconds) const override {
    const double angle = seconds / 40 + 2.5 + static_cast<double>((cell.column * 3 + cell.row * 5) % 7);
    const aleph::Pose pose{
        .position = {static_cast<float>(88 * std::cos(angle)), 0, static_cast<float>(88 * std::sin(angle))},
        .yaw = static_cast<float>(angle * 360 / kTurn)};
    return {.meshes = {{hull_, pose, {96, 58, 36}}, {sails_, pose, {214, 206, 190}}}};
  }

 private:
  aleph::Land land_;
  aleph::Model lighthouse_ = lighthouse();
  aleph::Mesh hull_ = meshOf({{0, 0.9f, 4},
                              {-1.1f, 0.7f, -3},
                              {1.1f, 0.7f, -3},
                              {0, 0.9f, 4},
                              {0, -1, -2},
                              {-1.1f, 0.7f, -3},
                              {0, 0.9f, 4},
                              {1.1f, 0.7f, -3},
                              {0, -1, -2},
                              {-1.1f, 0.7f, -3},
                              {0, -1, -2},
                              {1.1f, 0.7f, -3}},
                             {0, 1, 0});
  aleph::Mesh sails_ =
      meshOf({{0, 1, 0.6f}, {0, 8, 0.6f}, {0.8f, 1.3f, -3}, {0, 1, 3.8f}, {0, 7, 0.8f}, {0.7f, 1.2f, 0.9f}}, {0, 1, 0});
};

}  // namespace

int main(int argc, char** argv) {
  return aleph::run(argc, argv, "Isles", [](std::string_view seed) { return std::make_unique<Isles>(seed); });
}
