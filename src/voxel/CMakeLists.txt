aleph_library(voxel aleph_core aleph_geometry)
target_compile_options(aleph_voxel PRIVATE $<$<CONFIG:Release>:-O3>)
