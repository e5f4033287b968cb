#include "desktop/window.h"

#include <GLFW/glfw3.h>
#include <imgui.h>
#include <imgui_internal.h>

#include <stdexcept>

#include "cli/launch.h"
#include "core/error.h"
#include "desktop/command.h"

namespace aleph::desktop {
namespace {

// ImGui's WantCaptureMouse tells of where the pointer was a frame ago, which without a GPU can be far from here.
bool isForHud(vec2 pointer) {
  if ((ImGui::GetIO().ConfigFlags & ImGuiConfigFlags_NoMouse) != 0) return false;
  ImGuiWindow* panel = nullptr;
  ImGui::FindHoveredWindowEx({pointer.x, pointer.y}, true, &panel, nullptr);
  return panel != nullptr || ImGui::IsPopupOpen(ImGuiID{0}, ImGuiPopupFlags_AnyPopup);
}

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
                                                 {GLFW_KEY_SEMICOLON, "Semicolon"},
                                                 {GLFW_KEY_APOSTROPHE, "Quote"},
                                                 {GLFW_KEY_COMMA, "Comma"},
                                                 {GLFW_KEY_PERIOD, "Period"},
                                                 {GLFW_KEY_MINUS, "Minus"},
                                                 {GLFW_KEY_EQUAL, "Equal"},
                                                 {GLFW_KEY_LEFT_BRACKET, "BracketLeft"},
                                                 {GLFW_KEY_RIGHT_BRACKET, "BracketRight"},
                                                 {GLFW_KEY_BACKSLASH, "Backslash"},
                                                 {GLFW_KEY_LEFT_SHIFT, "ShiftLeft"},
                                                 {GLFW_KEY_RIGHT_SHIFT, "ShiftRight"}};
  if (key >= GLFW_KEY_A && key <= GLFW_KEY_Z) return fmt::format("Key{:c}", key);
  if (key >= GLFW_KEY_0 && key <= GLFW_KEY_9) return fmt::format("Digit{:c}", key);
  if (key >= GLFW_KEY_F1 && key <= GLFW_KEY_F12) return fmt::format("F{}", key - GLFW_KEY_F1 + 1);
  return kNamed.contains(key) ? kNamed.at(key) : "";
}

}  // namespace

Window::Window(ivec2 size) {
  glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
  glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
  handle_ = glfwCreateWindow(size.x, size.y, "Aleph", nullptr, nullptr);
  if (handle_ == nullptr) throw std::runtime_error("could not open a window; try `aleph render`");
}

void Window::attach(app::App& app, std::function<void()> beforeKey) {
  app_ = &app;
  beforeKey_ = std::move(beforeKey);
  learnLayout();
  glfwSetWindowUserPointer(handle_, this);
  glfwSetWindowRefreshCallback(handle_, [](GLFWwindow* from) { windowOf(from).damaged_ = true; });
  // Many layouts need Shift for a slash, and GLFW names only what a key types without it.
  glfwSetCharCallback(handle_, [](GLFWwindow* from, unsigned character) {
    if (character != '/' || ImGui::GetIO().WantTextInput) return;
    app::Input& input = windowOf(from).app_->input();
    input.keyboard().learn("Typed", "/");
    for (const bool down : {true, false}) input.key("Typed", down);
  });
  glfwSetKeyCallback(handle_, [](GLFWwindow* from, int key, int, int action, int modifiers) {
    windowOf(from).onKey(key, action, modifiers);
  });
  glfwSetMouseButtonCallback(
      handle_, [](GLFWwindow* from, int button, int action, int) { windowOf(from).onButton(button, action); });
  glfwSetCursorPosCallback(handle_, [](GLFWwindow* from, double x, double y) { windowOf(from).onMove({x, y}); });
  glfwSetScrollCallback(handle_, [](GLFWwindow* from, double, double notches) {
    if (!isForHud(windowOf(from).pointer_)) windowOf(from).app_->input().wheel(static_cast<float>(notches));
  });
  glfwSetDropCallback(handle_, [](GLFWwindow* from, int, const char** paths) { windowOf(from).openFile(paths[0]); });
  glfwSetWindowFocusCallback(handle_, [](GLFWwindow* from, int focused) {
    if (focused == GLFW_TRUE) return;
    windowOf(from).app_->input().releaseAll();
    windowOf(from).lockPointer(false);
  });
}

