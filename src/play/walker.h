#pragma once

#include "play/queries.h"

namespace aleph::play {

/// Someone on foot. The body floats above the knees, so what is lower is stepped onto, and what is narrow is passed on
/// its nearer side. One who is inside something, having flown there, may walk out.
class Walker {
 public:
  static constexpr float kEyeHeight = 1.7f;

  Walker(const Queries& queries, const WorldPosition& feet) : queries_(&queries), feet_(feet) {}

  const WorldPosition& feet() const { return feet_; }
  /// `stride` is level, in metres.
  void step(dvec3 stride, bool jump, double seconds);
  /// Goes onto what is under the knees, at once.
  void stand();
  bool isInsideSomething() const { return queries_->overlaps(bodyAt(feet_), kObstacles); }
  /// Goes to the nearest dry ground that is under no roof, and has room and some view toward `ahead`.
  void findFreeGround(vec3 ahead);

 private:
  static constexpr Filter kObstacles{.ground = false};

  static Upright bodyAt(const WorldPosition& feet);
  double footing() const;
  double freeWay(const WorldPosition& from, dvec3 direction, double most) const;
  std::optional<dvec3> wayRound(dvec3 ahead);
  void advance(dvec3 way);
  double floorWithin(double below) const;
  void fall(double drop, double seconds);

  const Queries* queries_;
  WorldPosition feet_;
  double rise_ = 0;  ///< Metres a second.
  bool isGrounded_ = false;
  double hand_ = 1;  ///< The side on which it last passed something.
};

}  // namespace aleph::play
