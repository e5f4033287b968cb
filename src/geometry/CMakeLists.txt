aleph_library(geometry aleph_core)
