aleph_library(valley aleph_outdoors)
