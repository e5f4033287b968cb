aleph_library(land aleph_core)
aleph_hot(aleph_land)
