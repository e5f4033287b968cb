aleph_tests(render aleph_catalogue)
