aleph_tests(voxel aleph_voxel ZLIB::ZLIB)
