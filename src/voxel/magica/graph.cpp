#include "voxel/magica/graph.h"

#include "core/text.h"

namespace aleph::voxel::magica {
namespace {

constexpr int kRootId = 0;

bool isHidden(const Dictionary& attributes) { return lookUp(attributes, "_hidden") == "1"; }

int frameOf(const Dictionary& attributes) {
  return static_cast<int>(
      std::clamp<double>(parseNumber(lookUp(attributes, "_f")).value_or(0), -kMostFrames, kMostFrames));
}

/// The first key holds until its own frame, and always in frame 0.
auto keyOf(const auto& keys, int frame) {
  const auto after = keys.upper_bound(frame);
  return frame == 0 || after == keys.begin() ? keys.begin() : std::prev(after);
}

/// It glides from key to key, and turns at them.
Transform transformIn(const std::map<int, Transform>& keys, int frame) {
  if (keys.empty()) return {};
  const auto key = keyOf(keys, frame), next = std::next(key);
  if (next == keys.end() || frame <= std::max(key->first, 0)) return key->second;
  const double share = static_cast<double>(frame - key->first) / (next->first - key->first);
  return {key->second.axes, glm::round(mix(dvec3(key->second.offset), dvec3(next->second.offset), share))};
}

[[noreturn]] void refuseAsFar() {
  refuse("it places a model more than {} voxels from the origin; move it nearer", kMostCoordinate);
}

/// Bits 0-1 and 2-3 say which column of the first and second row is not zero, and bits 4-6 which rows are negative.
std::array<ivec3, 3> parseRotation(std::string_view text) {
  const double number = parseNumber(text).value_or(0);
  const int bits = number >= 0 && number < 256 ? static_cast<int>(number) : 0;
  const int first = bits & 3, second = bits >> 2 & 3;
  if (first == second || first == 3 || second == 3) {
    refuse("{} is not a rotation, so it is damaged; save it again", excerpt(text));
  }
  std::array<ivec3, 3> axes{};
  for (int row = 0; const int column : {first, second, 3 - first - second}) {
    axes[column][row] = (bits >> (4 + row) & 1) != 0 ? -1 : 1;
    ++row;
  }
  return axes;
}

ivec3 parseTranslation(std::string_view text) {
  ivec3 offset(0);
  std::string_view rest = trim(text);
  for (int axis = 0; axis < 3; ++axis) {
    const std::string_view word = rest.substr(0, rest.find(' '));
    const auto number = parseNumber(word);
    if (!number) refuse("{} is not a translation, so it is damaged; save it again", excerpt(text));
    if (std::abs(*number) > kMostCoordinate) refuseAsFar();
    offset[axis] = static_cast<int>(*number);
    rest = trim(rest.substr(word.size()));
  }
  return offset;
}

Transform compose(const Transform& outer, const Transform& inner) {
  return {{outer.turn(inner.axes[0]), outer.turn(inner.axes[1]), outer.turn(inner.axes[2])}, outer.apply(inner.offset)};
}

}  // namespace

Graph::Node& Graph::readNode(Cursor& chunk) {
  Node& node = nodes_[chunk.next()] = {};
  node.hidden = isHidden(chunk.dictionary());
  return node;
}

void Graph::readTransform(Cursor chunk) {
  Node& node = readNode(chunk);
  node.children = {chunk.next()};
  chunk.next();  // Reserved.
  node.layer = chunk.next();
  for (size_t keys = chunk.count(4); keys > 0; --keys) {
    const Dictionary key = chunk.dictionary();
    Transform transform;
    if (const auto text = lookUp(key, "_r"); !text.empty()) transform.axes = parseRotation(text);
    if (const auto text = lookUp(key, "_t"); !text.empty()) transform.offset = parseTranslation(text);
    node.transforms.try_emplace(frameOf(key), transform);
  }
}

void Graph::readGroup(Cursor chunk) {
  Node& node = readNode(chunk);
  node.children.resize(chunk.count(4));
  for (int& child : node.children) child = chunk.next();
}

void Graph::readShape(Cursor chunk) {
  Node& node = readNode(chunk);
  for (size_t keys = chunk.count(8); keys > 0; --keys) {
    const auto shape = chunk.next<uint32_t>();
    node.shapes.try_emplace(frameOf(chunk.dictionary()), shape);
  }
}

void Graph::readLayer(Cursor chunk) {
  const int id = chunk.next();
  if (isHidden(chunk.dictionary()) && id >= 0) hiddenLayers_.insert(id);
}

// Visits each node once. Shared nodes multiply, so a small file can describe more instances than could be listed.
const Graph::Node& Graph::survey(int id, int depth, size_t shapeCount) {
  const auto found = nodes_.find(id);
  if (found == nodes_.end()) refuse("its scene lacks node {}, so it is damaged; save it again", id);
  Node& node = found->second;
  if (node.state == Node::State::Open) {
    refuse("its scene has a cycle: node {} contains itself; save it again from MagicaVoxel", id);
  }
  if (depth + node.nesting > 2 * kMostNesting) {  // A transform stands above each group.
    refuse("its groups are nested more than {} deep; ungroup some", kMostNesting);
  }
  if (node.state == Node::State::Surveyed) return node;
  if (!node.shapes.empty() && node.shapes.begin()->second >= shapeCount) {
    refuse("node {} shows a model that is not in the file, so it is damaged; save it again", id);
  }

  std::erase_if(node.shapes, [&](const auto& key) { return key.second >= shapeCount; });
  if (node.shapes.size() > 1) frames_ = std::max(frames_, node.shapes.rbegin()->first + 1);
  if (node.transforms.size() > 1) frames_ = std::max(frames_, node.transforms.rbegin()->first + 1);

  node.state = Node::State::Open;
  node.instances = node.shapes.empty() ? 0 : 1;
  for (const int childId : node.children) {
    const Node& child = survey(childId, depth + 1, shapeCount);
    node.instances = std::min(node.instances + child.instances, kMostInstances + 1);
    node.nesting = std::max(node.nesting, child.nesting + 1);
  }
  if (node.hidden || hiddenLayers_.contains(node.layer)) node.instances = 0;
  std::erase_if(node.children, [this](int child) { return nodes_.at(child).instances == 0; });
  node.state = Node::State::Surveyed;
  return node;
}

void Graph::collect(const Node& node, const Transform& parent, int frame, std::vector<PlacedShape>& placed) const {
  const Transform transform = compose(parent, transformIn(node.transforms, frame));
  const ivec3 reach = glm::abs(transform.offset);
  if (std::max({reach.x, reach.y, reach.z}) > kMostCoordinate) refuseAsFar();
  if (!node.shapes.empty()) placed.push_back({keyOf(node.shapes, frame)->second, transform});
  for (const int child : node.children) collect(nodes_.at(child), transform, frame, placed);
}

void Graph::finish(size_t shapeCount) {
  if (survey(kRootId, 0, shapeCount).instances > kMostInstances)
    refuse("it shows more than {} instances; hide or merge some", kMostInstances);
}

std::vector<PlacedShape> Graph::place(const std::vector<Shape>& shapes, int frame) const {
  std::vector<PlacedShape> placed;
  if (const Node& root = nodes_.at(kRootId); root.instances > 0) collect(root, {}, frame, placed);
  // A shape turns about its middle, rounded down to the corner of a voxel.
  for (auto& [shape, transform] : placed) transform.offset = transform.apply(-(shapes[shape].size / 2));
  return placed;
}

}  // namespace aleph::voxel::magica
