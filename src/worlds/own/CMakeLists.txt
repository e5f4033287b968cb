aleph_library(own aleph_outdoors)
