// What the valley's crowds cost: the instances that a ray meets, more of them in range, moving some, rats, wind,
// and a game's entities, walkers and rays.

#include "core/percentile.h"
#include "game_crowds.h"
#include "measure.h"
#include "render/voxels/scene_store.h"
#include "render/voxels/trace_readback.h"
#include "report.h"
#include "scene.h"
#include "valley.h"

namespace aleph::bench {
namespace {

constexpr ivec2 kSize{640, 360};

/// The mean steps and bytes of the GPU tracer's primary rays. They are the same on any adapter.
dvec2 gpuWorkOf(gpu::Device& device, const voxel::Scene& scene, const voxel::Shot& shot) {
  render::GpuTracer tracer(device);
  tracer.countBytes();
  const voxel::Picture picture = traceAndRead(device, tracer, scene, shot);
  dvec2 sum(0);
  for (const voxel::Surface& solid : picture[voxel::Layer::Solid])
    sum += dvec2(solid.colour[0], solid.colour[1] | solid.colour[2] << 8 | solid.emission << 16);
  return sum / static_cast<double>(picture[voxel::Layer::Solid].size());
}

/// The nodes that a primary ray enters, and the instances whose boxes it does. Each tile's first ray is counted.
void countWork(Valley& valley) {
  const Table table("The work of a primary ray at 640 x 360",
                    {"View", "Steps a ray", "Instances a ray", "Steps on the GPU", "Bytes on the GPU"});
  Scene host("world=terrain&tiles=2&rings=1", {16, 16});
  for (const View& view : findViews(valley.layout())) {
    const voxel::Shot shot{.view = valley.visit(view.pose, kSize), .countsSteps = true};
    double steps = 0, instances = 0, rays = 0;
    forEachBundle(valley.scene(), shot, [&](voxel::Bundle bundle, ivec2, std::span<const voxel::TileEntry> list) {
      const voxel::Packet& packet = bundle.front();
      ++rays;
      steps += packet.steps[0];
      for (const voxel::TileEntry entry : list) {
        const voxel::InstanceRecord& record = valley.scene().records()[entry.slot];
        const voxel::Model& model = valley.scene().modelOf(record);
        const voxel::Ray ray{record.toModelPoint(shot.view.eye), record.toModelVector(packet.rayOf(0).direction)};
        const float distance = geometry::entryDistance(ray.origin, inverseDirection(ray), {model.low(), model.high()});
        if (distance <= packet.distance[0]) ++instances;
      }
    });
    const dvec2 onGpu = gpuWorkOf(host.device(), valley.scene(), shot);
    table.print(
        {std::string(view.name), figure(steps / rays), figure(instances / rays), figure(onGpu.x), figure(onGpu.y)});
  }
}

void compareRanges(Valley& whole) {
  Valley near({.ground = {.mostVoxelsAway = 100}, .coarseFirst = false, .lowReach = 60});
  const Table table("Tracing with sun shadows at 640 x 360",
                    {"View", "Instances", "In a short range", "Tracing", "In a short range", "Times the cost"});
  const std::vector<View> views = findViews(whole.layout());
  for (const View& view : std::span(views).first(3)) {
    voxel::TileLists tiles;
    voxel::Picture picture;
    const auto tracing = [&](Valley& valley) {
      const voxel::Shot shot{.view = valley.visit(view.pose, kSize), .toSun = normalize(vec3(-0.7f, 0.55f, 0.45f))};
      return [&valley, &tiles, &picture, shot] {
        tiles.build(valley.scene(), shot.view);
        tracePicture(valley.scene(), shot, tiles, valley.jobs(), picture);
      };
    };
    const Costs costs = bestInTurns(10, tracing(whole), tracing(near));
    const auto instancesOf = [](const Valley& valley) { return std::to_string(valley.scene().entities().size()); };
    table.print({std::string(view.name), instancesOf(whole), instancesOf(near), figure(costs.ours, "ms"),
                 figure(costs.theirs, "ms"), figure(costs.ours / costs.theirs)});
  }
}

/// Each mover goes its own way at up to 6 m a second, and turns, for ten seconds of frames.
void timeMoves() {
  constexpr int kMovers = 1000;
  const Table table("Moving 1,000 entities each frame: the main thread's median",
                    {"Among", "Moving", "With the GPU's copy", "Uploaded"});
  Scene host("world=terrain&tiles=2&rings=1", {16, 16});
  const voxel::Instance bush{
      std::make_shared<voxel::Model>(generate({scenery::Kind::Bush}, 10, scenery::Season::Summer).value()),
      std::make_shared<voxel::Palette>(paletteOf({scenery::Kind::Bush}, scenery::Season::Summer)),
      {},
      mat3(1),
      0.1f};
  for (const int count : {kMovers, 10'000, 100'000}) {
    Random random(1);
    const auto within = [&](float most) { return dvec3(random.between(-most, most), 0, random.between(-most, most)); };
    voxel::Scene scene;
    render::SceneStore store(host.device());
    std::vector<std::pair<voxel::EntityId, dvec3>> movers;
    for (int index = 0; index < count; ++index) {
      const voxel::EntityId entity = scene.add(bush, WorldPosition{} + within(500));
      if (index % (count / kMovers) == 0) movers.emplace_back(entity, within(0.07f));
    }
    std::vector<double> moving, whole, bytes;
    for (int frame = 0; frame < 600; ++frame) {
      const mat3 axes = voxel::turned(0.01f * static_cast<float>(frame));
      const uint64_t before = host.device().ledger().uploadedBytes;
      gpu::Commands commands(host.device());
      const Stopwatch watch;
      for (const auto& [entity, step] : movers) scene.move(entity, scene[entity].pivot + step, axes);
      moving.push_back(watch.milliseconds());
      store.hold(scene, commands);
      scene.markDrawn();
      whole.push_back(watch.milliseconds());
      commands.submit();
      host.device().finish();
      bytes.push_back(static_cast<double>(host.device().ledger().uploadedBytes - before));
    }
    table.print({std::to_string(count), figure(percentile(moving, 0.5), "ms"), figure(percentile(whole, 0.5), "ms"),
                 figure(percentile(bytes, 0.5) / 1e3, "kB")});
  }
}

void compareRats() {
  constexpr ivec2 kWindow{1280, 720};
  std::array scenes{Scene("world=valley&camera=walk&quality=low&vpm=20&rats=0", kWindow),
                    Scene("world=valley&camera=walk&quality=low&vpm=20&rats=1000", kWindow)};
  std::array<std::vector<double>, 2> times;
  for (int frame = 0; frame < 2000; ++frame) {
    times[frame % 2].push_back(bestOf(1, [&] { scenes[frame % 2].app().update(1.0 / 60, kWindow); }));
  }
  const double without = percentile(times[0], 0.5);
  fmt::print("\n1,000 rats add {:.2f} ms to the main thread's {:.2f} ms\n", percentile(times[1], 0.5) - without,
             without);
}

/// The main thread's time is all of its update, and so an upper bound on that of the wind and the animals.
void timeLife() {
  constexpr ivec2 kWindow{1280, 720};
  const Table table("Life at 1280 x 720: medians", {"View", "Update in still air", "In a storm", "Sound, of a core"});
  const std::vector<View> views = findViews(defaultLayout());
  for (const View& view : std::span(views).first(3)) {
    std::vector<std::string> cells{std::string(view.name)};
    std::vector<double> mixing;
    for (const char* wind : {"0", "1"}) {
      Scene scene(fmt::format("{}&quality=low&rats=0&weather=storm&wind={}", view.link(), wind), kWindow);
      std::vector<double> updating;
      std::array<vec2, sound::kSampleRate / 60> samples;
      mixing.clear();
      for (int frame = 0; frame < 300; ++frame) {
        updating.push_back(bestOf(1, [&] { scene.app().update(1.0 / 60, kWindow); }));
        scene.app().world().scene()->markDrawn();
        mixing.push_back(bestOf(1, [&] { scene.app().mixer().mix(samples); }));
      }
      cells.push_back(figure(percentile(updating, 0.5), "ms"));
    }
    cells.push_back(figure(percentile(mixing, 0.5) * 60 / 10, "%"));
    table.print(cells);
  }
}

}  // namespace
}  // namespace aleph::bench

int main() {
  aleph::bench::Valley valley;
  aleph::bench::countWork(valley);
  aleph::bench::compareRanges(valley);
  aleph::bench::timeMoves();
  aleph::bench::compareRats();
  aleph::bench::timeLife();
  aleph::bench::timeWalkers(valley.layout());
  aleph::bench::compareSingleRays(valley);
  aleph::bench::timeEntities(valley);
}
