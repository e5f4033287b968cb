aleph_library(valley aleph_outdoors)
aleph_cold(aleph_valley)
