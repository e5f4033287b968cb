aleph_library(runtime aleph_api aleph_play)
