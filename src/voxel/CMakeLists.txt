aleph_library(voxel aleph_core aleph_geometry)
aleph_hot(aleph_voxel)
