file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(aleph ${sources})
target_include_directories(aleph PRIVATE ${PROJECT_SOURCE_DIR}/apps)
target_compile_definitions(aleph PRIVATE ALEPH_VERSION="${PROJECT_VERSION}")
target_link_libraries(aleph PRIVATE CLI11::CLI11)

target_link_libraries(aleph PRIVATE aleph_core)
target_link_libraries(aleph PRIVATE aleph_babel)
