aleph_library(valley aleph_app)
