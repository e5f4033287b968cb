#include "voxel/magica/file.h"

#include <climits>
#include <optional>

#include "core/text.h"
#include "voxel/magica/graph.h"
#include "voxel/magica/materials.h"

namespace aleph::voxel::magica {
namespace {

constexpr size_t kChunkHeaderBytes = 12;

[[noreturn]] void refuseAsCutOff() { refuse("it is cut off; copy or download it again"); }

/// Slab6 writes three sizes, a byte for each cell, and 256 colours.
bool isSlab6(std::string_view bytes) {
  if (bytes.size() < 12) return false;
  const auto size = Cursor("", bytes).next<std::array<uint32_t, 3>>();
  return static_cast<double>(size[0]) * size[1] * size[2] + 12 + 768 == static_cast<double>(bytes.size());
}

void checkSignature(std::string_view bytes) {
  if (bytes.empty()) refuse("it is empty; copy or download it again");
  if (bytes.size() > kMostFileBytes) refuse("it is larger than {} MiB; split the scene", kMostFileBytes >> 20);
  if (std::string_view("VOX ").starts_with(bytes.substr(0, 4))) return;
  if (isSlab6(bytes)) refuse("it is a Slab6 file; import it into MagicaVoxel and save it from there");
  if (bytes.starts_with("version https://git-lfs")) refuse("it is a Git LFS pointer; run `git lfs pull`");
  refuse("it is not a MagicaVoxel file: it does not begin with \"VOX \"; choose a .vox file that MagicaVoxel saved");
}

struct Chunk {
  std::string_view id;
  std::string_view content;
  std::string_view children;
};

Chunk takeChunk(Cursor& parent) {
  if (parent.left() < kChunkHeaderBytes) refuseAsCutOff();
  const std::string_view id = parent.take(4);
  const auto contentBytes = parent.next<uint32_t>();
  const auto childrenBytes = parent.next<uint32_t>();
  if (uint64_t{contentBytes} + childrenBytes > parent.left()) refuseAsCutOff();
  return {id, parent.take(contentBytes), parent.take(childrenBytes)};
}

/// The bytes of the chunks under MAIN.
std::string_view mainChunks(std::string_view bytes) {
  constexpr size_t kSignatureAndVersionBytes = 8;
  Cursor file("MAIN", bytes.substr(std::min(bytes.size(), kSignatureAndVersionBytes)));
  const Chunk main = takeChunk(file);
  if (main.id != "MAIN") refuse("it has no MAIN chunk, so it is damaged; save it again");
  return main.children.empty() ? file.take(file.left()) : main.children;  // Some programs leave the length at 0.
}

ivec3 readSize(Cursor chunk) {
  const auto size = chunk.next<std::array<uint32_t, 3>>();
  if (std::ranges::max(size) > kMostShapeSide) {
    refuse("it has a model of {} x {} x {} voxels, and the limit is {} a side; split the model", size[0], size[1],
           size[2], kMostShapeSide);
  }
  return {size[0], size[1], size[2]};
}

/// The voxels that the editor does not show either.
struct LeftOut {
  size_t colourless = 0;
  size_t outside = 0;
};

Shape readVoxels(Cursor chunk, std::optional<ivec3> size, LeftOut& leftOut) {
  if (!size) refuse("it has voxels without a SIZE chunk, so it is damaged; save it again");
  Shape shape{*size, std::vector<Voxel>(chunk.count(sizeof(Voxel)))};
  for (Voxel& voxel : shape.voxels) voxel = chunk.next<Voxel>();
  leftOut.colourless += std::erase_if(shape.voxels, [](Voxel voxel) { return voxel.colour == 0; });
  leftOut.outside += std::erase_if(
      shape.voxels, [&](Voxel voxel) { return voxel.x >= size->x || voxel.y >= size->y || voxel.z >= size->z; });
  return shape;
}

std::vector<std::string> warningsFor(const File& file, LeftOut leftOut) {
  std::vector<std::string> warnings;
  const auto report = [&](size_t count, std::string_view why) {
    if (count > 0) warnings.push_back(fmt::format("left out {} voxel{} {}", count, count == 1 ? "" : "s", why));
  };
  report(leftOut.colourless, "of colour index 0, which means empty in a .vox file; use the colours 1 to 255");
  report(leftOut.outside, "beyond the size that the file gives for the model; enlarge the model");
  const auto isEmpty = [](const Shape& shape) { return shape.voxels.empty(); };
  if (std::ranges::all_of(file.shapes, isEmpty)) {
    if (warnings.empty()) warnings.emplace_back("there is nothing to show: the file's models are empty");
  } else if (std::ranges::all_of(file.placed,
                                 [&](const PlacedShape& one) { return isEmpty(file.shapes[one.shape]); })) {
    warnings.emplace_back("there is nothing to show: the file's voxels are all hidden, or not in its first frame");
  }
  return warnings;
}

void readCamera(Cursor chunk, std::vector<Camera>& cameras) try {
  chunk.next();  // Its slot.
  const Dictionary entries = chunk.dictionary();
  const auto numbers = [&](const char* key) {
    vec3 three(0);
    for (int index = 0; const std::string_view word : split(trim(lookUp(entries, key)), ' '))
      three[std::min(index++, 2)] =
          static_cast<float>(std::clamp<double>(parseNumber(word).value_or(0), -kMostCoordinate, kMostCoordinate));
    return three;
  };
  const std::string_view mode = lookUp(entries, "_mode");
  const Camera camera{numbers("_focus"),    numbers("_angle").x, numbers("_angle").y,
                      numbers("_radius").x, numbers("_fov").x,   mode == "orth" || mode == "iso"};
  // The editor writes all ten slots, and the unused ones with a radius of 0 or 1.
  if (camera.distance > 1) cameras.push_back(camera);
} catch (const InputError&) {
  return;  // The scene is whole without it.
}

PlacedShape atOrigin(const File& file, size_t shape) { return {shape, {.offset = -(file.shapes[shape].size / 2)}}; }

File readChunks(std::string_view bytes) {
  File file{.palette = defaultPalette()};
  Graph graph;
  std::optional<ivec3> size;
  bool animation = false;
  LeftOut leftOut;
  for (Cursor chunks("MAIN", bytes); chunks.left() > 0;) {
    const Chunk chunk = takeChunk(chunks);
    const Cursor content(chunk.id, chunk.content);
    if (chunk.id == "PACK") animation = true;
    if (chunk.id == "SIZE") size = readSize(content);
    if (chunk.id == "XYZI") file.shapes.push_back(readVoxels(content, size, leftOut));
    if (chunk.id == "RGBA") readColours(content, file.palette);
    if (chunk.id == "MATL") readMaterial(content, file.palette);
    if (chunk.id == "MATT") readOldMaterial(content, file.palette);
    if (chunk.id == "nTRN") graph.readTransform(content);
    if (chunk.id == "nGRP") graph.readGroup(content);
    if (chunk.id == "nSHP") graph.readShape(content);
    if (chunk.id == "rCAM") readCamera(content, file.cameras);
    if (chunk.id == "LAYR") graph.readLayer(content);
    if (chunk.id == "TDCZ") refuse("it holds Teardown's compressed models (TDCZ); use the file that it was made from");
  }
  if (file.shapes.empty()) refuse("it holds no models; save it again from MagicaVoxel");
  if (!graph.empty()) {
    graph.finish(file.shapes.size());
    file.frames = graph.frames();
    file.graph = std::make_shared<Graph>(std::move(graph));
  } else if (animation) {
    file.frames = static_cast<int>(file.shapes.size());
  } else if (file.shapes.size() > kMostInstances) {
    refuse("it shows more than {} models; merge some", kMostInstances);
  }
  file.placed = placedIn(file, 0);
  file.warnings = warningsFor(file, leftOut);
  if (file.frames > 1 && (file.frames > kMostFrames || file.placed.size() * file.frames > kMostAnimatedInstances)) {
    file.warnings.push_back(
        fmt::format("only the first frame is shown: an animation has at most {} frames, and {} instances in all",
                    kMostFrames, kMostAnimatedInstances));
    file.frames = 1;
  }
  return file;
}

}  // namespace

// Without a scene graph, the models all stand at the origin, unless they are the frames of an animation.
std::vector<PlacedShape> placedIn(const File& file, int frame) {
  if (file.graph) return file.graph->place(file.shapes, frame);
  if (file.frames > 1) return {atOrigin(file, frame)};
  std::vector<PlacedShape> placed;
  for (size_t shape = 0; shape < file.shapes.size(); ++shape) placed.push_back(atOrigin(file, shape));
  return placed;
}

Summary summarize(const Shape& shape, const Palette& palette) {
  Summary summary{.storedVoxels = shape.voxels.size(), .low = ivec3(INT_MAX), .high = ivec3(INT_MIN)};
  for (const Voxel voxel : shape.voxels) {
    const auto [red, green, blue] = palette[voxel.colour].colour;
    summary.rgbSum += red << 16 | green << 8 | blue;
    summary.low = glm::min(summary.low, ivec3(voxel.x, voxel.y, voxel.z));
    summary.high = glm::max(summary.high, ivec3(voxel.x, voxel.y, voxel.z) + 1);
  }
  return summary;
}

File read(std::string_view bytes, std::string_view name) {
  try {
    checkSignature(bytes);
    return readChunks(mainChunks(bytes));
  } catch (const InputError& cause) {
    refuse("cannot read {}: {}", excerpt(name), cause.what());
  }
}

Summary summarize(const File& file) {
  Summary total{.models = file.shapes.size()};
  std::vector<Summary> shapes;
  for (const Shape& shape : file.shapes) {
    shapes.push_back(summarize(shape, file.palette));
    total.storedVoxels += shapes.back().storedVoxels;
  }
  for (const auto& [index, transform] : file.placed) {
    const Summary& shape = shapes[index];
    if (shape.storedVoxels == 0) continue;
    const ivec3 corner = transform.apply(shape.low), opposite = transform.apply(shape.high);
    if (total.placedVoxels == 0) total.low = total.high = corner;
    total.low = glm::min(total.low, glm::min(corner, opposite));
    total.high = glm::max(total.high, glm::max(corner, opposite));
    total.placedVoxels += shape.storedVoxels;
    total.rgbSum += shape.rgbSum;
  }
  return total;
}

}  // namespace aleph::voxel::magica
