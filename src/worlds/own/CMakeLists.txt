aleph_library(own aleph_api aleph_app)