Window::~Window() { glfwDestroyWindow(handle_); }

ivec2 Window::pictureSize() const {
  ivec2 size;
  glfwGetFramebufferSize(handle_, &size.x, &size.y);
  return size;
}

ivec2 Window::logicalSize() const {
  ivec2 size;
  glfwGetWindowSize(handle_, &size.x, &size.y);
  return ivec2(glm::round(vec2(size) / logicalPixel()));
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
    return glfwGetWindowAttrib(handle_, GLFW_ICONIFIED) == GLFW_TRUE ||
           glfwGetWindowAttrib(handle_, GLFW_VISIBLE) == GLFW_FALSE || pictureSize().x == 0 || pictureSize().y == 0;
  };
  while (glfwWindowShouldClose(handle_) == GLFW_FALSE) {
    if (!hidden()) {
      app_->input().setSize(logicalSize());
      pollGamepads();
      return true;
    }
    glfwWaitEvents();
  }
  return false;
}

void Window::learnLayout() {
  for (int key = GLFW_KEY_APOSTROPHE; key <= GLFW_KEY_RIGHT_BRACKET; ++key) {
    const std::string code = codeOf(key);
    const char* character = code.empty() ? nullptr : glfwGetKeyName(key, 0);
    if (character != nullptr) app_->input().keyboard().learn(code, character);
  }
}

void Window::onKey(int key, int action, int modifiers) {
  beforeKey_();
  if (action == GLFW_RELEASE) app_->input().key(codeOf(key), false);
  if (action != GLFW_PRESS) return;
  learnLayout();  // The user may have changed it.
  if ((modifiers & (GLFW_MOD_CONTROL | GLFW_MOD_SUPER)) != 0)
    return onShortcut(app_->input().keyboard().letterOf(codeOf(key)), (modifiers & GLFW_MOD_SHIFT) != 0);
  if ((modifiers & GLFW_MOD_ALT) != 0 && key == GLFW_KEY_LEFT) return app_->command(act("goBack"));
  if (!ImGui::GetIO().WantTextInput || key == GLFW_KEY_ESCAPE) app_->input().key(codeOf(key), true);
}

void Window::onShortcut(std::string_view character, bool withShift) {
  if ((character == "z" || character == "y") && !ImGui::GetIO().WantTextInput) {
    for (const bool down : {true, false}) app_->input().key(character == "z" && !withShift ? "Undo" : "Redo", down);
  }
  if (character == "q") glfwSetWindowShouldClose(handle_, GLFW_TRUE);
  const char* pasted = character == "v" && !ImGui::GetIO().WantTextInput ? glfwGetClipboardString(nullptr) : nullptr;
  if (pasted != nullptr) app_->command(act("link").set("link", pasted));
}

void Window::onButton(int button, int action) {
  using enum app::PointerEvent::Phase;
  constexpr int kBackButton = GLFW_MOUSE_BUTTON_4;
  if (action == GLFW_PRESS && button == kBackButton) return app_->command(act("goBack"));
  if (action == GLFW_PRESS && isForHud(pointer_)) return;
  app_->input().pointer({.phase = action == GLFW_PRESS ? Down : Up,
                         .position = pointer_ / logicalPixel(),
                         .secondary = button != GLFW_MOUSE_BUTTON_LEFT});
}

void Window::onMove(vec2 position) {
  const vec2 movement = position - std::exchange(pointer_, position);
  const bool isRaw = glfwGetInputMode(handle_, GLFW_RAW_MOUSE_MOTION) == GLFW_TRUE;
  const float pixel = logicalPixel();
  app_->input().pointer({.position = position / pixel, .movement = pointerMovement(movement, pixel, isRaw)});
}

