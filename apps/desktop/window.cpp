#include "desktop/window.h"

#include <GLFW/glfw3.h>
#include <imgui.h>

#include <stdexcept>

#include "cli/launch.h"
#include "core/error.h"

namespace aleph::desktop {
namespace {

Window& windowOf(GLFWwindow* handle) { return *static_cast<Window*>(glfwGetWindowUserPointer(handle)); }

/// GLFW's keys, like the web's codes, name a place on the keyboard whatever the layout.
std::string codeOf(int key) {
  static const std::map<int, const char*> kNamed{{GLFW_KEY_SPACE, "Space"},
                                                 {GLFW_KEY_ESCAPE, "Escape"},
                                                 {GLFW_KEY_ENTER, "Enter"},
                                                 {GLFW_KEY_UP, "ArrowUp"},
                                                 {GLFW_KEY_DOWN, "ArrowDown"},
                                                 {GLFW_KEY_LEFT, "ArrowLeft"},
                                                 {GLFW_KEY_RIGHT, "ArrowRight"},
                                                 {GLFW_KEY_PAGE_UP, "PageUp"},
                                                 {GLFW_KEY_PAGE_DOWN, "PageDown"},
                                                 {GLFW_KEY_HOME, "Home"},
                                                 {GLFW_KEY_END, "End"},
                                                 {GLFW_KEY_SLASH, "Slash"},
                                                 {GLFW_KEY_LEFT_SHIFT, "ShiftLeft"},
                                                 {GLFW_KEY_RIGHT_SHIFT, "ShiftRight"}};
  if (key >= GLFW_KEY_A && key <= GLFW_KEY_Z) return fmt::format("Key{:c}", key);
  if (key >= GLFW_KEY_0 && key <= GLFW_KEY_9) return fmt::format("Digit{:c}", key);
  if (key >= GLFW_KEY_F1 && key <= GLFW_KEY_F12) return fmt::format("F{}", key - GLFW_KEY_F1 + 1);
  return kNamed.contains(key) ? kNamed.at(key) : "";
}

}  // namespace

Window::Window(ivec2 size, app::App& app) : app_(app) {
  glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
  glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
  handle_ = glfwCreateWindow(size.x, size.y, "Aleph", nullptr, nullptr);
  if (handle_ == nullptr) throw std::runtime_error("could not open a window; try `aleph render`");
  glfwSetWindowUserPointer(handle_, this);
  glfwSetKeyCallback(handle_, [](GLFWwindow* from, int key, int, int action, int modifiers) {
    windowOf(from).onKey(key, action, modifiers);
  });
  glfwSetMouseButtonCallback(
      handle_, [](GLFWwindow* from, int button, int action, int) { windowOf(from).onButton(button, action); });
  glfwSetCursorPosCallback(handle_, [](GLFWwindow* from, double x, double y) { windowOf(from).onMove({x, y}); });
  glfwSetScrollCallback(handle_, [](GLFWwindow* from, double, double notches) {
    if (!ImGui::GetIO().WantCaptureMouse) windowOf(from).app_.input().wheel(static_cast<float>(notches));
  });
  glfwSetDropCallback(handle_, [](GLFWwindow* from, int, const char** paths) { windowOf(from).openFile(paths[0]); });
  glfwSetWindowFocusCallback(handle_, [](GLFWwindow* from, int focused) {
    if (focused == GLFW_TRUE) return;
    windowOf(from).app_.input().releaseAll();
    windowOf(from).lockPointer(false);
  });
}

Window::~Window() { glfwDestroyWindow(handle_); }

ivec2 Window::pictureSize() const {
  ivec2 size;
  glfwGetFramebufferSize(handle_, &size.x, &size.y);
  return size;
}

float Window::logicalPixel() const {
  float scale = 1;
  ivec2 size;
  glfwGetWindowContentScale(handle_, &scale, nullptr);
  glfwGetWindowSize(handle_, &size.x, &size.y);
  return scale * static_cast<float>(size.x) / static_cast<float>(pictureSize().x);
}

bool Window::pollEvents() {
  glfwPollEvents();
  const auto hidden = [&] {
    return glfwGetWindowAttrib(handle_, GLFW_ICONIFIED) == GLFW_TRUE || pictureSize().x == 0 || pictureSize().y == 0;
  };
  while (glfwWindowShouldClose(handle_) == GLFW_FALSE) {
    if (!hidden()) {
      ivec2 size;
      glfwGetWindowSize(handle_, &size.x, &size.y);
      app_.input().setSize(vec2(size) / logicalPixel());
      pollGamepads();
      return true;
    }
    glfwWaitEvents();
  }
  return false;
}

void Window::onKey(int key, int action, int modifiers) {
  if (action == GLFW_RELEASE) app_.input().key(codeOf(key), false);
  if (action != GLFW_PRESS || (ImGui::GetIO().WantTextInput && key != GLFW_KEY_ESCAPE)) return;
  if ((modifiers & (GLFW_MOD_CONTROL | GLFW_MOD_SUPER)) == 0) {
    app_.input().key(codeOf(key), true);
  } else if (key == GLFW_KEY_Q) {
    glfwSetWindowShouldClose(handle_, GLFW_TRUE);
  } else if (const char* pasted = key == GLFW_KEY_V ? glfwGetClipboardString(nullptr) : nullptr) {
    app_.command(Json().set("action", "link").set("link", pasted));
  }
}

void Window::onButton(int button, int action) {
  using enum app::PointerEvent::Phase;
  if (action == GLFW_PRESS && ImGui::GetIO().WantCaptureMouse) return;
  app_.input().pointer(
      {.phase = action == GLFW_PRESS ? Down : Up, .position = pointer_, .secondary = button != GLFW_MOUSE_BUTTON_LEFT});
}

void Window::onMove(vec2 position) {
  const vec2 before = std::exchange(pointer_, position / logicalPixel());
  app_.input().pointer({.position = pointer_, .movement = pointer_ - before});
}

void Window::openFile(const std::string& path) {
  try {
    app_.openFile(cli::readOpenedFile(path));
  } catch (const InputError& error) {
    app_.notice(error.what());
  }
}

void Window::pollGamepads() {
  GLFWgamepadstate pad{};
  for (int id = GLFW_JOYSTICK_1; id <= GLFW_JOYSTICK_LAST && glfwGetGamepadState(id, &pad) == GLFW_FALSE;) ++id;
  app_.input().gamepad({
      .leftStick = {pad.axes[GLFW_GAMEPAD_AXIS_LEFT_X], pad.axes[GLFW_GAMEPAD_AXIS_LEFT_Y]},
      .rightStick = {pad.axes[GLFW_GAMEPAD_AXIS_RIGHT_X], pad.axes[GLFW_GAMEPAD_AXIS_RIGHT_Y]},
      .lift = (pad.axes[GLFW_GAMEPAD_AXIS_RIGHT_TRIGGER] - pad.axes[GLFW_GAMEPAD_AXIS_LEFT_TRIGGER]) / 2,
      .jump = pad.buttons[GLFW_GAMEPAD_BUTTON_A] == GLFW_PRESS,
      .run = pad.buttons[GLFW_GAMEPAD_BUTTON_LEFT_BUMPER] == GLFW_PRESS,
      .select = pad.buttons[GLFW_GAMEPAD_BUTTON_X] == GLFW_PRESS,
  });
}

void Window::lockPointer(bool locked) {
  glfwSetInputMode(handle_, GLFW_CURSOR, locked ? GLFW_CURSOR_DISABLED : GLFW_CURSOR_NORMAL);
  if (glfwRawMouseMotionSupported() == GLFW_TRUE) glfwSetInputMode(handle_, GLFW_RAW_MOUSE_MOTION, locked ? 1 : 0);
  ImGuiConfigFlags& flags = ImGui::GetIO().ConfigFlags;
  flags = locked ? flags | ImGuiConfigFlags_NoMouse : flags & ~ImGuiConfigFlags_NoMouse;
  app_.input().setPointerLocked(locked);
}

void Window::toggleFullScreen() {
  if (glfwGetWindowMonitor(handle_) != nullptr) {
    glfwSetWindowMonitor(handle_, nullptr, windowedCorner_.x, windowedCorner_.y, windowedSize_.x, windowedSize_.y, 0);
    return;
  }
  GLFWmonitor* monitor = glfwGetPrimaryMonitor();
  if (monitor == nullptr) return;
  glfwGetWindowPos(handle_, &windowedCorner_.x, &windowedCorner_.y);
  glfwGetWindowSize(handle_, &windowedSize_.x, &windowedSize_.y);
  const GLFWvidmode* mode = glfwGetVideoMode(monitor);
  glfwSetWindowMonitor(handle_, monitor, 0, 0, mode->width, mode->height, mode->refreshRate);
}

}  // namespace aleph::desktop
