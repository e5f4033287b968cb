#include "game_crowds.h"

#include <random>

#include "aleph/generators.h"
#include "core/percentile.h"
#include "embree/scene.h"
#include "measure.h"
#include "report.h"
#include "runtime/presenter.h"

namespace aleph::bench {
namespace {

using game::kUp;
using game::Position;
using runtime::toPublic;

constexpr int kSteps = 600;

struct Village {
  explicit Village(const scenery::Layout& layout)
      : simulation(layout, scenery::Season::Summer, world), centre(layout.riverVillageNearest({})->centre.at(0)) {
    simulation.now.delta = 1.0f / 60;
  }

  Vector drawLevel(float most) { return {random.between(-most, most), 0, random.between(-most, most)}; }

  /// Dry, and under no roof or bough.
  Position drawOpenGround(float farthest) {
    for (;;) {
      const Position spot = toPublic(centre) + drawLevel(farthest);
      const LandSample land = step.scenery()->at(spot);
      const game::Box room{spot.atHeight(land.height + 6.5), {0.4f, 6, 0.4f}};
      if (land.depth == 0 && !step.overlap(room, {.ground = false, .soft = true})) return spot.atHeight(land.height);
    }
  }

  edit::SavedWorld world{{"", 1}};
  runtime::Simulation simulation;
  game::Step& step = simulation;
  WorldPosition centre;
  Random random{1};
};

/// The things as queries have them, from the village's centre.
voxel::Scene bodiesAround(Village& village, const scenery::Layout& layout, int metres) {
  voxel::Scene bodies;
  bodies.setOrigin(village.centre);
  const auto [column, row] = runtime::Solids::keyOf(village.centre);
  const int most = metres / scenery::Region::kMetres + 1;
  for (scenery::Region region{0, row - most - 1}; region.z <= row + most; ++region.z) {
    for (region.x = column - most - 1; region.x <= column + most; ++region.x) {
      for (const auto storey : {scenery::Storey::Tall, scenery::Storey::Low}) {
        for (const scenery::Thing& whole : layout.thingsIn(region, storey)) {
          for (const scenery::Thing& part : partsOf(whole)) {
            const voxel::Instance body = village.simulation.designs()->bodyOf(part.specimen);
            bodies.add(scene::instanceOf(part, body.model, scenery::kBodyVoxelsPerMetre, nullptr, body.palette),
                       part.positionOf());
          }
        }
      }
    }
  }
  return bodies;
}

/// With a corner every 25 cm, as queries have it.
QuadMesh groundAround(Village& village, int metres) {
  const uint32_t side = 8 * metres + 1;
  const WorldPosition corner{{village.centre.x.metres - metres}, {}, {village.centre.z.metres - metres}};
  QuadMesh ground;
  for (uint32_t index = 0; index < side * side; ++index) {
    const uint32_t column = index % side, row = index / side;
    const WorldPosition point = corner + dvec3(column, 0, row) / 4.0;
    ground.corners.push_back(vec3(point - village.centre) +
                             vec3(0, village.simulation.tiles()->spotAt(point).height, 0));
    if (column > 0 && row > 0) ground.quads.push_back({index, index - side, index - side - 1, index - 1});
  }
  return ground;
}

}  // namespace

void timeEntities(Valley& valley) {
  constexpr int kEntities = 10'000;
  constexpr ivec2 kWindow{1280, 720};
  const Pose pose = findViews(valley.layout()).front().pose;
  valley.visit(pose, kWindow);
  Village village(valley.layout());
  runtime::Presenter presenter(valley.loader(), valley.scene(), village.simulation, 50);
  const Model ball = generate("bush", {.voxelsPerMetre = 10});
  struct Mover {
    game::Entity entity;
    Position position;
    Vector stride;
  };
  std::vector<Mover> movers(kEntities);
  for (Mover& mover : movers) {
    mover.position = toPublic(pose.eye) + village.drawLevel(200);
    mover.stride = village.drawLevel(0.07f);
    mover.entity = village.step.add(ball, {mover.position});
  }
  std::vector<double> stepping, whole;
  for (int frame = 0; frame < kSteps; ++frame) {
    const auto rotation = game::Rotation::about({1, 2, 3}, static_cast<float>(frame));
    play::Output output;
    const Stopwatch watch;
    village.simulation.beginStep(true);
    for (auto& [entity, position, stride] : movers) village.step.move(entity, {position = position + stride, rotation});
    stepping.push_back(watch.milliseconds());
    presenter.present({.share = 0.5f, .eye = pose.eye}, output);
    valley.scene().markDrawn();
    whole.push_back(watch.milliseconds());
  }
  fmt::print("\n10,000 entities that move and turn take {} a frame, of which the game's step has {}\n",
             figure(percentile(whole, 0.5), "ms"), figure(percentile(stepping, 0.5), "ms"));
}

void timeWalkers(const scenery::Layout& layout) {
  Village village(layout);
  std::vector<std::pair<game::Walker, Vector>> crowd(200);
  for (auto& [walker, velocity] : crowd) {
    walker.feet = village.drawOpenGround(50);
    walker.self = village.step.add(game::Generated{"sheep"}, {walker.feet});
    velocity = normalized(village.drawLevel(1)) * 1.5f;
  }
  std::vector<double> times;
  for (int frame = 0; frame < kSteps; ++frame) {
    times.push_back(bestOf(1, [&] {
      village.simulation.beginStep(true);
      for (auto& [walker, velocity] : crowd) village.step.walk(walker, velocity);
    }));
  }
  fmt::print("200 walkers among the houses and each other take {} a step, and {} at the 95th percentile\n",
             figure(percentile(times, 0.5), "ms"), figure(percentile(times, 0.95), "ms"));
}

void compareSingleRays(Valley& valley) {
  constexpr int kRays = 100'000, kSpread = 40, kReach = 50;
  constexpr double kLeastAgreement = 0.98;
  Village village(valley.layout());
  std::vector<game::Ray> rays;
  for (Position eye; rays.size() < kRays;) {
    if (rays.size() % 100 == 0) eye = village.drawOpenGround(kSpread) + kUp * 1.7f;
    rays.push_back({eye, normalized(normalized(village.drawLevel(1)) + kUp * village.random.between(-0.5f, 0.25f))});
  }
  std::ranges::shuffle(rays, std::mt19937(1));

  std::vector<float> ours(kRays), theirs(kRays);
  const auto traceOurs = [&] {
    for (int index = 0; index < kRays; ++index) {
      const auto touch = village.step.ray(rays[index], kReach, {.soft = true});
      ours[index] = touch ? touch->distance : kReach;
    }
  };
  const auto traceWith = [&](const EmbreeScene& peer) {
    for (int index = 0; index < kRays; ++index) {
      const Vector from = rays[index].origin - toPublic(village.centre), way = rays[index].direction;
      RTCRayHit query{.ray = {from.x, from.y, from.z, 0, way.x, way.y, way.z, 0, kReach, ~0U}};
      query.hit.geomID = RTC_INVALID_GEOMETRY_ID;
      rtcIntersect1(peer.handle(), &query);
      theirs[index] = query.ray.tfar;
    }
  };
  const voxel::Scene bodies = bodiesAround(village, valley.layout(), kSpread + kReach);
  const QuadMesh ground = groundAround(village, kSpread + kReach);
  LevelMeshes meshes;
  meshLevelsInUse(bodies, {}, valley.jobs(), meshes);
  Costs best;
  for (const EmbreeTuning& tuning : kEmbreeTunings) {
    EmbreeScene peer(tuning);
    peer.build(bodies, {}, meshes, ground);
    const Costs costs = bestInTurns(5, traceOurs, [&] { traceWith(peer); });
    best = {std::min(best.ours, costs.ours), std::min(best.theirs, costs.theirs)};
  }
  const auto agree = [](float one, float other) { return std::abs(one - other) < 0.05f; };
  const double alike = std::transform_reduce(ours.begin(), ours.end(), theirs.begin(), 0.0, std::plus{}, agree) / kRays;
  fmt::print("A single ray takes {}, and {} in rtcIntersect1: {} times as fast, with {} of the hits alike\n",
             figure(best.ours * 1e6 / kRays, "ns"), figure(best.theirs * 1e6 / kRays, "ns"),
             figure(best.theirs / best.ours), figure(100 * alike, "%"));
  if (alike < kLeastAgreement) throw std::runtime_error("the tracers disagree, so the times are void");
}

}  // namespace aleph::bench