void Window::openFile(const std::string& path) {
  try {
    app_->openFile(cli::readOpenedFile(path));
  } catch (const InputError& error) {
    app_->notice(error.what());
  }
}

void Window::pollGamepads() {
  GLFWgamepadstate pad{};
  for (int id = GLFW_JOYSTICK_1; id <= GLFW_JOYSTICK_LAST && glfwGetGamepadState(id, &pad) == GLFW_FALSE;) ++id;
  uint32_t others = 0;
  for (int bit = 0; const int button :
                    {GLFW_GAMEPAD_BUTTON_Y, GLFW_GAMEPAD_BUTTON_RIGHT_BUMPER, GLFW_GAMEPAD_BUTTON_RIGHT_THUMB,
                     GLFW_GAMEPAD_BUTTON_BACK, GLFW_GAMEPAD_BUTTON_START, GLFW_GAMEPAD_BUTTON_DPAD_UP,
                     GLFW_GAMEPAD_BUTTON_DPAD_DOWN, GLFW_GAMEPAD_BUTTON_DPAD_LEFT, GLFW_GAMEPAD_BUTTON_DPAD_RIGHT})
    others |= uint32_t{pad.buttons[button]} << bit++;
  app_->input().gamepad({
      .leftStick = {pad.axes[GLFW_GAMEPAD_AXIS_LEFT_X], pad.axes[GLFW_GAMEPAD_AXIS_LEFT_Y]},
      .rightStick = {pad.axes[GLFW_GAMEPAD_AXIS_RIGHT_X], pad.axes[GLFW_GAMEPAD_AXIS_RIGHT_Y]},
      .lift = (pad.axes[GLFW_GAMEPAD_AXIS_RIGHT_TRIGGER] - pad.axes[GLFW_GAMEPAD_AXIS_LEFT_TRIGGER]) / 2,
      .jump = pad.buttons[GLFW_GAMEPAD_BUTTON_A] == GLFW_PRESS,
      .run = pad.buttons[GLFW_GAMEPAD_BUTTON_LEFT_BUMPER] == GLFW_PRESS,
      .select = pad.buttons[GLFW_GAMEPAD_BUTTON_X] == GLFW_PRESS,
      .close = pad.buttons[GLFW_GAMEPAD_BUTTON_B] == GLFW_PRESS,
      .others = others,
  });
}

void Window::lockPointer(bool locked) {
  glfwSetInputMode(handle_, GLFW_CURSOR, locked ? GLFW_CURSOR_DISABLED : GLFW_CURSOR_NORMAL);
  if (glfwRawMouseMotionSupported() == GLFW_TRUE) glfwSetInputMode(handle_, GLFW_RAW_MOUSE_MOTION, locked ? 1 : 0);
  ImGuiConfigFlags& flags = ImGui::GetIO().ConfigFlags;
  flags = locked ? flags | ImGuiConfigFlags_NoMouse : flags & ~ImGuiConfigFlags_NoMouse;
  app_->input().setPointerLocked(locked);
}

void Window::toggleFullScreen() {
  auto& [corner, size] = windowed_;
  if (glfwGetWindowMonitor(handle_) != nullptr) {
    return glfwSetWindowMonitor(handle_, nullptr, corner.x, corner.y, size.x, size.y, 0);
  }
  int count = 0;
  GLFWmonitor** monitors = glfwGetMonitors(&count);
  if (count == 0) return;
  std::vector<ScreenArea> areas(count);
  for (int index = 0; index < count; ++index) {
    glfwGetMonitorPos(monitors[index], &areas[index].corner.x, &areas[index].corner.y);
    if (const GLFWvidmode* mode = glfwGetVideoMode(monitors[index])) areas[index].size = {mode->width, mode->height};
  }
  glfwGetWindowPos(handle_, &corner.x, &corner.y);
  glfwGetWindowSize(handle_, &size.x, &size.y);
  const size_t own = monitorShowing(windowed_, areas);
  glfwSetWindowMonitor(handle_, monitors[own], 0, 0, areas[own].size.x, areas[own].size.y, GLFW_DONT_CARE);
}

}  // namespace aleph::desktop
