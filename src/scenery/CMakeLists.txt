aleph_library(scenery aleph_land aleph_voxel)
target_compile_options(aleph_scenery PRIVATE $<$<CONFIG:Release>:-O3>)
