aleph_library(map aleph_scenery)
