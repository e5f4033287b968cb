aleph_library(catalogue aleph_library aleph_own aleph_terrain aleph_valley aleph_vox)
target_include_directories(aleph_catalogue PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/apps>)
