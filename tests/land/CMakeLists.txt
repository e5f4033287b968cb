aleph_tests(land aleph_land aleph_scene)
