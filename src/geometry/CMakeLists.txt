aleph_library(geometry aleph_core)
aleph_hot(aleph_geometry)
