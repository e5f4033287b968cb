aleph_tests(core)
