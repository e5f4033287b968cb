aleph_library(voxel aleph_core aleph_geometry)
aleph_unroll(aleph_voxel)
