# The two targets that others link, and the package that find_package(aleph) reads.
include(CMakePackageConfigHelpers)

# aleph_public(NAME LIBRARY...): the target aleph::NAME. It shows include/aleph, and nothing of the libraries behind it.
function(aleph_public name)
  add_library(aleph_public_${name} INTERFACE)
  add_library(aleph::${name} ALIAS aleph_public_${name})
  set_target_properties(aleph_public_${name} PROPERTIES EXPORT_NAME ${name})
  target_include_directories(aleph_public_${name} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                                            $<INSTALL_INTERFACE:include>)
  target_compile_features(aleph_public_${name} INTERFACE cxx_std_20)
  list(TRANSFORM ARGN REPLACE ".+" "$<LINK_ONLY:\\0>")
  target_link_libraries(aleph_public_${name} INTERFACE ${ARGN})
  install(TARGETS aleph_public_${name} EXPORT aleph)
endfunction()

aleph_public(compute aleph_babel aleph_exports)
if(TARGET aleph_desktop)
  aleph_public(engine aleph_desktop)
endif()

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/aleph)
configure_package_config_file(cmake/aleph-config.cmake.in aleph-config.cmake INSTALL_DESTINATION ${package_folder})
write_basic_package_version_file(aleph-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/aleph-config.cmake ${PROJECT_BINARY_DIR}/aleph-config-version.cmake
        DESTINATION ${package_folder})
install(EXPORT aleph NAMESPACE aleph:: FILE aleph-targets.cmake DESTINATION ${package_folder})
install(DIRECTORY include/aleph DESTINATION include)
install(FILES LICENSE src/babel/words.LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} COMPONENT programs)
