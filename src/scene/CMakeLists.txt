aleph_library(scene aleph_edit aleph_geometry)
aleph_hot(aleph_scene)
