aleph_tests(app aleph_catalogue)
