// Takes a ray to the instances that it may hit, and into each one's tree. scene_store.cpp writes the tables.
#include "voxel_surface.wgsl"
#include "voxel_tree.wgsl"

struct SetAddresses {
  placements: u32,
  models: u32,
  materials: u32,
  order: u32,
  nodes: u32,
  @size(12) nodeCount: u32,
}

@group(0) @binding(0) var<uniform> shot: ShotUniforms;
@group(0) @binding(1) var<uniform> sets: array<SetAddresses, kSets>;
@group(0) @binding(4) var<storage> tables: array<vec4u>;
@group(0) @binding(5) var<storage> tileLists: array<u32>;

fn tableWord(start: u32, index: u32) -> u32 {
  return tables[start + index / 4u][index % 4u];
}

// An instance, with what is known of its model without reading the trees.
struct Placement {
  toWorld: mat3x3f,  // `vector * toWorld` is in the finest voxels.
  corner: vec3f,
  voxelSize: f32,
  hasGlass: bool,
  materials: u32,
  firstMaterial: u32,
  model: u32,
  low: vec3f,
  high: vec3f,
}

fn placementOf(instance: u32) -> Placement {
  let owner = sets[instance >> kIndexBits];
  let address = owner.placements + 4u * extractBits(instance, 0u, kIndexBits);
  let rowX = tables[address];
  let rowY = tables[address + 1u];
  let rowZ = tables[address + 2u];
  let corner = tables[address + 3u];
  var placement: Placement;
  placement.toWorld = mat3x3f(bitcast<vec3f>(rowX.xyz), bitcast<vec3f>(rowY.xyz), bitcast<vec3f>(rowZ.xyz));
  placement.corner = bitcast<vec3f>(corner.xyz);
  placement.voxelSize = bitcast<f32>(rowZ.w);
  placement.hasGlass = corner.w != 0u;
  placement.materials = owner.materials;
  placement.firstMaterial = rowY.w;
  placement.model = owner.models + 5u * rowX.w;
  placement.low = vec3f(tables[placement.model].xyz);
  placement.high = vec3f(tables[placement.model + 1u].xyz);
  return placement;
}

struct Model {
  levelCount: u32,
  materialBits: u32,
  reliefAddress: u32,
  reliefRowLength: u32,
}

fn modelOf(placement: Placement) -> Model {
  let words = tables[placement.model + 2u];
  return Model(words.x, words.y, words.z, words.w);
}

fn treeOf(placement: Placement, level: u32) -> Tree {
  let root = tableWord(placement.model + 3u, level);
  let page = tables[placement.model].w;
  return Tree(page, tables[placement.model + 1u].w, root >> 4u, root & 15u, modelOf(placement).materialBits);
}

fn levelOf(placement: Placement) -> u32 {
  let eye = (shot.eye - placement.corner) * placement.toWorld;
  let widest = distance(eye, clamp(eye, placement.low, placement.high)) * shot.voxelAngle;
  return min(firstLeadingBit(u32(min(widest, 1e9)) | 1u), modelOf(placement).levelCount - 1u);
}

// One of the three words of `voxel::Material`.
fn materialWord(placement: Placement, material: u32, word: u32) -> u32 {
  return tableWord(placement.materials, 3u * (placement.firstMaterial + material) + word);
}

fn intoModel(placement: Placement, ray: Ray, cellSide: f32) -> Ray {
  return Ray((ray.origin - placement.corner) * placement.toWorld / cellSide, ray.direction * placement.toWorld / cellSide);
}

// The distances at which a ray enters and leaves a box, within its reach.
fn spanIn(origin: vec3f, inverse: vec3f, low: vec3f, high: vec3f, reach: f32) -> vec2f {
  let toLow = (low - origin) * inverse;
  let toHigh = (high - origin) * inverse;
  let enter = min(toLow, toHigh);
  let leave = max(toLow, toHigh);
  return vec2f(max(max(enter.x, enter.y), max(enter.z, kJustAhead)), min(min(leave.x, leave.y), min(leave.z, reach)));
}

struct Hit {
  found: bool,
  distance: f32,  // Until something is found, the ray's reach.
  instance: u32,
  level: u32,
  twig: u32,
  cell: vec3i,
  steps: u32,
}

