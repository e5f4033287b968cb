aleph_tests(own aleph_catalogue)
