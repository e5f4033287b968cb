// How soon a Minecraft build shows, how fast a photograph's rays are, and how soon it is clean.

#include <numeric>

#include "build.h"
#include "child.h"
#include "cli/render_session.h"
#include "core/percentile.h"
#include "embree/scene.h"
#include "embree/tracing.h"
#include "measure.h"
#include "report.h"
#include "support/nbt_bytes.h"

namespace aleph::bench {
namespace {

using Words = std::vector<std::string>;

constexpr ivec2 kSize{1280, 720};

/// The figures of `--stats`, and "peak_mb".
Json render(const Build& build, const std::string& path, Words arguments) {
  const std::string stats = build.scratch() / "stats.json";
  arguments.insert(arguments.begin(), {"render", path, "-o", build.scratch() / "picture.png", "--stats", stats});
  const double peak = Child(build.command("aleph-headless", arguments)).finish();
  return Json::parse(readFile(stats, 1 << 20)).set("peak_mb", peak);
}

/// Hollow houses of many materials, on solid ground.
std::string townOf(int blocks) {
  const Words palette{"air",       "stone",   "dirt",       "oak_planks", "bricks", "glass", "oak_stairs[facing=east]",
                      "oak_fence", "lantern", "oak_leaves", "stone_slab"};
  constexpr double kFullness = 0.4;
  const auto side = static_cast<int>(std::cbrt(blocks / kFullness * 4));
  int left = blocks;
  const auto at = [&](ivec3 cell) -> uint32_t {
    const auto chance = static_cast<uint32_t>(mix64((uint64_t{1} * cell.y * side + cell.z) * side + cell.x) >> 40);
    const bool isWall = cell.x % 8 == 0 || cell.z % 8 == 0 || cell.y % 5 == 0;
    if ((!isWall && cell.y > 2 && chance % 40 != 0) || left-- <= 0) return 0;
    return cell.y <= 2 ? 1 + chance % 2 : isWall ? 3 + chance % 3 : 6 + chance / 40 % 5;
  };
  return test::nbt::gzipped(test::nbt::Blocks{{side, side / 4 + 2, side}, palette, at}.sponge());
}

void timeBuilds(const Build& build, const std::string& smallVox) {
  const Table table("The first picture at 1280 x 720, from the program's start: the median of 5",
                    {"File", "First picture", "Times the small .vox's", "For each block", "Peak memory"});
  double small = 0;
  for (const int blocks : {0, 100'000, 1'000'000, 10'000'000}) {
    const std::string path = blocks == 0 ? smallVox : (build.scratch() / "town.schem").string();
    if (blocks > 0) writeFile(path, townOf(blocks));
    std::vector<double> times;
    Json stats;
    while (times.size() < 5)
      times.push_back((stats = render(build, path, {"--frames", "1"}))["first_frame_ms"].number());
    const double time = percentile(times, 0.5);
    if (blocks == 0) small = time;
    table.print({blocks == 0 ? "A small .vox" : fmt::format("{} blocks", fmt::group_digits(blocks)), figure(time, "ms"),
                 figure(time / small), blocks == 0 ? "" : figure(time * 1e6 / blocks, "ns"),
                 figure(stats["peak_mb"].number(), "MB")});
  }
}

/// A file in the studio, as `render` has it, and a way to its single paths.
class Sitting {
 public:
  Sitting(const std::string& path, int samples) : session_(launchOf(path, samples)) {
    session_.load(false);
    session_.settleLight();
    for (framing_.advance({session_.app().view()}, kSize); light_.progress() < 1;)
      light_.settleSome(framing_, scene(), conditions_);
    framing_.holdStill();
  }

  const voxel::Scene& scene() { return *session_.app().world().scene(); }
  JobPool& jobs() { return jobs_; }
  render::LitScene lit() { return {scene(), light_.emitters(), framing_.uniforms(), light_.sky(), conditions_}; }

  std::vector<vec4> photograph() {
    session_.drawFrame(0, false, [](double) {});
    return session_.app().drawer()->radiance();
  }

  /// The mean of so many packets, whose rays are `stride` pixels apart. By other random numbers than the photograph's.
  vec3 meanAt(int pixel, int stride, int packets, std::vector<voxel::Cast>* log = nullptr) {
    const render::LitScene scene = lit();
    const render::LensRays lens(scene, {});
    render::PathTracer tracer(scene, lens.detail(), log);
    std::array<render::Sampler, voxel::kPacketRays> samplers;
    std::array<voxel::Ray, voxel::kPacketRays> rays;
    std::array<render::PathTracer::Seen, voxel::kPacketRays> seen;
    dvec3 sum(0);
    uint32_t sample = 0;
    for (; packets > 0; --packets) {
      for (int lane = 0, own = pixel; lane < voxel::kPacketRays; ++lane, own += stride) {
        samplers[lane] = {mix64(~uint64_t{0} - own), sample++};
        rays[lane] = lens.through({own % kSize.x, own / kSize.x}, samplers[lane]);
      }
      tracer.see(rays, samplers, seen);
      for (const render::PathTracer::Seen& each : seen) sum += each.colour;
    }
    return sum / static_cast<double>(sample);
  }

 private:
  static cli::Launch launchOf(const std::string& path, int samples) {
    return cli::launchFrom({{cli::kTarget, path}, {"--quality", "photo"}, {"--samples", std::to_string(samples)}});
  }

  cli::RenderSession session_;
  JobPool jobs_{cli::coreCount()};
  render::Conditions conditions_ = session_.app().world().conditions();
  render::Framing framing_;
  render::Illumination light_{jobs_, Quality::Low, false};
};

void compareRays(const std::string& path) {
  constexpr float kFloor = 1000;
  Sitting sitting(path, 1);
  std::vector<voxel::Cast> casts;
  for (int pixel = 0; pixel < kSize.x * kSize.y; pixel += 3 * voxel::kPacketRays) sitting.meanAt(pixel, 1, 1, &casts);
  const voxel::Scene& scene = sitting.scene();
  const voxel::Detail detail = render::LensRays(sitting.lit(), {}).detail();
  LevelMeshes meshes;
  meshLevelsInUse(scene, detail, sitting.jobs(), meshes);
  const QuadMesh floor{{{kFloor, 0, 0}, {0, 0, -kFloor}, {-kFloor, 0, 0}, {0, 0, kFloor}}, {{0, 1, 2, 3}}};

  const Table table(
      fmt::format("{} rays of a photograph, in its order, on one thread", casts.size()),
      {"Embree's tree", "Its rays from the lens are", "Ours, a ray", "Embree", "Times as fast", "Answers alike"});
  for (const EmbreeTuning& tuning : kEmbreeTunings) {
    EmbreeScene embree(tuning);
    embree.build(scene, detail, meshes, floor);
    std::vector<char> ours(casts.size()), theirs(casts.size());
    for (const EmbreeQuery& query : kEmbreeQueries) {
      const Costs costs = bestInTurns(
          5, [&] { castOurs(scene, detail, casts, ours); }, [&] { castEmbree(embree.handle(), query, casts, theirs); });
      const auto count = static_cast<double>(casts.size());
      const double alike =
          std::inner_product(ours.begin(), ours.end(), theirs.begin(), 0.0, std::plus(), std::equal_to());
      table.print({std::string(tuning.name), std::string(query.name), figure(costs.ours * 1e6 / count, "ns"),
                   figure(costs.theirs * 1e6 / count, "ns"), figure(costs.theirs / costs.ours),
                   figure(100 * alike / count, "%")});
    }
  }
}

vec3 levelsOf(vec3 light) {
  for (int channel = 0; channel < 3; ++channel) {
    const float linear = saturate(light[channel]);
    light[channel] = linear < 0.0031308f ? 12.92f * linear : 1.055f * std::pow(linear, 1 / 2.4f) - 0.055f;
  }
  return light;
}

/// The truth takes hours for a whole picture, so it is known for an even scatter of pixels.
void timeCleanliness(const std::string& path, const Build& peer) {
  constexpr int kStride = 97, kTrueSamples = 4096;
  std::vector<vec3> truth(kSize.x * kSize.y / kStride);
  Sitting judge(path, 1);
  judge.jobs().parallelFor(static_cast<int>(truth.size()), [&](int index) {
    truth[index] = judge.meanAt(index * kStride, 0, kTrueSamples / voxel::kPacketRays);
  });
  const double frame = render(peer, path, {"--quality", "high", "--frames", "8"})["frame_ms"].number();

  const Table table(
      fmt::format("A photograph at 1280 x 720, against {} samples of {} pixels. A high frame of {} takes {}",
                  kTrueSamples, truth.size(), peer.name(), figure(frame, "ms")),
      {"Samples", "PSNR", "Time", "In those frames"});
  for (const int samples : {4, 8, 16, 32}) {
    Sitting sitting(path, samples);
    const Stopwatch watch;
    const std::vector<vec4> picture = sitting.photograph();
    const double time = watch.milliseconds();
    double error = 0;
    for (size_t index = 0; index < truth.size(); ++index) {
      const vec3 off = levelsOf(picture[index * kStride]) - levelsOf(truth[index]);
      error += dot(off, off) / (3.0 * static_cast<double>(truth.size()));
    }
    table.print({std::to_string(samples), figure(-10 * std::log10(error), "dB"), figure(time / 1000, "s"),
                 figure(time / frame)});
  }
}

void run(const cli::Arguments& arguments) {
  const std::list<Build> builds = buildsToRun(arguments);
  const Build& ours = builds.front();
  const std::string small = ours.scratch() / "cottage.vox";
  Child(ours.command("aleph-headless", {"export", "vox", "--model", "cottage", "--vpm", "10", "-o", small})).finish();
  const std::string path = arguments.contains("--file") ? arguments.at("--file") : small;
  timeBuilds(ours, small);
  compareRays(path);
  timeCleanliness(path, builds.back());
}

}  // namespace
}  // namespace aleph::bench

int main(int count, char** arguments) {
  using namespace aleph;
  const cli::Command command{"studio_bench",
                             "Measure the studio",
                             {{"--file", "FILE.vox", "What to photograph; by default a cottage"}, bench::kAgainst},
                             bench::run};
  return cli::runCommandLine(command, {arguments, static_cast<size_t>(count)});
}
