aleph_tests(sound aleph_sound)
