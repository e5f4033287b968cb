// A hit, with what it takes to shade it and to send rays on from it. voxel/contact.cpp is the twin.
#include "voxel_scene.wgsl"

struct Contact {
  exists: bool,
  words: vec4u,  // As `unpackSurface` reads them, with no light yet.
  normal: vec3f,
  departure: vec3f,
  cellSize: f32,
}

// On the plane that the ray crossed last, of the cell's and the box's.
fn outwardOf(ray: Ray, cell: vec3i, low: vec3f, high: vec3f) -> vec3i {
  let falls = ray.direction < vec3f(0.0);
  let planes = select(max(vec3f(cell), low), min(vec3f(cell + 1), high), falls);
  let crossings = (planes - ray.origin) * inverseOf(ray.direction);
  var axis = select(vec3i(1, 0, 0), vec3i(0, 1, 0), crossings.y > crossings.x);
  axis = select(axis, vec3i(0, 0, 1), crossings.z > max(crossings.x, crossings.y));
  return select(-axis, axis, falls);
}

// From 0 to 1. Only the three cells at the point's nearest corner count, and the shade fades out over half a voxel.
fn shadeFromNeighbours(tree: Tree, cell: vec3i, outward: vec3i, fromCentre: vec3f) -> f32 {
  let toCorner = select(vec3i(1), vec3i(-1), fromCentre < vec3f(0.0));
  let stepU = abs(outward).zxy * toCorner;
  let stepV = abs(outward).yzx * toCorner;
  var solid = vec3f(0.0);
  for (var neighbour = 1; neighbour <= 3; neighbour++) {
    let step = stepU * (neighbour & 1) + stepV * (neighbour >> 1u);
    solid = vec3f(solid.yz, f32(holds(tree, cell + outward + step)));
  }
  let nearness = min(2.0 * vec2f(dot(fromCentre, vec3f(stepU)), dot(fromCentre, vec3f(stepV))), vec2f(1.0));
  return mix(solid.x * nearness.x, mix(solid.y, max(solid.x, max(solid.y, solid.z)), nearness.x), nearness.y);
}

fn grainy(paint: u32, grain: u32, cell: vec3i) -> u32 {
  let parts = vec3u(cell) * vec3u(0x8da6b343u, 0xd8163841u, 0xcb1ab31fu);
  var hash = parts.x ^ parts.y ^ parts.z;
  hash = (hash ^ (hash >> 15u)) * 0x2c1b3c6du;
  let change = ((i32(hash >> 24u) - 128) * i32(grain)) >> 8u;
  const kShifts = vec3u(0u, 8u, 16u);
  let channels = (vec3u(paint) >> kShifts) & vec3u(255u);
  let colour = min((channels * u32(256 + change)) >> vec3u(8u), vec3u(255u)) << kShifts;
  return colour.r | colour.g | colour.b | (paint & 0xff000000u);
}

fn reliefAt(placement: Placement, tree: Tree, point: vec2f) -> vec3f {
  let model = modelOf(placement);
  let place = clamp(point, vec2f(0.0), placement.high.xz) / kReliefSpacing;
  let weight = fract(place);
  let near = model.reliefAddress + u32(place.y) * model.reliefRowLength + u32(place.x);
  let far = near + model.reliefRowLength;
  let nearRow = mix(unpack2x16snorm(wordOf(tree, near)), unpack2x16snorm(wordOf(tree, near + 1u)), weight.x);
  let farRow = mix(unpack2x16snorm(wordOf(tree, far)), unpack2x16snorm(wordOf(tree, far + 1u)), weight.x);
  let lean = mix(nearRow, farRow, weight.y);
  return vec3f(lean.x, sqrt(max(0.0, 1.0 - dot(lean, lean))), lean.y);
}

fn contactOf(worldRay: Ray, hit: Hit) -> Contact {
  var contact: Contact;
  if (!hit.found) {
    return contact;
  }
  let placement = placementOf(hit.instance);
  let tree = treeOf(placement, hit.level);
  let finestCells = f32(1u << hit.level);
  let ray = intoModel(placement, worldRay, finestCells);
  let point = ray.origin + ray.direction * hit.distance;
  let outward = outwardOf(ray, hit.cell, placement.low / finestCells, placement.high / finestCells);
  let material = materialAt(tree, hit.twig, hit.cell);
  let texture = materialWord(placement, material, 2u);
  let grain = extractBits(texture, 0u, 8u);
  let leastSmoothness = f32(extractBits(texture, 8u, 8u)) / 255.0;

  contact.exists = true;
  contact.cellSize = placement.voxelSize * finestCells;
  contact.normal = placement.toWorld * vec3f(outward) * placement.voxelSize;
  contact.departure = worldRay.origin + worldRay.direction * (hit.distance * (1.0 - kStepBack));
  contact.departure += contact.normal * (kClearance * contact.cellSize);
  let finish = materialWord(placement, material, 1u);
  var shade = 0.0;
  if (substanceOf(finish) != kFoliage && extractBits(texture, 8u, 8u) <= kSmoothestCreased) {
    shade = shadeFromNeighbours(tree, hit.cell, outward, point - vec3f(hit.cell) - 0.5);
  }
  if (leastSmoothness > 0.0 && modelOf(placement).reliefAddress != 0u) {
    let smallness = saturate(distance(contact.departure, shot.eye) * shot.voxelAngle / contact.cellSize * 2.0);
    let smoothness = mix(leastSmoothness, 1.0, smallness);
    let relief = placement.toWorld * reliefAt(placement, tree, point.xz * finestCells) * placement.voxelSize;
    contact.normal = normalize(mix(contact.normal, relief, smoothness));
    contact.departure += relief * (kStepHeight * smoothness * contact.cellSize);
    shade *= 1.0 - smoothness;
  }
  let openness = u32((1.0 - shade) * f32(kFullyOpen) + 0.5);
  let moving = u32((hit.instance >> kIndexBits) == kMovingSet);
  contact.words.x = bitcast<u32>(hit.distance);
  contact.words.y = grainy(materialWord(placement, material, 0u), grain >> hit.level, hit.cell);
  contact.words.z = finish;
  contact.words.w = packNormal(contact.normal) | (openness << kOpennessShift) | (moving << kMovingShift);
  return contact;
}
