# The WebAssembly build: its flags, and its libraries, which are the native environment's headers compiled again.
set(ALEPH_HEADERS "" CACHE PATH "The folder with the headers of fmt, glm, hwy, nlohmann, taskflow and xxhash")

# -idirafter, since that folder also has native headers with the names of Emscripten's own.
add_compile_options(-pthread -msimd128 -fwasm-exceptions -idirafter${ALEPH_HEADERS})
# Above -O1 the link runs binaryen, and conda-forge's Emscripten comes with one that is too old for it.
add_link_options(-O1 -pthread -fwasm-exceptions -Wno-pthreads-mem-growth -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=2MB)
add_link_options(-sAUTO_NATIVE_LIBRARIES=0) # Else the first link compiles OpenGL, OpenAL and more.
add_link_options(-Wl,--compress-relocations) # Else every address and call is padded to five bytes.

foreach(library glm::glm-header-only hwy::hwy nlohmann_json::nlohmann_json Taskflow::Taskflow Threads::Threads)
  add_library(${library} INTERFACE IMPORTED)
endforeach()
target_compile_definitions(hwy::hwy INTERFACE HWY_COMPILE_ONLY_STATIC HWY_HEADER_ONLY)

add_library(fmt STATIC ${PROJECT_SOURCE_DIR}/cmake/fmt_web.cpp)
add_library(fmt::fmt ALIAS fmt)
