aleph_library(terrain aleph_app)
