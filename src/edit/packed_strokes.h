#pragma once

#include <memory>
#include <mutex>
#include <string>
#include <unordered_map>

#include "edit/stroke_run.h"

namespace aleph::edit {

/// The strokes of a file, left in its bytes and sorted by square kilometre. A square is unpacked by the first search
/// that reaches it, on any thread. So a stroke that is far away costs 8 bytes, and no time once it has been checked.
class PackedStrokes {
 public:
  /// Collects the strokes as a file is read.
  class Index {
   public:
    size_t size() const { return offsets_.size(); }
    /// `offset` is where its record's body starts.
    void add(const Stroke& stroke, size_t offset);
    void truncate(size_t size);

   private:
    friend class PackedStrokes;
    static constexpr int kRecentSide = 128;
    struct Recent {
      glm::i64vec2 square{INT64_MAX};
      uint32_t number = 0;
    };
    struct SquareHash {
      size_t operator()(glm::i64vec2 square) const;
    };

    std::vector<uint32_t> offsets_;
    std::vector<uint32_t> squareOfStroke_;
    std::vector<Summary> summaries_;  ///< Of each square.
    std::unordered_map<glm::i64vec2, uint32_t, SquareHash> squares_;
    /// Spares most strokes the map. It is indexed by the low bits of a square.
    std::vector<Recent> recent_ = std::vector<Recent>(size_t{kRecentSide} * kRecentSide);
  };

  PackedStrokes(std::shared_ptr<const std::string> bytes, Index index);

  size_t size() const { return offsets_.size(); }
  Stroke operator[](size_t index) const;

  /// As `StrokeRun::search`.
  bool search(const auto& mayHold, const auto& visit) const {
    return tree_.search(mayHold, [&](size_t square) {
      return !mayHold(summaries_[square]) || unpacked(square).search(mayHold, [&](size_t index, const Stroke& stroke) {
        return visit(bySquare_[starts_[square] + index], stroke);
      });
    });
  }

 private:
  struct Unpacked {
    std::once_flag once;
    std::unique_ptr<const StrokeRun> run;
  };

  const StrokeRun& unpacked(size_t square) const;

  std::shared_ptr<const std::string> bytes_;
  std::vector<uint32_t> offsets_;
  std::vector<Summary> summaries_;
  StrokeTree tree_;
  std::vector<uint32_t> bySquare_;  ///< The strokes' indices,
  std::vector<uint32_t> starts_;    ///< and where each square's begin among them.
  mutable std::vector<Unpacked> unpacked_;
};

}  // namespace aleph::edit
