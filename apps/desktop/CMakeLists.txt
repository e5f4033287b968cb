find_package(glfw3 REQUIRED)
find_library(IMGUI_LIBRARY imgui REQUIRED) # Its CMake package would ask for back ends that we do not use.
find_path(ALEPH_FONTS Ubuntu-R.ttf PATH_SUFFIXES fonts ../fonts REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(aleph ${sources})
target_precompile_headers(aleph REUSE_FROM aleph_headers)
target_compile_definitions(aleph PRIVATE GLFW_INCLUDE_NONE)
target_link_libraries(aleph PRIVATE aleph_cli glfw ${IMGUI_LIBRARY})
aleph_embed(aleph desktopFile ${CMAKE_CURRENT_SOURCE_DIR}/overlay.wgsl ${ALEPH_FONTS}/Ubuntu-R.ttf
            ${ALEPH_FONTS}/UbuntuMono-R.ttf)
