#pragma once

namespace aleph::library {

/// The lift of the walker's vestibule. Its guard rises, it travels a level, and its guard sinks.
class Lift {
 public:
  /// `call` is 1 for up and -1 for down, and starts a ride if there is none. Returns the levels by which the walker's
  /// cell has changed, which happens halfway.
  int update(int call, float seconds);

  /// Of the platform, over the floor of the walker's cell.
  float height() const;
  /// From 0, sunk in the platform, to 1.
  float guard() const { return guard_; }
  bool closed() const { return direction_ != 0; }

 private:
  int direction_ = 0;
  float travelled_ = 0;  ///< The share of the ride's time.
  float guard_ = 0;
};

}  // namespace aleph::library