fn visitInstance(instance: u32, worldRay: Ray, passesGlass: bool, hit: ptr<function, Hit>) {
  let placement = placementOf(instance);
  let finest = intoModel(placement, worldRay, 1.0);
  // Of two instances whose faces coincide, the later one wins.
  let wins = !(*hit).found || (*hit).instance < instance;
  let reach = (*hit).distance * select(1.0 - kCoincidence, 1.0 + kCoincidence, wins);
  let span = spanIn(finest.origin, inverseOf(finest.direction), placement.low, placement.high, reach);
  if (span.x > span.y) {
    return;
  }
  let level = levelOf(placement);
  let tree = treeOf(placement, level);
  let cellSide = f32(1u << level);
  let ray = Ray(finest.origin / cellSide, finest.direction / cellSide);
  let inverse = inverseOf(ray.direction);
  let firstCell = clamp(cellAt(ray, span.x), vec3i(placement.low) >> vec3u(level), vec3i(placement.high - 1.0) >> vec3u(level));
  var walk = Walk(firstCell, span.x, tree.root, tree.rootShift, vec4u(0u), (*hit).steps);
  loop {
    let mask = descend(tree, &walk);
    var stops = has(mask, childOf(walk.cell, walk.shift));
    if (stops && passesGlass && placement.hasGlass) {
      stops = substanceOf(materialWord(placement, materialAt(tree, walk.ancestors.x, walk.cell), 1u)) < kGlass;
    }
    if (stops) {
      *hit = Hit(true, walk.distance, instance, level, walk.ancestors.x, walk.cell, 0u);
      break;
    }
    if (!advance(tree, ray, inverse, mask, &walk) || walk.distance >= span.y) {
      break;
    }
  }
  (*hit).steps = walk.steps;
}

// For a ray from the eye.
fn findInTile(ray: Ray, tile: u32, passesGlass: bool) -> Hit {
  var hit: Hit;
  hit.distance = kFarthest;
  for (var entry = tileLists[tile]; entry < tileLists[tile + 1u]; entry++) {
    let address = shot.firstEntry + 2u * entry;
    if (bitcast<f32>(tileLists[address + 1u]) > hit.distance) {
      break;
    }
    visitInstance(tileLists[address], ray, passesGlass, &hit);
  }
  return hit;
}

struct Node {
  entry: f32,  // Along the ray; beyond any reach for a miss.
  first: u32,
  count: u32,
}

fn nodeAt(address: u32, origin: vec3f, inverse: vec3f, reach: f32) -> Node {
  let front = bitcast<vec4f>(tables[address]);
  let back = tables[address + 1u];
  let span = spanIn(origin, inverse, front.xyz, vec3f(front.w, bitcast<vec2f>(back.xy)), reach);
  return Node(select(2.0 * kFarthest, span.x, span.x <= span.y * (1.0 + 2.0 * kCoincidence)), back.z, back.w);
}

// The nearest voxel that is not glass or, if `anyWillDo`, the first one found.
fn findInScene(ray: Ray, reach: f32, anyWillDo: bool) -> Hit {
  var hit: Hit;
  hit.distance = reach;
  let inverse = inverseOf(ray.direction);
  var waiting: array<u32, kMostDepth + 2>;
  for (var index = 0u; index < kSets; index++) {
    let owner = sets[index];
    waiting[0] = 0u;
    for (var depth = min(owner.nodeCount, 1u); depth > 0u;) {
      depth--;
      var node = nodeAt(owner.nodes + 2u * waiting[depth], ray.origin, inverse, hit.distance);
      // Down by the nearer child, while the farther one waits.
      while (node.entry <= kFarthest && node.count == 0u) {
        let left = nodeAt(owner.nodes + 2u * node.first, ray.origin, inverse, hit.distance);
        let right = nodeAt(owner.nodes + 2u * node.first + 2u, ray.origin, inverse, hit.distance);
        waiting[depth] = node.first + u32(left.entry <= right.entry);
        depth += u32(max(left.entry, right.entry) <= kFarthest);
        node = right;
        if (left.entry <= right.entry) {
          node = left;
        }
      }
      for (var member = 0u; node.entry <= kFarthest && member < node.count; member++) {
        visitInstance((index << kIndexBits) | tableWord(owner.order, node.first + member), ray, true, &hit);
        if (anyWillDo && hit.found) {
          return hit;
        }
      }
    }
  }
  return hit;
}
