aleph_library(core fmt::fmt glm::glm-header-only hwy::hwy Threads::Threads)
target_link_libraries(aleph_core PRIVATE nlohmann_json::nlohmann_json Taskflow::Taskflow)
target_include_directories(aleph_core SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
