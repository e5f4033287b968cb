aleph_library(runtime aleph_api aleph_play)
aleph_hot(aleph_runtime)
