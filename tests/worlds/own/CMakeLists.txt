aleph_tests(own aleph_catalogue)
target_compile_definitions(own_tests PRIVATE ALEPH_SOURCE="${PROJECT_SOURCE_DIR}" ALEPH_TREASURE="$<TARGET_FILE:treasure>")
add_dependencies(own_tests treasure)
