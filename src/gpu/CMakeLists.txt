aleph_library(gpu aleph_core)
aleph_cold(aleph_gpu)

if(NOT EMSCRIPTEN)
  find_path(WEBGPU_INCLUDE_DIR wgpu.h REQUIRED)
  find_library(WGPU_LIBRARY wgpu_native REQUIRED)
  target_include_directories(aleph_gpu SYSTEM PUBLIC $<BUILD_INTERFACE:${WEBGPU_INCLUDE_DIR}>)
  target_link_libraries(aleph_gpu PUBLIC ${WGPU_LIBRARY} ${CMAKE_DL_LIBS})

  file(GLOB lavapipe ${WEBGPU_INCLUDE_DIR}/../share/vulkan/icd.d/lvp_icd.*.json)
  set_source_files_properties(platform_native.cpp PROPERTIES COMPILE_DEFINITIONS ALEPH_LAVAPIPE="${lavapipe}")
endif()
