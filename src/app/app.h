#pragma once

#include "app/input.h"
#include "app/render_scale.h"
#include "app/world.h"

namespace aleph::app {

/// What a shell knows of the machine.
struct Platform {
  int cores = 1;  ///< 0 where there are no threads.
  bool touchOnly = false;
  Storage* cache = nullptr;  ///< Both outlive the app, and either may be null.
  Storage* userData = nullptr;
};

/// The whole program but its shell. A shell feeds `input` and `command`, calls `update` and `draw` each frame, shows
/// `state` and carries out `takeEffects`.
class App {
 public:
  /// The first of `worlds` is the default. `device` may be null. Throws InputError for a place that cannot be opened.
  App(std::span<const WorldKind> worlds, Place place, gpu::Device* device, Platform platform);
  /// Opens as much of a link as it can: a bad value gets its default, and a notice.
  App(std::span<const WorldKind> worlds, std::string_view link, gpu::Device* device, Platform platform);
  ~App();
  App(const App&) = delete;
  App& operator=(const App&) = delete;

  /// Opens the same view on another device, or on none. The old one must live until this returns.
  void setDevice(gpu::Device* device);

  Input& input() { return input_; }

  /// {"action": ...}: one from the table of controls, "world" with a "name", "link" with a "link", or the world's own.
  /// Here and in `openFile`, bad input becomes a notice and the view stays.
  void command(const Json& command);
  void openFile(OpenedFile file);
  void notice(std::string text) { outbox_->notice(std::move(text)); }

  /// `seconds` have passed since the last frame.
  void update(double seconds, ivec2 pictureSize);
  /// Whether the shell had better leave the last picture up. A software adapter draws with the cores that a load needs,
  /// so while detail is on its way, a view that nobody steers is drawn only now and then.
  bool rests() const;
  /// Returns whether it drew. Behind the loading screen it seldom does, which leaves the cores to the load.
  bool draw(const gpu::Texture& picture);

  /// {world, title, worlds: [{name, title}], place, link, shown, loading?: {progress, steps: [{name, done, total}]},
  /// buttons: [{action, label, hint}], help?: [{keys, text}], crosshair, stickOffered, stick?: {x, y, radius, tiltX,
  /// tiltY}, perf?: [{name, value}], diag?: [{name, value}]}, and whatever the world adds.
  Json state() const;
  std::vector<Effect> takeEffects() { return outbox_->take(); }

  Place place() const;
  /// The query that opens this view.
  std::string link() const;
  /// The query of the options that suit this device, which links leave out.
  std::string settings() const { return formatQuery(viewer_.query(OptionScope::Viewer)); }
  World& world() { return *stage_->world; }
  render::Renderer* renderer() { return renderer_.get(); }
  const DiskCache& cache() const { return cache_; }
  uint64_t drawCalls() const { return drawCalls_; }
  float loadProgress() const { return stage_->load.progress(); }
  /// Whether the loading screen has given way to the world.
  bool shown() const { return stage_->shown; }
  /// Forgets earlier frames, so that the next ones depend on the place alone.
  void restartClock();

 private:
  /// A world, with what lives just as long.
  struct Stage {
    const WorldKind* kind = nullptr;
    Place opened;
    LoadTracker load;
    std::unique_ptr<World> world;
    Tick tick;
    bool shown = false;
    bool cut = true;
    std::optional<Stopwatch> sinceDrawn;
    bool stirred = false;  ///< By the user, since then.
    bool drew = false;     ///< Since the last update.
  };

  /// Opens no world yet.
  App(std::span<const WorldKind> worlds, const Options& viewer, gpu::Device* device, Platform platform);

  const WorldKind& kindOf(const Place& place) const;
  void open(Place place);
  void openOrFallBack(const Place& place);
  void switchTo(std::string_view world);
  void follow(std::string_view link);
  void perform(const std::string& action, const Json& command);
  void shareLink();
  void steer(const Input::Taken& taken);
  bool isBusy() const;
  void render(const gpu::Texture& picture);
  void takeScreenshot(ivec2 size);
  void logTimeline();
  Json perf() const;

  std::span<const WorldKind> worlds_;
  Platform platform_;
  Options viewer_;
  bool phone_ = false;
  Quality quality_ = Quality::Low;
  std::shared_ptr<Outbox> outbox_ = std::make_shared<Outbox>();  ///< The GPU's callbacks may outlive the app.
  DiskCache cache_;
  JobPool jobs_;
  Streamer streamer_{jobs_};
  std::unique_ptr<render::Renderer> renderer_;
  std::unique_ptr<Stage> stage_;
  Input input_;
  RenderScale renderScale_;
  bool helpOpen_ = false;
  bool screenshotDue_ = false;
  double frameMilliseconds_ = 0;  ///< Smoothed, for showing.
  double updateMilliseconds_ = 0;
  uint64_t drawCalls_ = 0;
};

}  // namespace aleph::app
