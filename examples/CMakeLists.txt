# A project of its own: cmake -S examples -B build/examples -DCMAKE_PREFIX_PATH=<where Aleph is installed>
cmake_minimum_required(VERSION 3.28)
project(aleph_examples LANGUAGES CXX)

if(NOT TARGET aleph::engine)
  find_package(aleph REQUIRED)
endif()

add_executable(find_text find_text.cpp)
target_link_libraries(find_text PRIVATE aleph::compute)

add_executable(one_model one_model.cpp)
target_link_libraries(one_model PRIVATE aleph::engine)

add_executable(isles isles.cpp)
target_link_libraries(isles PRIVATE aleph::engine)
