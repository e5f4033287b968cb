aleph_library(scene aleph_geometry aleph_land)
