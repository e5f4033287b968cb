find_library(GMP_LIBRARY gmp REQUIRED)
aleph_tests(babel aleph_babel ${GMP_LIBRARY})
add_dependencies(babel_tests aleph)
