aleph_library(own aleph_outdoors)
aleph_cold(aleph_own)
