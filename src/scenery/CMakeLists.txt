aleph_library(scenery aleph_geometry aleph_land aleph_voxel)
aleph_hot(aleph_scenery)
