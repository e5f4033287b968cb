aleph_library(sound aleph_core)
