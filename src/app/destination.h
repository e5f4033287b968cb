#pragma once

#include <memory>

#include "core/json.h"
#include "core/options.h"

namespace aleph::runtime {
struct Replay;
}

namespace aleph::app {

struct OpenedFile {
  std::string name;
  std::string bytes;
  std::string path;  ///< Of a saved world on this machine, to which its new strokes go.
};

/// All that it takes to open a view again.
struct Destination {
  Options options;
  std::shared_ptr<const OpenedFile> file;      ///< Where the options alone cannot name it.
  std::shared_ptr<const OpenedFile> imported;  ///< The file of the option `place`.
  Json marks;                                  ///< What the world points out there, and neither link nor file can say.
  Json panels;                                 ///< What was open in front of it. Back restores it; a bookmark does not.
  std::shared_ptr<const runtime::Replay> replay;  ///< It plays a game,
  double replayedSeconds = 0;                     ///< of which only so much of the end is seen.

  Destination with(std::string_view option, std::string_view value) const {
    Destination changed = *this;
    changed.options.set(option, value);
    return changed;
  }

  /// With those of the viewer's options that say how to draw and not what.
  Destination seenBy(const Options& viewer) const;

  std::string link() const { return formatQuery(options.query(OptionScope::Place)); }

  /// {link, file?, marks?, panels?}, with only the name of the file. It leaves out the imported file and the viewer's
  /// options.
  Json toJson() const;
  /// Throws InputError.
  static Destination fromJson(const Json& json, std::string fileBytes = "");
};

/// What a bookmark would keep.
struct Subject {
  Destination place;
  std::string identity;  ///< The same for the same thing, however it was reached.
  std::string name;      ///< For a bookmark that is given none.
  std::string detail;
};

}  // namespace aleph::app
