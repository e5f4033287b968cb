aleph_tests(runtime aleph_life aleph_runtime)
