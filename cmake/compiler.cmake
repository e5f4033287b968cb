set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# Fused multiply-adds round differently, and only some targets have them: a place must be the same everywhere.
add_compile_options(-ffp-contract=off -fno-math-errno)
add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers)
add_compile_options("$<$<CXX_COMPILER_ID:Clang>:SHELL:-Xclang -fno-pch-timestamp>") # For ccache.

# The SIMD kernels do not compile unoptimised, which is what a project that fetches Aleph gets by default.
if(NOT PROJECT_IS_TOP_LEVEL OR NOT CMAKE_BUILD_TYPE)
  add_compile_options($<$<STREQUAL:$<CONFIG>,>:-O2> $<$<CONFIG:Debug>:-Og>)
endif()

# Voxel code counts bits and rounds down all the time, and the x86-64 baseline is too old to have the instructions.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64" AND NOT EMSCRIPTEN)
  add_compile_options(-mpopcnt -msse4.2)
endif()

find_program(ALEPH_CCACHE ccache)
if(ALEPH_CCACHE)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${ALEPH_CCACHE} base_dir=${PROJECT_SOURCE_DIR} compiler_check=content
                                  depend_mode=true # Else each miss runs the preprocessor first.
                                  sloppiness=pch_defines,time_macros,include_file_mtime,include_file_ctime)
endif()
