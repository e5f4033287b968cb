#pragma once

#include <span>
#include <string>
#include <utility>

#include "edit/strokes.h"

namespace aleph::edit {

inline constexpr std::string_view kWorldEnding = ".aleph";

/// All that decides which oak stands where.
struct Setting {
  /// Of the ground, the placements and the models' main dimensions. tests/compat pins each.
  static constexpr int kLayoutVersion = 1;

  std::string seed;
  int variants = 0;

  bool operator==(const Setting&) const = default;
};

/// A .vox file that stamps can set down.
struct ImportedFile {
  std::string name;
  std::string bytes;
};

/// The valley and what was done to it. Its bytes are a journal, which each change only adds to.
class SavedWorld {
 public:
  static constexpr int kVersion = 1;
  static constexpr size_t kMostBytes = size_t{256} << 20;
  static constexpr size_t kMostStrokes = 5'000'000;
  static constexpr size_t kMostFiles = 1000;

  explicit SavedWorld(Setting setting);
  /// Safe on any bytes: throws InputError, which has `name` in it. Of a damaged file it reads all before the damage.
  static SavedWorld read(std::shared_ptr<const std::string> shared, std::string_view name);
  static SavedWorld read(std::string bytes, std::string_view name) {
    return read(std::make_shared<const std::string>(std::move(bytes)), name);
  }

  const Setting& setting() const { return setting_; }
  /// Without those that are undone.
  const Strokes& strokes() const { return strokes_; }
  std::span<const std::shared_ptr<const ImportedFile>> files() const { return files_; }
  /// As a link's query. It may be empty.
  const std::string& view() const { return view_; }
  /// What `read` had to leave out, as a message. Empty for a whole file.
  const std::string& loss() const { return loss_; }
  size_t stepsToUndo() const { return stepsDone_; }
  size_t stepsToRedo() const { return stepEnds_.size() - stepsDone_; }

  // These throw InputError past a limit, and then change nothing.

  /// What was undone can then no longer be redone.
  void add(std::vector<Stroke> strokes);
  /// Returns its index in `files`.
  uint16_t add(ImportedFile file);
  /// Each returns whether there was a step.
  bool undo();
  bool redo();
  void setView(std::string view);

  /// The strokes that have come or gone since the last call.
  Strokes takeChanges() { return std::exchange(changes_, {}); }

  size_t byteCount() const { return readBytes_.size() + newBytes_.size(); }
  std::string bytes(size_t from = 0) const;
  /// For the option `edits`, in Base64: without the view, and without what was undone. Nothing if it takes more
  /// letters.
  std::optional<std::string> toLink(size_t mostLetters) const;

 private:
  class Reading;

  void write(std::string_view records);
  /// Counts the stroke at an index, which is the last, in its step.
  void extendSteps(const Stroke& stroke, size_t index);
  size_t strokesDone() const { return stepsDone_ == 0 ? 0 : stepEnds_[stepsDone_ - 1]; }

  Setting setting_;
  std::shared_ptr<const std::string> file_;
  std::string_view readBytes_;  ///< The whole records of `file_`.
  std::string newBytes_;
  Strokes strokes_;
  std::vector<Stroke> undone_;    ///< The next to be redone is last.
  std::vector<size_t> stepEnds_;  ///< Counts of strokes.
  size_t stepsDone_ = 0;
  std::vector<std::shared_ptr<const ImportedFile>> files_;
  std::string view_;
  std::string loss_;
  Strokes changes_;
};

}  // namespace aleph::edit
