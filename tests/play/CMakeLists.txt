aleph_tests(play aleph_play ZLIB::ZLIB)
