aleph_library(core fmt::fmt glm::glm-header-only hwy::hwy Threads::Threads)
target_link_libraries(aleph_core PRIVATE "$<BUILD_LOCAL_INTERFACE:nlohmann_json::nlohmann_json;Taskflow::Taskflow>")
if(NOT EMSCRIPTEN) # A page has pako, which is zlib in JavaScript.
  target_link_libraries(aleph_core PRIVATE ZLIB::ZLIB)
endif()
target_include_directories(aleph_core SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})

file(GLOB_RECURSE hashed_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/*.cpp ${PROJECT_SOURCE_DIR}/src/*.h)
add_custom_command(
  OUTPUT build_hash.cpp
  COMMAND ${CMAKE_COMMAND} -DOUTPUT=build_hash.cpp -DSOURCES=${PROJECT_SOURCE_DIR}/src
          -DCOMPILER=${CMAKE_CXX_COMPILER_ID}${CMAKE_CXX_COMPILER_VERSION} -P ${PROJECT_SOURCE_DIR}/cmake/build_hash.cmake
  DEPENDS ${hashed_sources}
  VERBATIM)
add_library(aleph_build_hash STATIC build_hash.cpp)
aleph_install(aleph_build_hash)
target_link_libraries(aleph_core PRIVATE aleph_build_hash)
target_compile_definitions(aleph_core PRIVATE $<$<CONFIG:Debug>:XXH_NO_INLINE_HINTS=1>) # -Og cannot follow them.
