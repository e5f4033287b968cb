#pragma once

#include <deque>

#include "app/bookmarks.h"
#include "app/frame_drawer.h"
#include "app/input.h"
#include "app/loudness.h"
#include "app/pacing.h"
#include "app/picture_link.h"
#include "app/saves.h"
#include "app/shot.h"
#include "app/viewfinder.h"
#include "app/wayfinder.h"
#include "core/side_thread.h"
#include "sound/mixer.h"

namespace aleph::app {

/// What a shell knows of the machine.
struct Platform {
  int cores = 1;  ///< 0 where there are no threads.
  bool touchOnly = false;
  bool prefersStillness = false;  ///< The user has asked for reduced motion.
  Storage* cache = nullptr;       ///< Both outlive the app, and either may be null.
  Storage* userData = nullptr;
  bool live = false;  ///< Whether someone is watching, so that quality may adapt and a still view may sleep.
  Setback setback;
  bool takesImages = false;  ///< Whether it can do with a picture in memory, and so shows a scene without a device.
  int mostPhotoPixels = 8192 * 8192;  ///< For which there may be memory.
  /// Asks that a picture in memory be drawn on a side thread, where there are threads. That thread calls it after each.
  std::function<void()> onDrawn;
};

/// The whole program but its shell. A shell feeds `input` and `command`, calls `update` and `draw` each frame, shows
/// `state` and carries out `takeEffects`.
class App {
 public:
  /// The first of `worlds` is the default. `device` may be null. Throws InputError for a place that cannot be opened.
  App(std::span<const WorldKind> worlds, const Destination& place, gpu::Device* device, const Platform& platform);
  /// Opens as much of a link as it can: a bad value gets its default, and an alert.
  App(std::span<const WorldKind> worlds, std::string_view link, gpu::Device* device, const Platform& platform);
  ~App();
  App(const App&) = delete;
  App& operator=(const App&) = delete;

  /// What to go on from, once the device is lost. Nothing where too many were, one after another.
  std::optional<Setback> setbackOfLoss() const { return pacing_.afterLoss(stage_->quality); }
  /// Opens the same view on another device, or on none. The old one must live until this returns.
  void setDevice(gpu::Device* device, Setback setback);

  Input& input() { return input_; }
  /// Acts on the keys and clicks so far, as `update` would. Browsers grant some things only within an event's handler,
  /// and a panel must be open before the next key. Returns whether a key had a meaning.
  bool answerInput();

  /// {"action": ...}: one from the table of controls, or of docs/architecture.md, or the world's own.
  /// Here and in `openFile`, bad input becomes a notice and the view stays.
  void command(const Json& command);
  void openFile(OpenedFile file);
  /// Returns to what `place` once gave, as Back and a reload do. It is no step.
  void restore(const Destination& place);
  void notice(std::string text) { outbox_->notice(std::move(text)); }

  /// Adds to what the next update turns the view by, to the right.
  void turn(float degrees) { turnDue_ += degrees; }
  /// `seconds` have passed since the last frame.
  void update(double seconds, ivec2 pictureSize);
  /// Whether the shell had better leave the last picture up. A software adapter draws with the cores that a load needs,
  /// so while detail is on its way, a view that nobody steers is drawn only now and then.
  bool rests() const;
  /// Whether the picture has converged and nothing in it moves. `draw` then only repeats it, and need not be called.
  bool isStill() const;
  /// Returns whether it drew. Behind the loading screen it seldom does, which leaves the cores to the load.
  bool draw(DrawTarget target);
  bool draw(const gpu::Texture& picture) { return draw({picture.spec.size, &picture}); }
  /// Whether the side thread is at work on a frame. Input, commands and `state` do not wait for it; `update` would.
  bool isDrawing() const { return sideThread_ && sideThread_->isBusy(); }
  /// Waits for that frame. Returns whether `drawer` has a picture in memory that is new since the last call.
  bool collectPicture();

  /// A shell takes its samples, on any one thread.
  sound::Mixer& mixer() { return mixer_; }

  /// What the shells show. apps/web/src/state.ts has its shape.
  Json state() const;
  std::vector<Effect> takeEffects() { return outbox_->take(); }

  Destination place() const;
  /// The query that opens this view.
  std::string link() const { return place().link(); }
  /// Counts what Back should retrace: each jump, each change of world, and each panel that opens or closes.
  int steps() const { return steps_; }
  /// The query of the options that suit this device, which links leave out.
  std::string settings() const { return formatQuery(viewer_.query(OptionScope::Viewer)); }
  World& world() { return *stage_->world; }
  /// The world's, through the viewfinder.
  render::View view() const;
  /// Null unless it is open.
  const map::LiveMap* map() const { return stage_->wayfinder ? stage_->wayfinder->map() : nullptr; }
  /// Null where nothing can draw this world.
  const FrameDrawer* drawer() const { return stage_->drawer.get(); }
  Quality quality() const { return stage_->quality; }
  /// On the GPU, or where the CPU traces it.
  uint64_t sceneBytes() const;
  const DiskCache& cache() const { return cache_; }
  uint64_t drawCalls() const { return drawCalls_; }
  float loadProgress() const { return stage_->load.progress(); }
  /// Whether the loading screen has given way to the world.
  bool shown() const { return stage_->shown; }
  /// Forgets earlier frames, so that the next ones depend on the place alone.
  void restartClock();
  /// After that and an `update`, works on the view's light and draws nothing. Returns how far it has settled, up to 1.
  float settleLight();

