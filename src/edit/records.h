#pragma once

#include <optional>
#include <string>

#include "edit/stroke.h"

// The bytes of a saved world. docs/formats.md describes them.
namespace aleph::edit {

enum class RecordKind : uint8_t { Land = 1, View, Model, Stroke, Undo, Redo };

/// Adds its length before it, and its checksum after.
void writeRecord(std::string& file, RecordKind kind, std::string_view body = {});

/// A record of no length. Each write ends with one, so a file that does not was cut short.
inline constexpr char kEndMark = 0;

void writeNumber(std::string& bytes, uint64_t number);
void writeStroke(std::string& file, const Stroke& stroke);

/// Reads from the front of some bytes. It throws InputError where they run out or make no sense.
class RecordReader {
 public:
  explicit RecordReader(std::string_view bytes) : rest_(bytes) {}

  std::string_view rest() const { return rest_; }
  std::string_view take(uint64_t count);
  uint64_t number(uint64_t most = UINT64_MAX);
  /// Its kind and its body, or nothing for an end mark.
  std::optional<std::pair<RecordKind, RecordReader>> record();
  Stroke stroke();

 private:
  int64_t signedNumber(int64_t most);

  std::string_view rest_;
};

}  // namespace aleph::edit
