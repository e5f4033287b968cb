#include "desktop/shell.h"

#include <GLFW/glfw3.h>
#include <imgui_impl_glfw.h>
#include <imgui_internal.h>

#include <thread>

#include "cli/host.h"
#include "cli/saving.h"
#include "core/error.h"
#include "core/files.h"
#include "desktop/cpu_overlay.h"
#include "desktop/hud.h"
#include "desktop/overlay.h"
#include "desktop/restart.h"
#include "desktop/shared_screen.h"
#include "desktop/speaker.h"
#include "desktop/theme.h"
#include "desktop/window.h"
#include "gpu/surface.h"

namespace aleph::desktop {
namespace {

constexpr double kHudSettlingMilliseconds = 1000;  // A tooltip takes most of this to show.
constexpr double kShortestFrameMilliseconds = 1000.0 / 60;
constexpr double kGamepadPollSeconds = 0.05;

class Shell {
 public:
  Shell(const cli::Launch& launch, std::optional<app::Setback> setback)
      : siteUrl_(launch.place.options.text("site-url")),
        window_(launch.size),
        native_(window_.native()),
        host_(launch.place, offeredWorlds(), &native_, setback.value_or(app::Setback{})),
        surface_(host_.device(), native_),
        screen_(native_),
        hud_([this](const Json& command) { host_.app().command(command); },
             [this](const std::string& path) { window_.openFile(path); }) {
    window_.attach(host_.app(), [this] { prepareForKey(); });
    ImGui::CreateContext();
    ImGui_ImplGlfw_InitForOther(window_.handle(), true);
    applyTheme(window_.logicalPixel());
    overlay_.emplace(host_.device());
    const bool namesPlace = launch.place.file || !launch.place.link().empty();
    if (!namesPlace && offeredWorlds().size() > 1) hud_.welcome();
    if (setback) hud_.notice("The GPU was lost, so Aleph has started again with lighter settings.");
  }

  ~Shell() {
    overlay_.reset();
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
  }
  Shell(const Shell&) = delete;
  Shell& operator=(const Shell&) = delete;

  void run() {
    const gpu::FatalLossHandler onFatalLoss([this] { recover(); });
    Stopwatch sinceLastFrame;
    while (window_.pollEvents()) {
      catchUpWithInput();
      layOutHud();  // Ahead of the update, since its commands may open another world.
      host_.app().update(std::exchange(sinceLastFrame, {}).milliseconds() / 1000, window_.pictureSize());
      drawFrame();
      if (host_.device().ledger().lost) recover();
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
  [[noreturn]] void recover() {
    host_.finishSaving();
    if (const std::optional<app::Setback> setback = host_.app().setbackOfLoss()) {
      fmt::print(stderr, "aleph: the GPU was lost; starting again at the same place, with lighter settings\n");
      restart(host_.app().place(), window_.logicalSize(), *setback);
    }
    host_.giveUp();
  }

  void layOutHud() {
    const Json state = host_.app().state();
    if (std::string text = state.dump(); std::exchange(shownState_, text) != text) sinceHudChanged_ = {};
    ImGui_ImplGlfw_NewFrame();
    ImGui::NewFrame();
    hud_.show(state);
    ImGui::Render();
  }

  // ImGui takes about one keystroke for each layout, so typing would fall behind slow frames.
  void catchUpWithInput() {
    for (; !ImGui::GetCurrentContext()->InputEventsQueue.empty(); sinceHudChanged_ = {}) layOutHud();
    host_.app().answerInput();
    if (host_.app().steps() > 0) hud_.dismissWelcome();
  }

  /// A field that the last key or click asked for gets this one, however slow the frames are.
  void prepareForKey() {
    constexpr int kLayoutsToTakeFocus = 4;
    catchUpWithInput();
    for (int layout = 0; layout < kLayoutsToTakeFocus; ++layout) layOutHud();
  }

  void drawFrame() {
    // A software adapter would otherwise queue frames, and answer each key that much later.
    if (host_.device().adapter().software) host_.device().finish();
    host_.device().poll();
    if (host_.app().rests()) return glfwWaitEventsTimeout(0.01);
    if (window_.takeDamage() || hud_.hasNotices()) sinceHudChanged_ = {};
    if (host_.app().isStill() && sinceHudChanged_.milliseconds() > kHudSettlingMilliseconds) {
      return glfwWaitEventsTimeout(kGamepadPollSeconds);
    }
    const ivec2 size = window_.pictureSize();
    const bool needsNoDevice = host_.device().adapter().software && host_.app().drawer()->isOnCpu();
    const bool drew = needsNoDevice && screen_.prepare(size) ? drawToScreen(size) : drawToSurface(size);
    if (!drew) glfwWaitEventsTimeout(0.03);  // Leaves the cores to the load.
  }

  bool drawToScreen(ivec2 size) {
    const bool drew = host_.app().draw({size});
    composeWithOverlay(host_.app().drawer()->picture(), *ImGui::GetDrawData(), size, screen_.pixels());
    // No display paces these frames.
    std::this_thread::sleep_for(
        std::chrono::duration<double, std::milli>(kShortestFrameMilliseconds - sinceShown_.milliseconds()));
    sinceShown_ = {};
    screen_.present();
    return drew;
  }

  bool drawToSurface(ivec2 size) {
    const std::optional<gpu::Texture> picture = surface_.acquire(size);
    if (!picture) return true;
    const bool drew = host_.app().draw(*picture);
    overlay_->draw(*ImGui::GetDrawData(), *picture, !drew);
    surface_.present();
    return drew;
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
      cli::savePng(path, effect.picture, effect.text);
    } else {
      writeFile(path, effect.text);
    }
    hud_.notice("Saved " + path);
  }

  std::string siteUrl_;
  Window window_;
  gpu::NativeWindow native_;
  cli::Host host_;
  Speaker speaker_{host_.app().mixer()};
  gpu::Surface surface_;
  SharedScreen screen_;
  Stopwatch sinceShown_;
  Hud hud_;
  std::optional<Overlay> overlay_;
  std::string shownState_;
  Stopwatch sinceHudChanged_;
};

}  // namespace

bool runShell(const cli::Launch& launch) {
  glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_X11);  // Wayland desktops serve it through XWayland.
  if (glfwInit() == GLFW_FALSE) return false;
  std::atexit(glfwTerminate);
  cli::Launch resumed = launch;
  const std::optional<app::Setback> setback = resume(resumed);
  Shell(resumed, setback).run();
  return true;
}

}  // namespace aleph::desktop
