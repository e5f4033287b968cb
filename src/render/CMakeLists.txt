aleph_library(render aleph_gpu aleph_scene)

file(GLOB_RECURSE shaders CONFIGURE_DEPENDS *.wgsl)
aleph_embed(aleph_render shaderFile ${shaders})

file(GLOB kernels cpu/*.cpp)
set_source_files_properties(${kernels} PROPERTIES COMPILE_OPTIONS $<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU>>:-O3>)
