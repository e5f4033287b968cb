aleph_library(play aleph_scene aleph_sound)
aleph_hot(aleph_play)
