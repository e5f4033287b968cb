#pragma once

#include <functional>

#include "gpu/commands.h"
#include "gpu/shared_struct.h"
#include "render/view.h"

namespace aleph::render {

/// Linear light. Alpha says how far earlier frames may be trusted at that pixel: 1 for what stands still, less for
/// what moves by itself.
inline constexpr WGPUTextureFormat kColourFormat = WGPUTextureFormat_RGBA16Float;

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
                    wgsl::vec2f jitter;);

/// What a world's passes draw into.
struct Frame {
  gpu::Commands& commands;
  const View& view;
  const FrameUniforms& uniforms;
  gpu::BindGroup group;  ///< Group 0 of every pipeline.
  const gpu::Texture& colour;
  const gpu::Texture& depth;
  ivec2 size;     ///< The targets are as large as the picture; a lower render scale uses their top left.
  bool isMoving;  ///< Whether the view differs from the last frame's, so that speed counts for more than fine detail.

  /// A pass into colour and depth, with the viewport and group 0 set. The frame's first one clears them.
  gpu::RenderPass beginScenePass(const std::string& name);

  /// Runs and times a pass that the CPU does in the GPU's stead.
  void runOnCpu(const std::string& name, const std::function<void()>& pass);

  bool cleared = false;
  std::vector<gpu::PassTime> cpuPasses;
  double mainThreadInCpuPasses = 0;  ///< Milliseconds.
};

}  // namespace aleph::render
