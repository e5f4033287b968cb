# Everything that must be generated before a source file can be parsed. The linter builds this alone.
add_custom_target(generated)

# aleph_library(NAME [DEPENDENCY...]): the sources in and under the current folder but main.cpp, as aleph_NAME.
function(aleph_library name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  list(FILTER sources EXCLUDE REGEX /main.cpp$)
  add_library(aleph_${name} STATIC ${sources})
  target_include_directories(aleph_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                                  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src>)
  target_link_libraries(aleph_${name} PUBLIC ${ARGN})
  aleph_reuse_headers(aleph_${name} aleph_headers)
  aleph_install(aleph_${name})
endfunction()

function(aleph_install library)
  if(NOT EMSCRIPTEN)
    install(TARGETS ${library} EXPORT aleph)
  endif()
endfunction()

# aleph_program(NAME LIBRARY): the current folder's main.cpp.
function(aleph_program name library)
  add_executable(${name} main.cpp)
  target_link_libraries(${name} PRIVATE ${library})
  set_target_properties(${name} PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
  install(TARGETS ${name} COMPONENT programs)
endfunction()

# aleph_hot(LIBRARY): for generators and tracers. -O3 makes them a tenth faster, but Clang would refuse the precompiled
# header. Under ASan, unoptimised SIMD code takes minutes for one view.
function(aleph_hot library)
  target_compile_options(${library} PRIVATE $<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU>>:-O3>)
  if(CMAKE_CXX_FLAGS_DEBUG MATCHES sanitize=address)
    target_compile_options(${library} PRIVATE -O1 -fno-sanitize-address-use-after-scope)
  endif()
endfunction()

# aleph_cold(TARGET): for code that takes little of the time, to keep the page's download small. This inlines as little as -Oz, for
# which Clang would refuse the precompiled header.
function(aleph_cold target)
  if(EMSCRIPTEN)
    target_compile_options(${target} PRIVATE "SHELL:-mllvm -inline-threshold=5" "SHELL:-mllvm -inlinehint-threshold=5"
                                             -fno-unroll-loops)
  endif()
endfunction()

# aleph_embed(TARGET FUNCTION FILE...): defines `std::string_view aleph::FUNCTION(std::string_view fileName)`, which
# gives a file's bytes, or nothing for an unknown name. The target declares it.
function(aleph_embed target function)
  set(script ${PROJECT_SOURCE_DIR}/cmake/embed.cmake)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp)
  add_custom_command(
    OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -DFUNCTION=${function} -DOUTPUT=${output} "-DFILES=${ARGN}" -P ${script}
    DEPENDS ${script} ${ARGN}
    VERBATIM)
  target_sources(${target} PRIVATE ${output})
endfunction()
