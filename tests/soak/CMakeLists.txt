aleph_tests(soak aleph_catalogue)
