#include "edit/packed_strokes.h"

#include <numeric>

#include "core/hash.h"
#include "edit/records.h"

namespace aleph::edit {

size_t PackedStrokes::Index::SquareHash::operator()(glm::i64vec2 square) const {
  return static_cast<size_t>(mix64(static_cast<uint64_t>(square.x) * kGoldenRatio64 + static_cast<uint64_t>(square.y)));
}

void PackedStrokes::Index::add(const Stroke& stroke, size_t offset) {
  constexpr int kSquareBits = 20;  // Of millimetres.
  const glm::i64vec2 square(stroke.at.x >> kSquareBits, stroke.at.z >> kSquareBits);
  const Summary summary = Summary::of(stroke);
  Recent& recent = recent_[(square.y & (kRecentSide - 1)) * kRecentSide + (square.x & (kRecentSide - 1))];
  if (recent.square != square) {
    const auto [entry, isNew] = squares_.try_emplace(square, summaries_.size());
    if (isNew) summaries_.push_back(summary);
    recent = {square, entry->second};
  }
  summaries_[recent.number] = summaries_[recent.number].joined(summary);
  offsets_.push_back(static_cast<uint32_t>(offset));
  squareOfStroke_.push_back(recent.number);
}

// The summaries stay as they are: one that is too large does no harm.
void PackedStrokes::Index::truncate(size_t size) {
  offsets_.resize(size);
  squareOfStroke_.resize(size);
}

PackedStrokes::PackedStrokes(std::shared_ptr<const std::string> bytes, Index index)
    : bytes_(std::move(bytes)),
      offsets_(std::move(index.offsets_)),
      summaries_(std::move(index.summaries_)),
      tree_(summaries_.size(), [this](size_t square) { return summaries_[square]; }),
      bySquare_(size()),
      starts_(summaries_.size() + 1),
      unpacked_(summaries_.size()) {
  // A counting sort, which fills each square from its end.
  for (const uint32_t square : index.squareOfStroke_) ++starts_[square];
  std::inclusive_scan(starts_.begin(), starts_.end(), starts_.begin());
  for (auto stroke = static_cast<uint32_t>(size()); stroke-- > 0;)
    bySquare_[--starts_[index.squareOfStroke_[stroke]]] = stroke;
}

Stroke PackedStrokes::operator[](size_t index) const {
  return RecordReader(std::string_view(*bytes_).substr(offsets_[index])).stroke();
}

const StrokeRun& PackedStrokes::unpacked(size_t square) const {
  Unpacked& entry = unpacked_[square];
  std::call_once(entry.once, [&] {
    std::vector<Stroke> strokes(starts_[square + 1] - starts_[square]);
    for (uint32_t place = starts_[square]; Stroke& stroke : strokes) stroke = (*this)[bySquare_[place++]];
    entry.run = std::make_unique<StrokeRun>(std::move(strokes));
  });
  return *entry.run;
}

}  // namespace aleph::edit
