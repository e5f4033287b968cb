# aleph_benchmark(NAME [LIBRARY...]): NAME_bench.cpp, built only on request.
function(aleph_benchmark name)
  add_executable(${name}_bench EXCLUDE_FROM_ALL ${name}_bench.cpp)
  target_link_libraries(${name}_bench PRIVATE ${ARGN})
endfunction()

find_library(GMP_LIBRARY gmp REQUIRED)
aleph_benchmark(babel aleph_babel ${GMP_LIBRARY})
aleph_benchmark(ground aleph_scene)
aleph_benchmark(library aleph_cli)
aleph_benchmark(crowds aleph_cli)
aleph_benchmark(frames aleph_cli)
aleph_benchmark(loading aleph_core)
add_dependencies(loading_bench aleph-headless)

find_package(embree 4 REQUIRED)
aleph_benchmark(embree aleph_scene embree)
