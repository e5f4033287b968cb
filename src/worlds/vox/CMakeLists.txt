aleph_library(vox aleph_app)
aleph_cold(aleph_vox)
