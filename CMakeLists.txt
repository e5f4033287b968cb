cmake_minimum_required(VERSION 3.28)
project(aleph VERSION 0.1.0 LANGUAGES CXX)

option(ALEPH_WINDOW "Build the desktop shell, which needs GLFW and Dear ImGui" ON)
option(ALEPH_TESTS "Build the tests and benchmarks" ${PROJECT_IS_TOP_LEVEL})

include(cmake/compiler.cmake)
include(cmake/dependencies.cmake)
include(cmake/targets.cmake)

# One library a folder. scripts/check_layers.sh holds the order in which they may depend on each other.
file(GLOB libraries CONFIGURE_DEPENDS src/*/CMakeLists.txt src/worlds/*/CMakeLists.txt)
foreach(file IN LISTS libraries)
  cmake_path(GET file PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()

add_subdirectory(apps/catalogue)
add_subdirectory(apps/cli)
if(ALEPH_WINDOW)
  add_subdirectory(apps/desktop)
endif()

if(ALEPH_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(bench)
endif()
