#include "edit/records.h"

#include "core/bytes.h"
#include "core/error.h"
#include "core/hash.h"

namespace aleph::edit {
namespace {

// The bits of a stroke's first byte, above its action.
constexpr unsigned kActionBits = 7, kIsBox = 8, kContinues = 16, kIsSwept = 32, kIsOblong = 64, kIsImported = 8;

uint16_t checksumOf(std::string_view content) { return static_cast<uint16_t>(hashRange(content)); }

// Out of line, so that the readers of numbers are small enough to be inlined.
[[noreturn, gnu::noinline]] void refuseAs(std::string_view fault) { refuse("is {}", fault); }

template <typename Vector>
void writeSigned(std::string& bytes, Vector vector) {
  for (int axis = 0; axis < 3; ++axis) {
    const int64_t value = vector[axis];
    writeNumber(bytes, static_cast<uint64_t>(value) << 1 ^ static_cast<uint64_t>(value >> 63));
  }
}

}  // namespace

void writeNumber(std::string& bytes, uint64_t number) {
  for (; number >= 128; number >>= 7) bytes += static_cast<char>(number | 128);
  bytes += static_cast<char>(number);
}

void writeRecord(std::string& file, RecordKind kind, std::string_view body) {
  writeNumber(file, body.size() + 1);
  const size_t start = file.size();
  file.append(1, static_cast<char>(kind)).append(body);
  file += bytesOf(checksumOf(std::string_view(file).substr(start)));
}

void writeStroke(std::string& file, const Stroke& stroke) {
  const bool isBrush = stroke.isAmong(kBrushing), isSwept = isBrush && stroke.span != ivec3(0);
  const bool isOblong = isBrush && stroke.half != ivec3(stroke.half.x);
  std::string body;
  writeNumber(body, static_cast<unsigned>(stroke.action) | (isBrush && stroke.tip == Tip::Box ? kIsBox : 0) |
                        (stroke.stamp.isImported ? kIsImported : 0) | (stroke.continues ? kContinues : 0) |
                        (isSwept ? kIsSwept : 0) | (isOblong ? kIsOblong : 0));
  writeSigned(body, stroke.at);
  if (isSwept) writeSigned(body, stroke.span);
  for (int axis = 0; isBrush && axis < (isOblong ? 3 : 1); ++axis) writeNumber(body, stroke.half[axis]);
  if (isBrush && stroke.action != Action::Dig) {
    writeNumber(body, static_cast<uint64_t>(stroke.fill.pattern));
    if (stroke.fill.pattern == Pattern::Plain) body += bytesOfRange(stroke.fill.colour);
  }
  if (stroke.action == Action::Stamp) {
    const Stamp& stamp = stroke.stamp;
    for (const int number : {int{stamp.model}, int{stamp.variant}, int{stamp.degrees}, int{stamp.percent}})
      writeNumber(body, number);
  }
  writeRecord(file, RecordKind::Stroke, body);
}

std::string_view RecordReader::take(uint64_t count) {
  if (count > rest_.size()) refuseAs("cut short");
  const std::string_view taken = rest_.substr(0, count);
  rest_.remove_prefix(count);
  return taken;
}

uint64_t RecordReader::number(uint64_t most) {
  uint64_t number = 0;
  for (int shift = 0; shift < 64; shift += 7) {
    const auto byte = static_cast<uint8_t>(take(1)[0]);
    number |= uint64_t{byte & 127U} << shift;
    if (byte < 128 && number <= most) return number;
    if (byte < 128) break;
  }
  refuseAs("damaged");
}

int64_t RecordReader::signedNumber(int64_t most) {
  const uint64_t folded = number(2 * static_cast<uint64_t>(most));
  return static_cast<int64_t>(folded >> 1 ^ (0 - (folded & 1)));
}

[[gnu::flatten]] std::optional<std::pair<RecordKind, RecordReader>> RecordReader::record() {
  const std::string_view content = take(number());
  if (content.empty()) return std::nullopt;
  const std::string_view sum = take(2);
  if ((static_cast<uint8_t>(sum[0]) | static_cast<uint8_t>(sum[1]) << 8) != checksumOf(content)) refuseAs("damaged");
  return {{static_cast<RecordKind>(content[0]), RecordReader(content.substr(1))}};
}

[[gnu::flatten]] Stroke RecordReader::stroke() {
  const uint64_t flags = number(127);
  if ((flags & kActionBits) >= kActionNames.size()) refuseAs("damaged");
  Stroke read{.action = static_cast<Action>(flags & kActionBits), .continues = (flags & kContinues) != 0};
  for (int axis = 0; axis < 3; ++axis)
    read.at[axis] = signedNumber(axis == 1 ? Stroke::kMostHeight : kFarthestMetres * 1000);
  if (read.isAmong(kBrushing)) {
    read.tip = (flags & kIsBox) != 0 ? Tip::Box : Tip::Ball;
    for (int axis = 0; axis < 3 && (flags & kIsSwept) != 0; ++axis)
      read.span[axis] = static_cast<int>(signedNumber(Stroke::kMostSpan));
    read.half = ivec3(static_cast<int>(number(Stroke::kMostHalf)));
    for (int axis = 1; axis < 3 && (flags & kIsOblong) != 0 && read.tip == Tip::Box; ++axis)
      read.half[axis] = static_cast<int>(number(Stroke::kMostHalf));
  }
  if (read.action == Action::Add || read.action == Action::Paint) {
    read.fill.pattern = static_cast<Pattern>(number(kPatternNames.size()));
    if (read.fill.pattern == Pattern::Plain) std::ranges::copy(take(3), read.fill.colour.begin());
  }
  if (read.action == Action::Stamp) {
    read.stamp.isImported = (flags & kIsImported) != 0;
    read.stamp.model = static_cast<uint16_t>(number(UINT16_MAX));
    read.stamp.variant = static_cast<uint8_t>(number(UINT8_MAX));
    read.stamp.degrees = static_cast<uint16_t>(number(359));
    read.stamp.percent = static_cast<uint16_t>(number(Stamp::kMostPercent));
  }
  try {
    read.check();
  } catch (const InputError&) {
    refuseAs("damaged");
  }
  return read;
}

}  // namespace aleph::edit
