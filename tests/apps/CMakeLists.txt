aleph_tests(apps aleph_cli PNG::PNG ZLIB::ZLIB libjpeg-turbo::turbojpeg)
add_dependencies(apps_tests aleph)
target_compile_definitions(apps_tests PRIVATE ALEPH_SOURCE="${PROJECT_SOURCE_DIR}")

find_path(VULKAN_INCLUDE_DIR vulkan/vulkan_core.h REQUIRED)
find_library(LAVAPIPE_LIBRARY vulkan_lvp REQUIRED)
add_library(fake_gpu MODULE fake_gpu/driver.cpp)
target_include_directories(fake_gpu SYSTEM PRIVATE ${VULKAN_INCLUDE_DIR})
target_compile_definitions(fake_gpu PRIVATE ALEPH_LAVAPIPE_LIBRARY="${LAVAPIPE_LIBRARY}")
add_dependencies(apps_tests fake_gpu)
set_source_files_properties(
  device_test.cpp PROPERTIES COMPILE_DEFINITIONS
                             "ALEPH_FAKE_GPU=\"$<TARGET_FILE:fake_gpu>\";ALEPH_LAVAPIPE_LIBRARY=\"${LAVAPIPE_LIBRARY}\"")
