#include "scene/edits/carved_model.h"

#include "scene/edits/interior.h"
#include "scene/edits/patterns.h"
#include "voxel/growing_palette.h"

namespace aleph::scene {
namespace {

using edit::Block;
using edit::Rows;
using voxel::Stuff;
using voxel::Twig;
using Patches = std::vector<voxel::TwigPatch>;

constexpr int kSide = Block::kSide;

/// It lives and dies with its roots, so none of it hangs over a hole or comes up through a floor.
bool isLowPlant(const voxel::Instance& instance) { return instance.role == voxel::Role::Passable && instance.flex > 0; }

class ModelCarver {
 public:
  ModelCarver(const voxel::Instance& instance, const WorldPosition& anchor, std::vector<edit::Stroke> strokes,
              const std::function<void()>& pause)
      : instance_(instance), pivot_(anchor + dvec3(instance.position)), strokes_(std::move(strokes)), pause_(pause) {
    for (edit::Stroke& stroke : strokes_)
      stroke.action = stroke.action == edit::Action::Add ? edit::Action::Dig : stroke.action;
  }

  voxel::Instance carve(int firstLevel) {
    const voxel::Model& model = *instance_.model;
    const auto levels = static_cast<int>(model.levels().size());
    firstLevel = std::min({firstLevel, levels - 1, voxel::Model::kCoarsestFirstLevel});
    std::vector<Patches> patches;
    for (int level = firstLevel; level < levels; ++level) patches.push_back(patchesOf(level));
    voxel::Instance copy = instance_;
    copy.model = std::make_shared<voxel::Model>(model.patched(firstLevel, patches, nullptr, pause_));
    copy.voxelSize *= static_cast<float>(1 << firstLevel);
    copy.palette = std::make_shared<voxel::Palette>(palette_.palette());
    copy.body = dug(instance_.body.model ? instance_.body : voxel::Body{instance_.model, instance_.voxelSize});
    return copy;
  }

 private:
  edit::Lattice latticeOf(const voxel::Body& body, int level) const {
    constexpr float kRootHeight = 0.02f;  // Metres.
    const mat3 edges = instance_.axes * body.voxelSize;
    const auto cells = static_cast<float>(1 << level);
    edit::Lattice lattice{pivot_ + dvec3(edges * vec3(body.model->origin())), edges * cells};
    if (isLowPlant(instance_))
      lattice.layer = (kRootHeight / body.voxelSize - static_cast<float>(body.model->origin().y)) / cells;
    return lattice;
  }

  /// `change(block, twig, end)` says whether it has changed a twig, whose cells in the model end at `end`. It gets
  /// a missing twig only where a cut may lay some of `interior` bare.
  Patches patchTree(const voxel::Body& body, const voxel::Tree& tree, int level, const auto& change,
                    const Interior* interior = nullptr) const {
    const ivec3 high = ((body.model->high() - 1) >> level) + 1;
    Patches patches;
    Twig twig;
    int visits = 0;
    const auto wants = [&](ivec3 corner, bool hasFace) {
      return tree.twigAt(corner) != voxel::Tree::kNoTwig ||
             (hasFace && interior != nullptr && interior->mayFill(corner));
    };
    edit::Carving(strokes_, latticeOf(body, level))
        .forEachBlock({.high = high, .wants = wants}, [&](const Block& block) {
          if (++visits % 32 == 0 && pause_) pause_();
          twig.read(tree, block.corner);
          if (change(block, twig, glm::min(high - block.corner, kSide))) patches.emplace_back(block.corner, twig);
        });
    return patches;
  }

  static bool dig(const Block& block, Twig& twig, ivec3 /*end*/) {
    const auto before = twig.rows;
    for (int z = 0; z < kSide; ++z) {
      for (int y = 0; y < kSide; ++y) twig.rowAt(y, z) &= ~(block.dug.at(y, z) >> 1);
    }
    return twig.rows != before;
  }

  voxel::Body dug(const voxel::Body& body) const {
    if (body.model->levels().empty()) return body;
    const std::array ofSurface{patchTree(body, body.model->tree(0), 0, dig)};
    const Patches ofCore = body.model->core() ? patchTree(body, *body.model->core(), 0, dig) : Patches();
    if (ofSurface[0].empty() && ofCore.empty()) return body;
    return {std::make_shared<voxel::Model>(body.model->patched(0, ofSurface, &ofCore)), body.voxelSize};
  }

  voxel::Material sectionOf(const Interior::Inside& inside, const Patterns& patterns, ivec3 cell, int facing) const {
    voxel::Material material = (*instance_.palette)[inside.material];
    if (material.stuff == Stuff::Wood || material.stuff == Stuff::Bark)
      return patterns.endGrainAt(cell, inside.fromHeart);
    if (material.stuff == Stuff::Rubble) return patterns.at({edit::Pattern::Stone}, cell, facing);
    material.smoothness = material.emission = 0;
    return material;
  }

