aleph_library(scenery aleph_land aleph_voxel)
aleph_unroll(aleph_scenery)