 private:
  /// A world, with what lives just as long.
  struct Stage {
    const WorldKind* kind = nullptr;
    Destination opened;
    Quality quality = Quality::Low;
    std::vector<Control> controls;
    std::shared_ptr<FrameDrawer> drawer;       ///< The next stage takes it over, if it draws alike.
    std::shared_ptr<FrameDrawer> usualDrawer;  ///< While one that traces paths stands in for it.
    Viewfinder viewfinder;
    std::optional<Shot> shot;
    LoadTracker load;
    std::shared_ptr<Save> save;
    std::unique_ptr<World> world;
    std::optional<Wayfinder> wayfinder;
    Tick tick;
    bool shown = false;
    bool cut = true;
    std::optional<Stopwatch> sinceDrawn;
    bool stirred = false;  ///< By the user, since then.
    bool drew = false;     ///< Since the last update.
    int stillFrames = 0;   ///< Drawn since anything in the picture changed.
    bool wasLit = false;
    bool hasNewPicture = false;
    float secondsUndrawn = 0;
    std::optional<vec2> pointer;
  };

  /// The app's own panels, which lie over the world's.
  enum class Overlay { None, Help, Bookmarks, Map, Saves };
  static constexpr std::array<std::string_view, 5> kOverlayNames{"", "help", "bookmarks", "map", "saves"};

  /// Opens no world yet.
  App(std::span<const WorldKind> worlds, const Options& viewer, gpu::Device* device, const Platform& platform);

  // app.cpp
  Situation situation() const;
  void serveStorageAndWorkers();
  void advanceWorld(double seconds, ivec2 pictureSize);
  void advanceMap(double seconds, ivec2 pictureSize);
  void drawMap(DrawTarget target);
  bool isBusy() const;
  bool hasPicture() const { return stage_->drawer != nullptr; }
  bool isPhoto() const { return hasPicture() && stage_->drawer->settings().photoSamples > 0; }
  render::FrameRequest nextRequest();
  void awaitFrame();
  void drawWorld(DrawTarget target);
  void afterFrame(DrawTarget target);

  // app_photo.cpp
  static Viewfinder viewfinderFor(const WorldKind& kind, const Options& options);
  void chooseDrawer();
  bool performOnPhoto(const std::string& action, const Json& command);
  void setLens(const Options& options);
  float depthAt(vec2 point) const;
  void autofocus();
  void focusOn(vec2 point);
  ShotSizes shotSizes() const { return {viewer_, windowSize_, platform_.mostPhotoPixels}; }
  void startShot();
  void dropShot();
  void drawShot(DrawTarget window);
  void advanceShot();
  Json describePhotoMode() const;
  std::function<void(Image)> pictureSaver(std::string_view name) const;
  void takeScreenshot(DrawTarget target);
  bool openPictured(OpenedFile& file);

  // app_travel.cpp
  const WorldKind& kindOf(const Destination& place) const;
  bool offers(const WorldKind& kind) const;
  DrawerSettings photoSettings(const Stage& stage) const;
  std::shared_ptr<FrameDrawer> drawerFor(const Stage& stage);
  void open(const Destination& place);
  void openOrFallBack(const Destination& place);
  void goTo(const Destination& place);
  void switchTo(std::string_view world);
  void switchToNext();
  void follow(std::string_view text);
  void asStep(const std::function<void()>& work);
  void goBack();

  // app_commands.cpp
  void perform(const std::string& action, const Json& command);
  bool performOnBookmarks(const std::string& action, const Json& command);
  bool performWayfinding(const std::string& action);
  void click(const Click& click);
  void show(Overlay overlay);
  void shareLink();
  Subject subject() const;

  // app_saves.cpp
  void keepSave();
  void leaveSave();
  bool performOnSaves(const std::string& action, const Json& command);
  void shareSave();
  void describeSaves(Json& state) const;

  // app_state.cpp
  void describeControls(Json& state) const;
  Json describeBookmarks() const;
  Json perf() const;

  std::span<const WorldKind> worlds_;
  Platform platform_;
  Options viewer_;
  gpu::Device* device_;
  bool phone_ = false;
  std::shared_ptr<Outbox> outbox_ = std::make_shared<Outbox>();  ///< The GPU's callbacks may outlive the app.
  DiskCache cache_;
  JobPool jobs_;
  Streamer streamer_{jobs_};
  Pacing pacing_;
  Input input_;
  std::shared_ptr<void> kept_;
  std::unique_ptr<Stage> stage_;
  std::optional<SideThread> sideThread_;
  bool hasFrameOut_ = false;  ///< On the side thread, where it may be done.

  std::map<std::string_view, Destination> lastPlaces_;  ///< Where each world was left.
  std::deque<Destination> trail_;                       ///< Where each step started.
  int steps_ = 0;
  int journeys_ = 0;  ///< Counts the places that were gone to.
  Bookmarks bookmarks_{platform_.userData, *outbox_};
  Saves saves_{platform_.userData, outbox_, platform_.live};
  std::optional<Destination> bookmarked_;  ///< Has come from storage, and is to be opened.
  Loudness loudness_{platform_.live ? platform_.userData : nullptr};
  sound::Mixer mixer_;
  std::string nameError_;
  Overlay overlay_ = Overlay::None;
  std::vector<std::string> alert_;                      ///< What is wrong with a link. It stays until it is closed.
  std::map<std::string_view, float> secondsPractised_;  ///< In each world, since the first move there.
  std::optional<PictureLink> pictured_;                 ///< Its file has been asked for.
  bool isInPhotoMode_ = false;
  ivec2 windowSize_{1};
  float turnDue_ = 0;
  bool hudHidden_ = false;
  bool screenshotDue_ = false;
  double frameMilliseconds_ = 0;  ///< Smoothed, for showing.
  double updateMilliseconds_ = 0;
  uint64_t drawCalls_ = 0;
};

}  // namespace aleph::app
