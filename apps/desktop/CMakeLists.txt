find_package(glfw3 REQUIRED)
find_library(IMGUI_LIBRARY imgui REQUIRED) # Its CMake package would ask for back ends that we do not use.
find_library(OPENAL_LIBRARY openal REQUIRED) # It is under the LGPL, and so is linked dynamically.
find_library(X11_LIBRARY X11 REQUIRED)
find_library(XEXT_LIBRARY Xext REQUIRED)
find_path(ALEPH_FONTS Ubuntu-R.ttf PATH_SUFFIXES fonts ../fonts REQUIRED)

aleph_library(desktop aleph_cli)
target_compile_definitions(aleph_desktop PRIVATE GLFW_INCLUDE_NONE)
target_link_libraries(aleph_desktop PRIVATE glfw ${IMGUI_LIBRARY} ${OPENAL_LIBRARY} ${X11_LIBRARY} ${XEXT_LIBRARY}
                                            ${CMAKE_DL_LIBS} libjpeg-turbo::turbojpeg)
set(pictures library.jpg terrain.jpg valley.jpg)
list(TRANSFORM pictures PREPEND ${PROJECT_SOURCE_DIR}/docs/images/)
aleph_embed(aleph_desktop desktopFile ${CMAKE_CURRENT_SOURCE_DIR}/overlay.wgsl ${ALEPH_FONTS}/Ubuntu-R.ttf
            ${ALEPH_FONTS}/UbuntuMono-R.ttf ${pictures})

aleph_program(aleph aleph_desktop)
