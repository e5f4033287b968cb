aleph_tests(scene aleph_scene)
