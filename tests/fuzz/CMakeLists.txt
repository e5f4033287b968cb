aleph_tests(fuzz aleph_catalogue ZLIB::ZLIB)
target_compile_definitions(fuzz_tests PRIVATE ALEPH_FUZZ_CASES="${CMAKE_CURRENT_SOURCE_DIR}/cases")

# Only the fuzz preset's compiler can link it.
add_executable(fuzzer EXCLUDE_FROM_ALL driver/fuzzer.cpp targets.cpp)
target_include_directories(fuzzer PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(fuzzer PRIVATE aleph_catalogue ZLIB::ZLIB)
target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
