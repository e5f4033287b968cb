aleph_tests(app aleph_catalogue)
target_compile_definitions(app_tests PRIVATE ALEPH_DOCS="${PROJECT_SOURCE_DIR}/docs")
