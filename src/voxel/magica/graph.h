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

  /// Checks the nodes, and takes out what is hidden. Then come the others.
  void finish(size_t shapeCount);
  int frames() const { return frames_; }
  /// The visible instances of a frame.
  std::vector<PlacedShape> place(const std::vector<Shape>& shapes, int frame) const;

 private:
  struct Node {
    bool hidden = false;
    int layer = -1;
    std::vector<int> children;
    // By key frame.
    std::map<int, Transform> transforms;
    std::map<int, size_t> shapes;

    // Filled in by `survey`.
    enum class State { Unseen, Open, Surveyed } state = State::Unseen;
    size_t instances = 0;
    int nesting = 0;
  };

  Node& readNode(Cursor& chunk);
  const Node& survey(int id, int depth, size_t shapeCount);
  void collect(const Node& node, const Transform& parent, int frame, std::vector<PlacedShape>& placed) const;

  std::unordered_map<int, Node> nodes_;
  std::set<int> hiddenLayers_;
  int frames_ = 1;
};

}  // namespace aleph::voxel::magica
