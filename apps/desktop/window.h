#pragma once

#include "app/app.h"
#include "gpu/surface.h"

struct GLFWwindow;

namespace aleph::desktop {

/// A GLFW window that hands the app whatever input Dear ImGui does not take.
class Window {
 public:
  Window(ivec2 size, app::App& app);
  ~Window();
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;

  GLFWwindow* handle() const { return handle_; }
  gpu::NativeWindow native() const;
  ivec2 pictureSize() const;
  /// In the window's own units, which on some systems are logical pixels already.
  float logicalPixel() const;

  /// Waits while the window is hidden. Returns false once it has been closed.
  bool pollEvents();
  void lockPointer(bool locked);
  void toggleFullScreen();
  void openFile(const std::string& path);

 private:
  void onKey(int key, int action, int modifiers);
  void onButton(int button, int action);
  void onMove(vec2 position);
  void pollGamepads();

  app::App& app_;
  GLFWwindow* handle_;
  vec2 pointer_{0};
  ivec2 windowedCorner_{0};
  ivec2 windowedSize_{0};
};

}  // namespace aleph::desktop
