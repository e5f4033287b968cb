#include <filesystem>
#include <glm/ext/vector_uint3_sized.hpp>
#include <numeric>

#include "aleph/export.h"
#include "core/bytes.h"
#include "core/error.h"
#include "core/json.h"
#include "exports/exr.h"
#include "exports/placements.h"
#include "exports/png_writer.h"
#include "land/survey.h"

namespace aleph {
namespace {

using exports::PngWriter;
using land::Surveyed;
using Row = std::span<const Surveyed>;

constexpr int kVersion = 1;
constexpr double kDepthStep = 0.1;  // Metres, in the map of the water.
constexpr const char* kGroundNames[] = {"grass", "forest", "sand", "gravel", "rock", "snow", "water"};
constexpr Rgba kGroundColours[] = {{122, 160, 78},  {44, 92, 52},    {218, 200, 150}, {160, 156, 146},
                                   {110, 104, 100}, {245, 247, 250}, {58, 112, 160}};

template <typename Convert>
auto converted(Row row, Convert convert) {
  std::vector<decltype(convert(row[0]))> values(row.size());
  std::ranges::transform(row, values.begin(), convert);
  return values;
}

template <typename Value>
void writeRow(PngWriter& png, const std::vector<Value>& values) {
  png.writeRow(std::as_bytes(std::span(values)));
}

/// A river that runs between two samples wets the nearer, so that it stays unbroken.
uint8_t depthLevel(const Surveyed& at) {
  return static_cast<uint8_t>(std::clamp(std::ceil(at.sample().depth / kDepthStep), at.isByStream ? 1.0 : 0.0, 255.0));
}

/// Red is east, green north and blue up.
glm::u8vec3 normalLevels(const Surveyed& at) { return vec3(at.normal.x, -at.normal.z, at.normal.y) * 127.5f + 128.0f; }

/// Three of the weights, rounded so that all six add up to 255.
glm::u8vec3 splatLevels(const Surveyed& at, int first) {
  const auto levelBefore = [&](int end) {
    return static_cast<int>(255 * std::accumulate(at.weights.begin(), at.weights.begin() + end, 0.0f) + 0.5f);
  };
  return ivec3(levelBefore(first + 1), levelBefore(first + 2), levelBefore(first + 3)) -
         ivec3(levelBefore(first), levelBefore(first + 1), levelBefore(first + 2));
}

/// One of the pictures that lie beside the heights.
class SideMap {
 public:
  template <typename Convert>
  SideMap(std::string path, ivec2 size, PngWriter::Pixel pixel, Convert convert, std::span<const Rgba> palette = {})
      : file(std::move(path)),
        png_(file, size, pixel, palette),
        write_([this, convert](Row row) { writeRow(png_, converted(row, convert)); }) {}

  void write(Row row) { write_(row); }

  OutputFile file;

 private:
  PngWriter png_;
  std::function<void(Row)> write_;
};

/// Writes the heights in the format that the file's ending names.
class Heights {
 public:
  Heights(const std::string& path, int side, HeightRange range) : ending_(endingOf(path)), range_(range), file_(path) {
    if (ending_ != ".png" && ending_ != ".r16" && ending_ != ".exr") {
      refuse("cannot tell the format of {}; end its name with .png, .r16 or .exr", excerpt(path));
    }
    if (ending_ == ".png") png_.emplace(file_, ivec2(side), PngWriter::Pixel::Grey16);
    if (inMetres()) file_.write(exports::exrHead(ivec2(side), "R"));
  }

  bool inMetres() const { return ending_ == ".exr"; }
  OutputFile& file() { return file_; }

  void write(int z, Row row) {
    if (inMetres())
      return file_.write(exports::exrRow(z, converted(row, [](const Surveyed& at) { return at.height; })));
    const auto levels = converted(row, [&](const Surveyed& at) {
      const double share = std::clamp((at.height - range_.least) / (range_.most - range_.least), 0.0, 1.0);
      return static_cast<uint16_t>(std::lround(share * UINT16_MAX));
    });
    if (png_) return writeRow(*png_, levels);
    file_.write(bytesOfRange(levels));
  }

