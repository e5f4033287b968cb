aleph_library(hex aleph_core)
