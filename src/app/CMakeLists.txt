aleph_library(app aleph_map aleph_play aleph_render)
aleph_cold(aleph_app)
