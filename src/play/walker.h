#pragma once

#include "play/queries.h"

namespace aleph::play {

/// Someone on foot. The body floats above the knees, so what is lower is stepped onto, and what is narrow is passed on
/// its nearer side. One who is inside something, having flown there, may walk out.
class Walker {
 public:
  static constexpr float kEyeHeight = 1.7f;

  struct Build {
    float radius = 0.22f;
    float height = 1.8f;
    uint64_t self = 0;  ///< As `Filter::except`.
  };

  /// What one step hands on to the next.
  struct Momentum {
    double rise = 0;  ///< Metres a second.
    bool isGrounded = false;
    double hand = 1;  ///< The side on which it last passed something.
  };

  Walker(const Queries& queries, const WorldPosition& feet) : queries_(&queries), feet_(feet) {}
  Walker(const Queries& queries, const WorldPosition& feet, Build build, Momentum momentum)
      : queries_(&queries), feet_(feet), build_(build), momentum_(momentum) {}

  const WorldPosition& feet() const { return feet_; }
  const Momentum& momentum() const { return momentum_; }
  /// `stride` is level, in metres.
  void step(dvec3 stride, bool jump, double seconds);
  /// Goes onto what is under the knees, at once.
  void stand();
  bool isInsideSomething() const { return queries_->overlaps(bodyAt(feet_), obstacles()); }
  /// Goes to the nearest dry ground that is under no roof, and has room and some view toward `ahead`.
  void findFreeGround(vec3 ahead);

 private:
  Filter obstacles() const { return {.ground = false, .except = build_.self}; }
  float kneeHeight() const { return build_.height / 3; }
  Upright bodyAt(const WorldPosition& feet) const;
  double footing() const;
  double freeWay(const WorldPosition& from, dvec3 direction, double most) const;
  std::optional<dvec3> wayRound(dvec3 ahead);
  void advance(dvec3 way);
  double floorWithin(double below) const;
  void fall(double drop, double seconds);

  const Queries* queries_;
  WorldPosition feet_;
  Build build_;
  Momentum momentum_;
};

}  // namespace aleph::play
