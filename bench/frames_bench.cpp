// The frame suite: the valley from fixed cameras and on a fixed flight, on whatever adapter there is.
//   frames_bench [OUT.json [WIDTH HEIGHT [QUALITY]]]

#include "core/percentile.h"
#include "measure.h"
#include "scene.h"
#include "valley.h"

namespace aleph::bench {
namespace {

constexpr dvec3 kWalk{0.03, 0, 0.02};  // Metres a frame.
constexpr int kFrames = 20;

/// Peak signal to noise, in decibels.
double likeness(const Image& picture, const Image& reference) {
  double squares = 0;
  for (size_t index = 0; const auto [r, g, b, a] : picture.pixels) {
    const Rgba other = reference.pixels[index++];
    squares += std::pow(r - other.r, 2) + std::pow(g - other.g, 2) + std::pow(b - other.b, 2);
  }
  return 10 * std::log10(3 * 255.0 * 255 * static_cast<double>(picture.pixels.size()) / squares);
}

/// The nodes that a primary ray enters, and the instances whose boxes it does.
void countWork(Valley& valley, const Camera& camera, ivec2 size, Json& row) {
  const voxel::Shot shot{.view = valley.visit(camera, size), .countsSteps = true};
  double steps = 0, instances = 0, packets = 0;
  forEachBundle(valley.scene(), shot, [&](voxel::Bundle bundle, ivec2, std::span<const voxel::TileEntry> list) {
    const voxel::Packet& packet = bundle.front();
    ++packets;
    steps += packet.steps[0];
    for (const voxel::TileEntry entry : list) {
      const voxel::Placement& placement = valley.scene().placementOf(entry.instance);
      const voxel::Model& model = valley.scene().sets[entry.instance.set()]->modelOf(placement);
      const voxel::Ray ray{placement.toModelPoint(shot.view.eye), placement.toModelVector(packet.rayOf(0).direction)};
      instances +=
          geometry::entryDistance(ray.origin, inverseDirection(ray), {model.low(), model.high()}) <= packet.distance[0]
              ? 1
              : 0;
    }
  });
  row.set("steps_per_ray", steps / packets).set("instances_per_ray", instances / packets);
}

/// One world and what is measured of it. Two take turns, so that a change in the machine's pace falls on both.
class Run {
 public:
  Run(const std::string& link, ivec2 size) : scene_(link + "&perf=1", size) {}

  void step(dvec3 shift) {
    times_["frame"].push_back(scene_.frame(shift));
    for (const gpu::PassTime& pass : scene_.app().renderer()->passTimes())
      times_[pass.name].push_back(pass.milliseconds);
  }

  double time(const std::string& name, double share = 0.5) const { return percentile(times_.at(name), share); }

  /// The reference is the same view at rest, gathered over many frames.
  void report(Json& row) {
    for (const auto& [name, times] : times_) row.set(name == "land and sky" ? "land_ms" : name + "_ms", time(name));
    row.set("scene_mb",
            static_cast<double>(scene_.device().ledger().sceneBytes + scene_.app().world().bytesOutsideGpu()) / 1e6);
    const Image moving = scene_.picture();
    for (int frame = 0; frame < 32; ++frame) scene_.frame();
    row.set("psnr_db", likeness(moving, scene_.picture()));
  }

 private:
  Scene scene_;
  std::map<std::string, std::vector<double>> times_;
};

void printRow(const Json& row) {
  fmt::print("{:<20}{:<8}{:>3}", row["view"].text(), row["quality"].text(), row["cm"].number());
  for (const char* key : {"frame_ms", "trace_ms", "shade_ms", "land_ms", "post_ms", "steps_per_ray",
                          "instances_per_ray", "scene_mb", "psnr_db"}) {
    fmt::print("{:>10}", row[key].isNull() ? "-" : fmt::format("{:.1f}", row[key].number()));
  }
  fmt::print("\n");
}

class Suite {
 public:
  explicit Suite(ivec2 size) : size_(size) {}

  void runCameras(const std::string& quality) {
    for (const Camera& camera : kCameras) {
      const std::string link = fmt::format("{}&quality={}", valleys_[0].linkOf(camera), quality);
      std::array runs{Run(link + "&vpm=50", size_), Run(link + "&vpm=100", size_)};
      for (int frame = 0; frame < 2 * kFrames; ++frame) runs[frame % 2].step(kWalk);
      for (int finer = 0; finer < 2; ++finer) {
        Json row = Json().set("view", camera.name).set("quality", quality).set("cm", 2 - finer);
        runs[finer].report(row);
        countWork(valleys_[finer], camera, size_, row);
        printRow(rows_.emplace_back(std::move(row)));
      }
    }
  }

  /// Over the roofs and on into the woods, with as much way in each frame as 20 m/s covers at the pace of the first
  /// few.
  void runFlight(const std::string& quality, int voxelsPerMetre) {
    constexpr Camera kStart{"flight", {30, 16, 0}, {0, -10}};
    Run run(fmt::format("{}&quality={}&vpm={}", valleys_[0].linkOf(kStart), quality, voxelsPerMetre), size_);
    const dvec3 ahead = valleys_[0].lookOf(kStart).ahead();
    for (int frame = 0; frame < 200; ++frame) run.step(ahead * (frame < 5 ? 0.01 : 20 * run.time("frame") / 1000));
    const double median = run.time("frame");
    const double worst = run.time("frame", 0.99);
    fmt::print("flight at 20 m/s, {}, {} cm: median {:.1f} ms, 99th percentile {:.1f} ms, ratio {:.2f}\n", quality,
               100 / voxelsPerMetre, median, worst, worst / median);
    rows_.push_back(Json()
                        .set("view", "flight")
                        .set("quality", quality)
                        .set("cm", 100 / voxelsPerMetre)
                        .set("frame_ms", median)
                        .set("frame_ms_p99", worst));
  }

  const Json::Array& rows() const { return rows_; }

 private:
  ivec2 size_;
  std::array<Valley, 2> valleys_{Valley(), Valley({.voxelsPerMetre = 100, .coarseFirst = false})};
  Json::Array rows_;
};

}  // namespace
}  // namespace aleph::bench

int main(int count, char** arguments) {
  using namespace aleph;
  const gpu::AdapterInfo adapter = bench::Scene("world=terrain", {16, 16}).device().adapter();
  ivec2 size = adapter.software ? ivec2(640, 360) : ivec2(1920, 1080);
  std::vector<std::string> qualities{"high"};
  if (adapter.software) qualities = {"low", "medium"};
  if (count > 3) size = {std::stoi(arguments[2]), std::stoi(arguments[3])};
  if (count > 4) qualities = {arguments[4]};

  fmt::print("\nFrames of the valley, moving, at {} x {} on {}\n{:<28}{:>3}", size.x, size.y, adapter.name, "", "cm");
  for (const char* title : {"frame ms", "trace", "shade", "land", "post", "steps", "instances", "MB", "PSNR dB"})
    fmt::print("{:>10}", title);
  fmt::print("\n");
  bench::Suite suite(size);
  for (const std::string& quality : qualities) suite.runCameras(quality);
  for (const int voxelsPerMetre : {50, 100}) suite.runFlight(qualities.front(), voxelsPerMetre);

  const Json report =
      Json().set("adapter", adapter.name).set("width", size.x).set("height", size.y).set("rows", suite.rows());
  if (count > 1) {
    writeFile(arguments[1], report.dump(2) + "\n");
  } else {
    fmt::print("{}\n", report.dump());
  }
}
