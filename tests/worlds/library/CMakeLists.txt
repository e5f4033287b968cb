aleph_tests(library aleph_catalogue)
add_dependencies(library_tests aleph)
