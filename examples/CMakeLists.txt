# A project of its own: cmake -S examples -B build/examples -DCMAKE_PREFIX_PATH=<where Aleph is installed>
cmake_minimum_required(VERSION 3.28)
project(aleph_examples LANGUAGES CXX)

if(NOT TARGET aleph::engine)
  find_package(aleph REQUIRED)
endif()

add_executable(find_text find_text.cpp)
target_link_libraries(find_text PRIVATE aleph::compute)

foreach(name one_model isles stroll treasure caves)
  add_executable(${name} ${name}.cpp)
  target_link_libraries(${name} PRIVATE aleph::engine)
endforeach()
