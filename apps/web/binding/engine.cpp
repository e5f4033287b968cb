// The app as JavaScript sees it. src/engine.ts declares the same.
#include <emscripten.h>
#include <emscripten/bind.h>

#include <new>
#include <stdexcept>

#include "app/app.h"
#include "catalogue/catalogue.h"
#include "core/error.h"
#include "gpu/surface.h"
#include "web/binding/browser_storage.h"

namespace aleph::web {
namespace {

using emscripten::val;

/// On any thread. The page says what went wrong before the exception ends the program.
[[noreturn]] void runOutOfMemory() {
  MAIN_THREAD_ASYNC_EM_ASM(Module.onOutOfMemory());
  throw std::bad_alloc();
}

/// The main thread also runs this while it waits for a lock, inside the engine. So the event waits until it has left.
void announcePicture() {
  MAIN_THREAD_ASYNC_EM_ASM({ queueMicrotask(function() { dispatchEvent(new Event("aleph-drawn")); }); });
}

val describe(const Image& picture) {
  const auto* bytes = reinterpret_cast<const uint8_t*>(picture.pixels.data());
  val described = val::object();
  described.set("bytes", emscripten::typed_memory_view(picture.pixels.size() * sizeof(Rgba), bytes));
  described.set("width", picture.size.x);
  described.set("height", picture.size.y);
  return described;
}

const char* nameOf(app::Effect::Kind kind) {
  using enum app::Effect::Kind;
  switch (kind) {
    case Notice:
      return "notice";
    case Log:
      return "log";
    case CopyText:
      return "copyText";
    case ShareLink:
      return "shareLink";
    case SaveFile:
      return "saveFile";
    case SavePicture:
      return "savePicture";
    case LockPointer:
      return "lockPointer";
    case FreePointer:
      return "freePointer";
    case ToggleFullScreen:
      return "toggleFullScreen";
  }
}

val describe(const app::Effect& effect) {
  val described = val::object();
  described.set("kind", std::string(nameOf(effect.kind)));
  described.set("fileName", effect.fileName);
  if (effect.kind == app::Effect::Kind::SaveFile) {
    described.set("bytes", copyOut(effect.text));
  } else if (effect.kind == app::Effect::Kind::SavePicture) {
    const std::vector<Rgba>& pixels = effect.picture.pixels;
    described.set("bytes", copyOut({reinterpret_cast<const char*>(pixels.data()), pixels.size() * sizeof(Rgba)}));
    described.set("width", effect.picture.size.x);
    described.set("chunks", copyOut(effect.text));
  } else {
    described.set("text", effect.text);
  }
  return described;
}

vec2 vectorOf(const val& object, const char* x, const char* y) {
  return {object[x].as<float>(), object[y].as<float>()};
}

/// Lives as long as the page.
class Engine {
 public:
  explicit Engine(const val& host) : cache_(host["cache"]), userData_(host["userData"]) {
    std::set_new_handler(runOutOfMemory);
    window_.canvasSelector = host["canvas"].as<std::string>();
    requestDevice([this, host](gpu::Device* device) {
      const app::Platform platform{.cores = host["cores"].as<int>(),
                                   .touchOnly = host["touchOnly"].as<bool>(),
                                   .prefersStillness = host["prefersStillness"].as<bool>(),
                                   .cache = &cache_,
                                   .userData = &userData_,
                                   .live = true,
                                   .takesImages = true,
                                   .mostPhotoPixels = 2560 * 1600,
                                   .onDrawn = announcePicture};
      app_.emplace(offeredWorlds(), host["link"].as<std::string>(), device, platform);
      host.call<void>("onStarted");
    });
  }

  /// Returns false, having done nothing, while the last frame is being drawn or the GPU is being replaced.
  bool frame(double seconds, int width, int height) {
    if (requesting_ || app_->isDrawing()) return false;
    ivec2 size = glm::max(ivec2(width, height), 1);
    if (device_) {
      if (!deviceIsReady()) return false;
      size = glm::min(size, device_->adapter().mostTextureSide);
    }
    app_->update(seconds, size);
    if (app_->drawer() == nullptr || app_->rests() || app_->isStill()) return true;
    if (isOnCpu()) {
      app_->draw({size});
    } else if (!deviceIsBehind()) {
      if (const std::optional<gpu::Texture> picture = surface_->acquire(size)) app_->draw(*picture);
    }
    return true;
  }

  val takePicture() {
    return !app_->isDrawing() && app_->collectPicture() ? describe(app_->drawer()->picture()) : val::undefined();
  }

  val mix(int samples) {
    samples_.resize(samples);
    app_->mixer().mix(samples_);
    return val(emscripten::typed_memory_view(2 * samples_.size(), &samples_.front().x));
  }

  std::string state() {
    const app::Destination place = app_->place();
    if (std::exchange(file_, place.file) != place.file) ++fileRevision_;
    Json state = app_->state();
    state.set("entry", place.toJson()).set("fileRevision", fileRevision_).set("steps", app_->steps());
    state.set("still", app_->isStill() && !app_->isDrawing()).set("onCpu", isOnCpu());
    if (!device_) state.set("noDevice", failure_);
    return state.set("settings", app_->settings()).dump();
  }

  val takeEffects() {
    val effects = val::array();
    for (const app::Effect& effect : app_->takeEffects()) effects.call<void>("push", describe(effect));
    return effects;
  }

