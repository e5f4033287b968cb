aleph_library(voxel aleph_core aleph_geometry)

# Every step down a tree counts bits, and the x86-64 baseline is too old to have the instruction.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64" AND NOT EMSCRIPTEN)
  target_compile_options(aleph_voxel PRIVATE -mpopcnt)
endif()
