#pragma once

#include <map>

#include "core/json.h"
#include "edit/saved_world.h"
#include "scenery/layout/layout.h"

// Strokes as scripts write them. docs/building.md lists the keys.
namespace aleph::cli {

class StrokeReader {
 public:
  /// The files that stamps name are found from `folder`, and added to the world.
  StrokeReader(edit::SavedWorld& world, std::string folder);

  /// Throws InputError.
  edit::Stroke read(const Json& object);
  /// One object a line. They make one step. An error names its line.
  std::vector<edit::Stroke> readLines(std::string_view text, const std::string& path);

 private:
  edit::Millimetres pointOf(const Json& value, std::string_view key) const;
  edit::Stamp stampOf(const Json& object);
  edit::Millimetres pivotNear(edit::Millimetres point);

  edit::SavedWorld& world_;
  std::string folder_;
  scenery::Layout layout_;
  std::map<std::string, uint16_t> files_;
  std::map<scenery::Region, std::vector<WorldPosition>> pivots_;
  edit::Strokes placed_;  ///< By the lines so far.
};

}  // namespace aleph::cli
