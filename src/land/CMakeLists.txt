aleph_library(land aleph_core)
