aleph_library(terrain aleph_app)
aleph_cold(aleph_terrain)
