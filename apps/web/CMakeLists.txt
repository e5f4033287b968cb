# engine.js and engine.wasm, which Vite takes into the site. src/engine.ts declares what they export.
file(GLOB sources CONFIGURE_DEPENDS binding/*.cpp)
set(ALEPH_WEB_WORLD "" CACHE FILEPATH "A source file whose main calls aleph::run, in place of Aleph's worlds")
add_executable(engine ${sources} ${ALEPH_WEB_WORLD})
aleph_reuse_headers(engine aleph_headers)
target_link_libraries(engine PRIVATE aleph_catalogue embind)
target_link_options(
  engine PRIVATE
  $<$<NOT:$<BOOL:${ALEPH_WEB_WORLD}>>:--no-entry>
  -sUSE_WEBGPU -sEXPORT_ES6 -sENVIRONMENT=web,worker -sFILESYSTEM=0 -sEXPORT_EXCEPTION_HANDLING_HELPERS
  --extern-pre-js=${CMAKE_CURRENT_SOURCE_DIR}/node_modules/pako/dist/pako_inflate.min.js # For core/gzip.cpp.
  # src/memory.ts makes the memory, within these bounds.
  -sINITIAL_MEMORY=32MB -sMAXIMUM_MEMORY=2GB
  # There is no pool: a thread starts when it is made. So a page that may not have threads runs the same module.
  -sPTHREAD_POOL_SIZE_STRICT=0)