  /// Fills in the cells that are inside the model and that a cut has laid bare.
  bool addFaces(const Block& block, Twig& twig, ivec3 end, ivec3 low, Interior& interior, const Patterns& patterns) {
    Rows open;
    Rows::forEach([&](int y, int z) { open.at(y, z) = block.dug.at(y, z) | block.clear.at(y, z); });
    const ivec3 start = glm::clamp(low - block.corner, 0, kSide);
    bool isChanged = false;
    for (int z = start.z; z < end.z; ++z) {
      for (int y = start.y; y < end.y; ++y) {
        const uint32_t bare = open.beside(y, z) & ~open.at(y, z);
        Rows::forEachCell(bare & (Rows::bitOf(end.x) - Rows::bitOf(start.x)), [&](int x) {
          const ivec3 cell(x, y, z);
          const bool isDrawn = (twig.rowAt(y, z) >> x & 1) != 0;
          const Interior::Inside inside =
              isDrawn ? interior.inTrunk(block.corner + cell) : interior.at(block.corner + cell);
          if (inside.material == 0) return;
          twig.rowAt(y, z) |= 1 << x;
          twig.materialAt(cell) =
              palette_.entryFor(sectionOf(inside, patterns, block.corner + cell, open.facingAt(cell)));
          isChanged = true;
        });
      }
    }
    return isChanged;
  }

  bool paint(const Block& block, Twig& twig, const Patterns& patterns) {
    Rows skin;
    uint32_t coated = 0;
    for (int z = 0; z < kSide; ++z) {
      for (int y = 0; y < kSide; ++y)
        coated |= (skin.at(y, z) = uint32_t{twig.rowAt(y, z)} << 1) & block.coated.at(y, z);
    }
    for (int z = 0; z < kSide && coated != 0; ++z) {
      for (int y = 0; y < kSide; ++y) {
        Rows::forEachCell(skin.at(y, z) & block.coated.at(y, z), [&](int x) {
          const ivec3 cell(x, y, z);
          twig.materialAt(cell) =
              palette_.entryFor(patterns.at(block.fillAt(cell), block.corner + cell, skin.facingAt(cell)));
        });
      }
    }
    return coated != 0;
  }

  Patches patchesOf(int level) {
    const voxel::Body drawn{instance_.model, instance_.voxelSize};
    const Patterns patterns(latticeOf(drawn, level), scenery::Season::Summer);
    Interior interior(instance_, level);
    const auto change = [&](const Block& block, Twig& twig, ivec3 end) {
      const bool isDug = dig(block, twig, end);
      const bool isFaced = block.hasFace && !isLowPlant(instance_) && interior.mayFill(block.corner) &&
                           addFaces(block, twig, end, drawn.model->low() >> level, interior, patterns);
      return paint(block, twig, patterns) || isDug || isFaced;
    };
    return patchTree(drawn, drawn.model->tree(level), level, change, isLowPlant(instance_) ? nullptr : &interior);
  }

  const voxel::Instance& instance_;
  WorldPosition pivot_;
  std::vector<edit::Stroke> strokes_;
  const std::function<void()>& pause_;
  voxel::GrowingPalette palette_{*instance_.palette};
};

}  // namespace

edit::Actions actionsOn(const voxel::Instance& instance) {
  if (instance.model->levels().empty() || instance.model->isMesh()) return 0;
  return isLowPlant(instance) ? edit::kBrushing : only(edit::Action::Dig) | only(edit::Action::Paint);
}

edit::Bounds boundsOf(const voxel::Instance& instance, const WorldPosition& anchor) {
  const voxel::Model& model = *instance.model;
  const mat3 edges = instance.axes * instance.voxelSize;
  const vec3 half = vec3(model.high() - model.low()) / 2.0f + 1.0f;
  const vec3 middle = instance.position + edges * (vec3(model.origin()) + vec3(model.low() + model.high()) / 2.0f);
  const vec3 reach = abs(edges[0]) * half.x + abs(edges[1]) * half.y + abs(edges[2]) * half.z;
  return edit::Bounds::of({middle - reach, middle + reach}, anchor);
}

voxel::Instance carved(const voxel::Instance& instance, const WorldPosition& anchor, std::vector<edit::Stroke> strokes,
                       int firstLevel, const std::function<void()>& pause) {
  return ModelCarver(instance, anchor, std::move(strokes), pause).carve(firstLevel);
}

}  // namespace aleph::scene
