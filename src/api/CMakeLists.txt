aleph_library(api aleph_geometry aleph_scenery)
