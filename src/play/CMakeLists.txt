aleph_library(play aleph_scene aleph_sound)
