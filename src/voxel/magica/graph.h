#pragma once

#include <set>
#include <unordered_map>

#include "voxel/magica/cursor.h"
#include "voxel/magica/file.h"

namespace aleph::voxel::magica {

/// The scene graph: transforms, groups and shapes, in which a node may have several parents.
class Graph {
 public:
  void readTransform(Cursor chunk);
  void readGroup(Cursor chunk);
  void readShape(Cursor chunk);
  void readLayer(Cursor chunk);

  bool empty() const { return nodes_.empty(); }

  /// The visible instances of the first frame.
  std::vector<PlacedShape> place(const std::vector<Shape>& shapes);

 private:
  struct Node {
    bool hidden = false;
    int layer = -1;
    Transform transform;
    std::vector<int> children;
    int shape = -1;

    // Filled in by `survey`.
    enum class State { Unseen, Open, Surveyed } state = State::Unseen;
    size_t instances = 0;
    int nesting = 0;
  };

  Node& readNode(Cursor& chunk);
  const Node& survey(int id, int depth, size_t shapeCount);
  void collect(const Node& node, const Transform& parent, std::vector<PlacedShape>& placed) const;

  std::unordered_map<int, Node> nodes_;
  std::set<int> hiddenLayers_;
};

}  // namespace aleph::voxel::magica
