aleph_library(app aleph_render)
