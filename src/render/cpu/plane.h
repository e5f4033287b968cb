#pragma once

#include <array>
#include <vector>

#include "core/math.h"

namespace aleph::render {

/// A value for each pixel. It has a border, so that filters need not clamp, and room for whole vectors at any pixel.
template <typename Value>
class PlaneOf {
 public:
  static constexpr int kBorder = 2;

  void resize(ivec2 size) {
    size_ = size;
    values_.resize(static_cast<size_t>(stride()) * (size.y + 2 * kBorder) + 2 * kSlack);
  }

  ivec2 size() const { return size_; }
  int stride() const { return size_.x + kSlack; }
  Value* row(int y) { return &values_[kSlack + static_cast<size_t>(stride()) * (y + kBorder)]; }
  const Value* row(int y) const { return &values_[kSlack + static_cast<size_t>(stride()) * (y + kBorder)]; }

  /// Repeats a row's ends into the border and, for the first and the last row, the row itself.
  void fillBorderOf(int y) {
    Value* own = row(y);
    std::fill_n(own - kBorder, kBorder, own[0]);
    std::fill_n(own + size_.x, kBorder, own[size_.x - 1]);
    for (int step = 1; step <= kBorder; ++step) {
      if (y == 0) std::copy_n(own - kBorder, size_.x + 2 * kBorder, row(-step) - kBorder);
      if (y == size_.y - 1) std::copy_n(own - kBorder, size_.x + 2 * kBorder, row(y + step) - kBorder);
    }
  }

 private:
  static constexpr int kSlack = 48;  // Values: three of the widest vectors.

  ivec2 size_{0};
  std::vector<Value> values_;
};

/// One channel of a picture.
using Plane = PlaneOf<float>;

/// The planes of a lit picture.
template <size_t kCount>
struct Planes : std::array<Plane, kCount> {
  void resize(ivec2 size) {
    for (Plane& plane : *this) plane.resize(size);
  }
  void fillBorderOf(int y) {
    for (Plane& plane : *this) plane.fillBorderOf(y);
  }
  /// Of the first three.
  vec3 at(ivec2 pixel) const {
    return {(*this)[0].row(pixel.y)[pixel.x], (*this)[1].row(pixel.y)[pixel.x], (*this)[2].row(pixel.y)[pixel.x]};
  }
  void set(ivec2 pixel, vec3 colour) {
    for (int channel = 0; channel < 3; ++channel) (*this)[channel].row(pixel.y)[pixel.x] = colour[channel];
  }
};

}  // namespace aleph::render
