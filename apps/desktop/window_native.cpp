// Apart from window.cpp, because X11's headers define macros such as None.
#include "desktop/window.h"

#define GLFW_EXPOSE_NATIVE_X11
#include <GLFW/glfw3.h>
#include <GLFW/glfw3native.h>

namespace aleph::desktop {

gpu::NativeWindow Window::native() const {
  return {.display = glfwGetX11Display(), .x11Window = glfwGetX11Window(handle_)};
}

}  // namespace aleph::desktop
