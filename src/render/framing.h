#pragma once

#include <optional>

#include "gpu/shared_struct.h"
#include "render/daylight.h"

namespace aleph::render {

/// Every shader has these as `frame`. Positions are relative to the world's origin, and sizes are in pixels.
ALEPH_SHARED_STRUCT(FrameUniforms,
                    wgsl::mat4x4f clipFromEye;          // With this frame's jitter.
                    wgsl::mat4x4f previousClipFromEye;  // From this frame's eye, without jitter.
                    wgsl::vec3f eye;                    //
                    wgsl::f32 seconds;                  //
                    wgsl::vec3f cornerRay;     // A pixel's ray is cornerRay + x * rayPerColumn + y * rayPerRow,
                    wgsl::u32 index;           // (frames since the last cut)
                    wgsl::vec3f rayPerColumn;  // which has length 1 along the view's axis.
                    wgsl::f32 exposure;        //
                    wgsl::vec3f rayPerRow;     //
                    wgsl::f32 night;           // From 0 by day to 1.
                    wgsl::vec3f toLight;       // The sun, or the moon.
                    wgsl::f32 cloudCover;      //
                    wgsl::vec3f lightColour;   // Of a white surface that faces it.
                    wgsl::f32 haze;            //
                    wgsl::vec3f skyLight;      // Of a white surface that faces up, in shadow.
                    wgsl::f32 moonlit;         // 1 where the light is the moon.
                    wgsl::vec3f skyOrigin;     //
                    wgsl::u32 skyAllAround;    //
                    wgsl::vec2f size;          // Of the part of the targets that is drawn.
                    wgsl::vec2f outputSize;    // Of the targets, and of the picture.
                    wgsl::vec2f jitter;        //
                    wgsl::f32 haloDensity;     // How much of a lamp's light a metre of air scatters,
                    wgsl::f32 mistDensity;     // and of the sun's, within kMistReach.
                    wgsl::vec2f cloudDrift;    // From where a cloud is to where it was in the last frame.
                    wgsl::f32 thinning;        // 1, or kThinning.
                    wgsl::i32 bloomCell;       // The pixels along a side of one of the bloom's.
                    wgsl::vec3f backdrop;      //
                    wgsl::u32 isStudio;        //
                    wgsl::f32 parallelAt;      //
                    wgsl::f32 focus;           //
                    wgsl::f32 blurRadius;);    // Of what is far away.

struct FrameRequest {
  View view;
  double seconds = 0;  ///< The clock of all that moves.
  float scale = 1;
  bool timed = false;
  float elapsed = 0;           ///< Seconds since the last frame, even while the clock stands.
  bool isLive = false;         ///< Whether the work on the light may go by the time that it takes.
  bool thinsInMotion = false;  ///< Whether a view that moves gets only half the pixels that `scale` asks for.
};

/// What is left of a side, with half the pixels.
inline constexpr float kThinning = 0.70710678f;

/// The camera and the daylight of one frame after another, whatever draws them.
class Framing {
 public:
  void advance(const FrameRequest& request, ivec2 outputSize);

  /// In place of the eye's usual adaptation to day and night.
  void adapt(float exposure) {
    uniforms_.exposure = request().view.exposure * (uniforms_.isStudio != 0 ? 1 : exposure);
  }
  /// The same frame with every pixel, no jitter and no past.
  void holdStill();
  void setMist(float density) { uniforms_.mistDensity = uniforms_.isStudio != 0 ? 0 : density; }

  const FrameRequest& request() const { return previous_.value(); }
  const FrameUniforms& uniforms() const { return uniforms_; }
  /// Whether the view differs from the last frame's, so that speed counts for more than fine detail.
  bool isMoving() const { return isMoving_; }
  const Daylight& daylight() const { return daylight_; }
  /// Changes with the daylight, and is never 0.
  uint32_t daylightVersion() const { return daylightVersion_; }

 private:
  void updateDaylight(const Sky& sky);
  void aimCamera(const FrameRequest& request, const FrameRequest& before);

  FrameUniforms uniforms_{};
  Daylight clearDaylight_;
  Daylight daylight_;
  std::optional<FrameRequest> previous_;
  bool isMoving_ = false;
  uint32_t daylightVersion_ = 0;
};

}  // namespace aleph::render