 private:
  std::string ending_;
  HeightRange range_;
  OutputFile file_;
  std::optional<PngWriter> png_;
};

void widen(HeightRange& range, Row row) {
  const auto [lowest, highest] = std::ranges::minmax(row, {}, &Surveyed::height);
  range = {std::min<double>(range.least, lowest.height), std::max<double>(range.most, highest.height)};
}

Json describe(const Area& area, std::optional<HeightRange> range, HeightRange found) {
  Json scale;
  scale.set("version", kVersion).set("x", area.x).set("z", area.z).set("extent", area.extent);
  scale.set("resolution", area.resolution).set("spacing", area.extent / (area.resolution - 1));
  scale.set("height_range", range ? Json(Json::Array{range->least, range->most}) : Json());
  scale.set("lowest", found.least).set("highest", found.most).set("depth_step", kDepthStep);
  scale.set("splat_layers", Json::Array{"grass", "forest", "sand", "rock", "snow", "path"});
  return scale.set("ground_types", Json::Array(std::begin(kGroundNames), std::end(kGroundNames)));
}

/// Aleph 0.1 wrote only NAME.json, which is about to be replaced. So its 16-bit files get their own copy first.
void keepEarlierScale(const std::string& stem, const std::string& path) {
  constexpr size_t kMostScaleBytes = 4096;
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(stem + ".json", ignored)) return;
  std::string earlier;
  try {
    earlier = readFile(stem + ".json", kMostScaleBytes);
    const Json scale = Json::parse(earlier);
    if (!scale["file"].isNull() || scale["height_range"].isNull()) return;
  } catch (const InputError&) {
    return;  // Not a height map's.
  }
  for (const std::string& heights : {stem + ".png", stem + ".r16"}) {
    const bool lacksOne =
        std::filesystem::exists(heights, ignored) && !std::filesystem::exists(heights + ".json", ignored);
    if (heights != path && lacksOne) writeFile(heights + ".json", earlier);
  }
}

}  // namespace

HeightRange heightRangeOf(const Land& land, const Area& area, const OnProgress& onProgress) {
  HeightRange found{INFINITY, -INFINITY};
  land::survey(land, land::gridOf(area), [&](int z, Row row) {
    widen(found, row);
    if (onProgress) onProgress((z + 1.0) / area.resolution);
  });
  return {std::floor(found.least), std::floor(found.most) + 1};
}

HeightRange exportHeightmap(const Land& land, const Area& area, const std::string& path, HeightRange range,
                            const OnProgress& onProgress) {
  const land::Grid grid = land::gridOf(area);
  if (!(range.least < range.most && std::isfinite(range.most - range.least))) {
    refuse("height-range cannot be {:g},{:g}; give the lower height first", range.least, range.most);
  }
  const bool isBuilt = static_cast<bool>(land.state().built);
  if (isBuilt && area.extent > kMostBuiltExtent)
    refuse("extent cannot be {:g} with what is built; use up to {:g} m, or several areas", area.extent,
           kMostBuiltExtent);
  Heights heights(path, area.resolution, range);
  const std::string stem = std::filesystem::path(path).replace_extension().string();
  using enum PngWriter::Pixel;
  std::array<SideMap, 5> maps{
      {{stem + "-water.png", grid.count, Grey8, depthLevel},
       {stem + "-ground.png", grid.count, Indexed8,
        [](const Surveyed& at) { return at.isByStream ? Ground::Water : at.ground; }, kGroundColours},
       {stem + "-normal.png", grid.count, Data8, normalLevels},
       {stem + "-splat0.png", grid.count, Data8, [](const Surveyed& at) { return splatLevels(at, 0); }},
       {stem + "-splat1.png", grid.count, Data8, [](const Surveyed& at) { return splatLevels(at, 3); }}}};
  OutputFile scaleFile(stem + ".json");
  OutputFile ownScaleFile(path + ".json");  // It outlives an export of the same name in another format.
  std::vector files{&heights.file(), &ownScaleFile, &scaleFile};
  for (SideMap& map : maps) files.push_back(&map.file);

  HeightRange found{INFINITY, -INFINITY};
  const double groundShare = isBuilt ? 0.4 : 1;  // Of the time.
  land::survey(land, grid, [&](int z, Row row) {
    heights.write(z, row);
    for (SideMap& map : maps) map.write(row);
    widen(found, row);
    if (onProgress) onProgress(groundShare * (z + 1.0) / area.resolution);
  });
  std::optional<OutputFile> placements;
  if (isBuilt) {
    files.push_back(&placements.emplace(stem + "-placements.json"));
    exports::writePlacements(*placements, land, grid, [&](double share) {
      if (onProgress) onProgress(std::lerp(groundShare, 1, share));
    });
  }
  Json scale = describe(area, heights.inMetres() ? std::nullopt : std::optional(range), found);
  scale.set("file", std::filesystem::path(path).filename().string());
  for (OutputFile* file : {&ownScaleFile, &scaleFile}) file->write(scale.dump(2) + "\n");
  keepEarlierScale(stem, path);
  // A full disk must show before any file is replaced.
  for (OutputFile* file : files) file->flush();
  for (OutputFile* file : files) file->keep();
  return found;
}

}  // namespace aleph
