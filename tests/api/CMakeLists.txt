aleph_tests(api aleph::compute)
