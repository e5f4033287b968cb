aleph_library(vox aleph_app)
