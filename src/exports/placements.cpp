#include "exports/placements.h"

#include <fmt/format.h>

#include <thread>
#include <utility>

#include "core/jobs.h"
#include "core/json.h"
#include "land/survey.h"
#include "scenery/layout/layout.h"

namespace aleph::exports {
namespace {

using scenery::Region;
using scenery::Storey;

constexpr int kVersion = 1;
constexpr float kWidestWithLowThings = 1024;  // Metres. There are ten times as many of them.

std::string describe(const scenery::Thing& thing, vec2 fromMiddle) {
  const mat3 axes = thing.axes();
  const vec3 front = thing.rotation[2], scale = thing.scale * vec3(determinant(thing.rotation) < 0 ? -1 : 1, 1, 1);
  const auto list = [](vec3 vector) { return fmt::format("{:.4g},{:.4g},{:.4g}", vector.x, vector.y, vector.z); };
  return fmt::format(
      R"({{"kind":"{}","variant":{},"position":[{:.3f},{:.3f},{:.3f}],"turn":{:.2f},"scale":[{}],"axes":[{},{},{}]}})",
      nameOf(thing.specimen.kind), thing.specimen.variant, fromMiddle.x, thing.height, fromMiddle.y,
      degrees(std::atan2(-front.x, front.z)), list(scale), list(axes[0]), list(axes[1]), list(axes[2]));
}

}  // namespace

void writePlacements(OutputFile& file, const Land& land, const land::Grid& grid, const OnProgress& onProgress) {
  const scenery::Layout layout(land.state().land, scenery::Layout::kUsualVariants);
  const float extent = land::toMetres(grid.span);
  const Region first = Region::under(grid.corner), last = Region::under(grid.corner + vec2(extent));
  const auto entriesOf = [&](Region region) {
    std::vector<std::string> entries;
    for (const Storey storey : {Storey::Tall, Storey::Low, Storey::Trifles}) {
      if (storey != Storey::Tall && extent > kWidestWithLowThings) break;
      for (const scenery::Thing& thing : layout.thingsIn(region, storey)) {
        const vec2 offset = thing.place - grid.corner;
        const bool isListed = storey != Storey::Trifles || thing.specimen.kind == scenery::Kind::Letter;
        if (isListed && std::min(offset.x, offset.y) >= 0 && std::max(offset.x, offset.y) < extent)
          entries.push_back(describe(thing, offset - extent / 2));
      }
    }
    return entries;
  };
  JobPool jobs(static_cast<int>(std::thread::hardware_concurrency()));
  file.write(fmt::format(R"({{"version":{},"seed":{},"placements":[)", kVersion, Json(land.state().seed).dump()));
  std::string_view separator = "\n";
  std::vector<std::vector<std::string>> row(last.x - first.x + 1);
  for (int64_t z = first.z; z <= last.z; ++z) {
    jobs.parallelFor(static_cast<int>(row.size()), [&](int column) { row[column] = entriesOf({first.x + column, z}); });
    for (const std::vector<std::string>& entries : row) {
      for (const std::string& entry : entries) file.write(std::string(std::exchange(separator, ",\n")) + entry);
    }
    onProgress(static_cast<double>(z - first.z + 1) / static_cast<double>(last.z - first.z + 1));
  }
  file.write("\n]}\n");
}

}  // namespace aleph::exports
