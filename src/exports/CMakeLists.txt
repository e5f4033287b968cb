if(NOT EMSCRIPTEN) # A browser has no files to write.
  aleph_library(exports aleph_api aleph_map aleph_scene)
  target_link_libraries(aleph_exports PRIVATE PNG::PNG)
endif()
