aleph_library(render aleph_gpu aleph_scene)

file(GLOB_RECURSE shaders CONFIGURE_DEPENDS *.wgsl)
aleph_embed(aleph_render shaderFile ${shaders})
