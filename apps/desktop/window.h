#pragma once

#include "app/app.h"
#include "desktop/screen_geometry.h"

struct GLFWwindow;

namespace aleph::desktop {

/// A GLFW window that hands the app whatever input Dear ImGui does not take.
class Window {
 public:
  explicit Window(ivec2 size);
  ~Window();
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;

  /// Starts to forward input. `beforeKey` runs ahead of each key event, so that a panel which the last key opened can
  /// take the focus first.
  void attach(app::App& app, std::function<void()> beforeKey);

  GLFWwindow* handle() const { return handle_; }
  gpu::NativeWindow native() const;
  ivec2 pictureSize() const;
  /// As the constructor takes it.
  ivec2 logicalSize() const;
  /// In the window's own units, which on some systems are logical pixels already.
  float logicalPixel() const;

  /// Waits while the window is hidden. Returns false once it has been closed.
  bool pollEvents();
  /// Whether the system has asked for the window to be painted again, since the last call.
  bool takeDamage() { return std::exchange(damaged_, false); }
  void lockPointer(bool locked);
  void toggleFullScreen();
  void openFile(const std::string& path);

 private:
  void onKey(int key, int action, int modifiers);
  void onShortcut(std::string_view character, bool withShift);
  void learnLayout();
  void onButton(int button, int action);
  void onMove(vec2 position);
  void pollGamepads();

  app::App* app_ = nullptr;
  std::function<void()> beforeKey_;
  GLFWwindow* handle_;
  vec2 pointer_{0};  ///< In the window's own units.
  bool damaged_ = false;
  ScreenArea windowed_;
};

}  // namespace aleph::desktop
