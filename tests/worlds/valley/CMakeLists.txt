aleph_tests(valley aleph_catalogue)
add_dependencies(valley_tests aleph)
