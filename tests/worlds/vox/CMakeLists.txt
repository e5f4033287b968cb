aleph_tests(vox aleph_catalogue)
