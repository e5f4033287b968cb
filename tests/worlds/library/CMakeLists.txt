aleph_tests(library aleph_library)
