#include "desktop/shell.h"

#include <GLFW/glfw3.h>
#include <imgui_impl_glfw.h>
#include <imgui_internal.h>

#include "cli/host.h"
#include "cli/saving.h"
#include "core/error.h"
#include "core/files.h"
#include "desktop/hud.h"
#include "desktop/overlay.h"
#include "desktop/theme.h"
#include "desktop/window.h"

namespace aleph::desktop {
namespace {

class Shell {
 public:
  explicit Shell(const cli::Launch& launch)
      : siteUrl_(launch.place.options.text("site-url")),
        host_(launch.place),
        window_(launch.size, host_.app()),
        hud_([this](const Json& command) { host_.app().command(command); },
             [this](const std::string& path) { window_.openFile(path); }) {
    ImGui::CreateContext();
    ImGui_ImplGlfw_InitForOther(window_.handle(), true);
    applyTheme(window_.logicalPixel());
    attachDevice();
  }

  ~Shell() {
    overlay_.reset();
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
  }
  Shell(const Shell&) = delete;
  Shell& operator=(const Shell&) = delete;

  void run() {
    Stopwatch sinceLastFrame;
    while (window_.pollEvents()) {
      if (host_.device().ledger().lost) recoverDevice();
      host_.app().update(std::exchange(sinceLastFrame, {}).milliseconds() / 1000, window_.pictureSize());
      drawFrame();
      host_.checkDevice();
      for (const app::Effect& effect : host_.app().takeEffects()) {
        try {
          carryOut(effect);
        } catch (const InputError& error) {
          hud_.notice(error.what());
        }
      }
    }
  }

 private:
  void attachDevice() {
    surface_.emplace(host_.device(), window_.native());
    overlay_.emplace(host_.device());
  }

  void recoverDevice() {
    overlay_.reset();
    surface_.reset();
    host_.replaceDevice();
    attachDevice();
  }

  void layOutHud() {
    ImGui_ImplGlfw_NewFrame();
    ImGui::NewFrame();
    hud_.show(host_.app().state());
    ImGui::Render();
  }

  void drawFrame() {
    // A software adapter would otherwise queue frames, and answer each key that much later.
    if (host_.device().adapter().software) host_.device().finish();
    host_.device().poll();
    if (host_.app().rests()) return glfwWaitEventsTimeout(0.01);
    const std::optional<gpu::Texture> picture = surface_->acquire(window_.pictureSize());
    if (!picture) return;
    const bool drew = host_.app().draw(*picture);
    // ImGui takes about one keystroke for each layout, so typing would fall behind slow frames.
    while (!ImGui::GetCurrentContext()->InputEventsQueue.empty()) layOutHud();
    layOutHud();
    overlay_->draw(*ImGui::GetDrawData(), *picture, !drew);
    surface_->present();
    if (!drew) glfwWaitEventsTimeout(0.03);  // Leaves the cores to the load.
  }

  void carryOut(const app::Effect& effect) {
    using enum app::Effect::Kind;
    switch (effect.kind) {
      case Notice:
        return hud_.notice(effect.text);
      case Log:
        return fmt::print(stderr, "aleph: {}\n", effect.text);
      case CopyText:
        glfwSetClipboardString(nullptr, effect.text.c_str());
        return hud_.notice("Copied");
      case ShareLink:
        glfwSetClipboardString(nullptr, urlOf(effect.text).c_str());
        return hud_.notice("Link copied");
      case SaveFile:
      case SavePicture:
        return save(effect);
      case LockPointer:
      case FreePointer:
        return window_.lockPointer(effect.kind == LockPointer);
      case ToggleFullScreen:
        return window_.toggleFullScreen();
    }
  }

  std::string urlOf(const std::string& query) const {
    return siteUrl_.empty() ? query : siteUrl_.substr(0, siteUrl_.find('#')) + "#" + query;
  }

  void save(const app::Effect& effect) {
    const std::string path = cli::unusedPath(effect.fileName);
    if (effect.kind == app::Effect::Kind::SavePicture) {
      cli::savePng(path, effect.picture);
    } else {
      writeFile(path, effect.text);
    }
    hud_.notice("Saved " + path);
  }

  std::string siteUrl_;
  cli::Host host_;
  Window window_;
  Hud hud_;
  std::optional<gpu::Surface> surface_;
  std::optional<Overlay> overlay_;
};

}  // namespace

bool runShell(const cli::Launch& launch) {
  glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_X11);  // Wayland desktops serve it through XWayland.
  if (glfwInit() == GLFW_FALSE) return false;
  std::atexit(glfwTerminate);
  Shell(launch).run();
  return true;
}

}  // namespace aleph::desktop
