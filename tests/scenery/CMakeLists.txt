aleph_tests(scenery aleph_scenery)