  void command(const std::string& json) {
    try {
      app_->command(Json::parse(json));
    } catch (const InputError& error) {
      app_->notice(error.what());
    }
  }

  void openFile(std::string name, std::string bytes) { app_->openFile({std::move(name), std::move(bytes)}); }

  val placeFile() const { return copyOut(file_ ? std::string_view(file_->bytes) : ""); }

  void restore(const std::string& json, std::string fileBytes) {
    try {
      app_->restore(app::Destination::fromJson(Json::parse(json), std::move(fileBytes)));
    } catch (const InputError& error) {
      app_->notice(error.what());
    }
  }

  bool changesSettings(const std::string& link) const {
    return formatQuery(readLeniently(link).options.query(OptionScope::Viewer)) != app_->settings();
  }

  void setSize(float width, float height) { app_->input().setSize({width, height}); }
  void key(const std::string& code, bool down) { app_->input().key(code, down); }
  void learnKey(const std::string& code, const std::string& typed) { app_->input().keyboard().learn(code, typed); }
  bool answerInput() { return app_->answerInput(); }
  void wheel(float notchesAway) { app_->input().wheel(notchesAway); }
  void setPointerLocked(bool locked) { app_->input().setPointerLocked(locked); }
  void releaseAll() { app_->input().releaseAll(); }

  void pointer(const val& event) {
    app_->input().pointer({.phase = static_cast<app::PointerEvent::Phase>(event["phase"].as<int>()),
                           .position = vectorOf(event, "x", "y"),
                           .movement = vectorOf(event, "movementX", "movementY"),
                           .touch = event["touch"].isTrue(),
                           .id = event["id"].as<int>(),
                           .secondary = event["secondary"].isTrue()});
  }

  void gamepad(const val& pad) {
    app_->input().gamepad({.leftStick = vectorOf(pad, "leftX", "leftY"),
                           .rightStick = vectorOf(pad, "rightX", "rightY"),
                           .lift = pad["lift"].as<float>(),
                           .jump = pad["jump"].isTrue(),
                           .run = pad["run"].isTrue(),
                           .select = pad["select"].isTrue(),
                           .close = pad["close"].isTrue(),
                           .others = pad["others"].as<uint32_t>()});
  }

 private:
  bool isOnCpu() const { return app_->drawer() != nullptr && app_->drawer()->isOnCpu(); }

  /// `adopt` gets the new device, or none, while the old one still lives.
  void requestDevice(std::function<void(gpu::Device*)> adopt) {
    requesting_ = true;
    surface_.reset();
    gpu::Device::request([this, adopt = std::move(adopt)](std::unique_ptr<gpu::Device> found, std::string failure) {
      const auto old = std::exchange(device_, std::move(found));
      failure_ = std::move(failure);
      if (device_) surface_.emplace(*device_, window_);
      requesting_ = false;
      adopt(device_.get());
    });
  }

  bool deviceIsReady() {
    const gpu::Ledger& ledger = device_->ledger();
    if (ledger.lost) {
      const std::optional<app::Setback> setback = app_->setbackOfLoss();
      if (!setback) throw std::runtime_error("the GPU was lost again and again");
      requestDevice([this, setback](gpu::Device* device) { app_->setDevice(device, *setback); });
      return false;
    }
    if (ledger.outOfMemory) runOutOfMemory();
    if (!ledger.error.empty()) throw std::runtime_error("the GPU reported: " + ledger.error);
    if (deviceIsBehind()) device_->poll();
    return !app_->shown() || !deviceIsBehind();
  }

  /// A slow adapter would otherwise queue frames, and answer each key that much later.
  bool deviceIsBehind() const { return device_->ledger().submissionsInFlight > (device_->adapter().software ? 0 : 2); }

  BrowserStorage cache_;
  BrowserStorage userData_;
  gpu::NativeWindow window_;
  bool requesting_ = false;
  std::string failure_;
  std::unique_ptr<gpu::Device> device_;
  std::optional<gpu::Surface> surface_;
  std::optional<app::App> app_;
  std::shared_ptr<const app::OpenedFile> file_;  ///< Of the place in the last state.
  int fileRevision_ = 0;
  std::vector<vec2> samples_;
};

EMSCRIPTEN_BINDINGS(aleph) {
  emscripten::class_<Engine>("Engine")
      .constructor<const val&>()
      .function("frame", &Engine::frame)
      .function("takePicture", &Engine::takePicture)
      .function("mix", &Engine::mix)
      .function("state", &Engine::state)
      .function("takeEffects", &Engine::takeEffects)
      .function("command", &Engine::command)
      .function("openFile", &Engine::openFile)
      .function("placeFile", &Engine::placeFile)
      .function("restore", &Engine::restore)
      .function("changesSettings", &Engine::changesSettings)
      .function("setSize", &Engine::setSize)
      .function("key", &Engine::key)
      .function("learnKey", &Engine::learnKey)
      .function("answerInput", &Engine::answerInput)
      .function("wheel", &Engine::wheel)
      .function("setPointerLocked", &Engine::setPointerLocked)
      .function("releaseAll", &Engine::releaseAll)
      .function("pointer", &Engine::pointer)
      .function("gamepad", &Engine::gamepad);
}

}  // namespace
}  // namespace aleph::web
