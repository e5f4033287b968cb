aleph_tests(terrain aleph_catalogue)
