aleph_tests(edit aleph_edit)
