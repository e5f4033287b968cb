aleph_library(voxel aleph_core aleph_geometry)
