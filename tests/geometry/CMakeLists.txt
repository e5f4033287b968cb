aleph_tests(geometry aleph_geometry)
