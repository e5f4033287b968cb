aleph_library(scene aleph_geometry aleph_scenery)
target_compile_options(aleph_scene PRIVATE $<$<CONFIG:Release>:-O3>)
