aleph_library(scene aleph_geometry aleph_scenery)
aleph_hot(aleph_scene)
