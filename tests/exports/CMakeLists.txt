aleph_tests(exports aleph_exports PNG::PNG)
add_dependencies(exports_tests aleph)
