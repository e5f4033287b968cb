aleph_tests(hex aleph_hex)
