aleph_library(scenery aleph_land aleph_voxel)
