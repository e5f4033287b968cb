# aleph_benchmark(NAME [LIBRARY...]): NAME_bench.cpp, built only on request.
function(aleph_benchmark name)
  add_executable(${name}_bench EXCLUDE_FROM_ALL ${name}_bench.cpp)
  target_link_libraries(${name}_bench PRIVATE ${ARGN})
endfunction()
