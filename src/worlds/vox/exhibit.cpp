#include "worlds/vox/exhibit.h"

#include "voxel/magica/scene.h"
#include "voxel/single_ray.h"

namespace aleph::vox {
namespace {

using geometry::Box;

int longestOf(ivec3 sides) { return std::max({sides.x, sides.y, sides.z}); }

/// How often the colour or the face changes along the rows of a small picture.
int varietySeenFrom(vec3 eye, vec3 size, const voxel::Scene& scene) {
  constexpr int kSide = 64;
  const auto view = voxel::Pinhole::lookingAt(eye, {0, size.y / 2, 0}, length(size) / length(eye), ivec2(kSide));
  int changes = 0;
  voxel::SeenVoxel last;
  for (int pixel = 0; pixel < kSide * kSide; ++pixel) {
    const voxel::SeenVoxel hit =
        traceRay(scene, {eye, view.directionThrough({pixel % kSide, pixel / kSide})}).value_or(voxel::SeenVoxel{});
    changes += hit.material != last.material || hit.normal != last.normal ? 1 : 0;
    last = hit;
  }
  return changes;
}

mat3 bestTurnOf(const voxel::Scene& scene, vec3 size) {
  constexpr float kFrontsLead = 1.25f;
  const mat3 quarterTurn({0, 0, 1}, {0, 1, 0}, {-1, 0, 0});
  const vec3 eye = vec3(0, size.y * 0.36f, 0) - kOpeningLook.forward() * (1.2f * length(size));
  mat3 best(1);
  float mostVariety = kFrontsLead * static_cast<float>(varietySeenFrom(eye, size, scene));
  for (mat3 turn = quarterTurn; turn != mat3(1); turn *= quarterTurn) {
    const auto variety = static_cast<float>(varietySeenFrom(eye * turn, size, scene));
    if (variety > mostVariety) best = turn;
    mostVariety = std::max(mostVariety, variety);
  }
  return best;
}

vec3 cornerOf(const Box& box, int corner) {
  return mix(box.low, box.high, vec3(corner & 1, corner >> 1 & 1, corner >> 2));
}

Box boxAround(std::span<const voxel::Instance> instances) {
  Box all;
  for (const voxel::Instance& instance : instances) {
    const voxel::Model& model = *instance.model;
    if (model.levels().empty()) continue;
    for (const ivec3 cell : {model.low(), model.high()})  // It is turned by right angles.
      all.add(instance.position + instance.axes * vec3(model.origin() + cell) * instance.voxelSize);
  }
  return all;
}

/// The boxes around the voxels or blocks of each part of a coarse grid. `whole` is the one around them all.
std::vector<Box> partsOf(const voxel::ModelFile& file, const Box& whole) {
  constexpr int kSide = 16;
  constexpr uint64_t kMostUnits = 4'000'000;
  if (file.units() > kMostUnits) return {whole};
  const int step = longestOf(file.sides()) / kSide + 1;
  std::vector<Box> parts(size_t{kSide} * kSide * kSide);
  file.list(1, kMostUnits, [&](ivec3 cell, voxel::MaterialIndex) {
    cell -= file.low();
    const ivec3 part = cell / step;
    parts[(part.z * kSide + part.y) * kSide + part.x].add({cell, cell + 1});
  });
  std::erase_if(parts, [](const Box& part) { return part.low.x > part.high.x; });
  const auto place = [&](vec3 cell) { return mix(whole.low, whole.high, cell / vec3(file.sides())); };
  for (Box& part : parts) part = {place(part.low), place(part.high)};
  return parts;
}

}  // namespace

float unitOf(const voxel::ModelFile& file) {
  constexpr float kSceneMetres = 12;
  return kSceneMetres / static_cast<float>(longestOf(file.sides()));
}

Exhibit::Exhibit(const voxel::ModelFile& file, const std::function<bool()>& proceed)
    : frames(file.magica() != nullptr ? framesOf(*file.magica(), file.magica()->frames, unitOf(file), proceed)
                                      : decltype(frames){file.instances(unitOf(file), proceed)}) {
  turn = bestTurnOf(voxel::Scene(frames.front()), vec3(file.sides()) * unitOf(file));
  std::vector<Box> boxes = partsOf(file, boxAround(frames.front()));
  for (std::vector<voxel::Instance>& frame : frames) {
    if (&frame != frames.data()) boxes.push_back(boxAround(frame));
    for (voxel::Instance& instance : frame) {
      instance.position = turn * instance.position;
      instance.axes = turn * instance.axes;
    }
  }
  for (const Box& box : boxes) {
    for (int corner = 0; corner < 8 && box.low.x <= box.high.x; ++corner)
      outline.push_back(turn * cornerOf(box, corner));
  }
}

}  // namespace aleph::vox
