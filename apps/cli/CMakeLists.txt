file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX /main.cpp$)
add_library(aleph_cli STATIC ${sources})
target_precompile_headers(aleph_cli REUSE_FROM aleph_headers)
target_compile_definitions(aleph_cli PRIVATE ALEPH_VERSION="${PROJECT_VERSION}")
target_link_libraries(aleph_cli PUBLIC aleph_catalogue PRIVATE CLI11::CLI11 PNG::PNG)
target_link_libraries(aleph_cli PRIVATE aleph_babel)
target_link_libraries(aleph_cli PRIVATE aleph_voxel)

# The same commands without the window, and so without the libraries of one.
add_executable(aleph-headless main.cpp)
target_link_libraries(aleph-headless PRIVATE aleph_cli)
