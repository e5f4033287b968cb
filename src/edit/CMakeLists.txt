aleph_library(edit aleph_scenery)
aleph_hot(aleph_edit)
