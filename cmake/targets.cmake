# Everything that must be generated before a source file can be parsed. The linter builds this alone.
add_custom_target(generated)

# aleph_library(NAME [DEPENDENCY...]): the sources in and under the current folder, as the library aleph_NAME.
function(aleph_library name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  add_library(aleph_${name} STATIC ${sources})
  target_include_directories(aleph_${name} PUBLIC ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(aleph_${name} PUBLIC ${ARGN})
  target_precompile_headers(aleph_${name} REUSE_FROM aleph_headers)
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
