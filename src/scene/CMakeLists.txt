aleph_library(scene aleph_geometry aleph_scenery)
aleph_unroll(aleph_scene)
