# NAME_golden.cpp pins what aleph_NAME generates. These programs use no test library, so they run in WebAssembly too.
file(GLOB programs CONFIGURE_DEPENDS *_golden.cpp)
foreach(file IN LISTS programs)
  cmake_path(GET file STEM program)
  string(REPLACE _golden "" name ${program})
  add_executable(${program} ${file})
  target_link_libraries(${program} PRIVATE aleph_${name})
  add_test(NAME Golden.${name} COMMAND ${program})
endforeach()
