#include "worlds/vox/vox_world.h"

#include "app/traced_world.h"
#include "core/error.h"
#include "core/pending.h"
#include "voxel/magica/scene.h"
#include "worlds/vox/composition.h"
#include "worlds/vox/exhibit.h"
#include "worlds/vox/setting.h"
#include "worlds/vox/staging.h"

namespace aleph::vox {
namespace {

using voxel::ModelFile;

constexpr float kFill = 0.88f;  // Of the picture's side.
constexpr double kFramesASecond = 10;

// clang-format off
constexpr Option kOptions[] = {
  {"frame", Option::Kind::Integer, "N", "Hold one frame of an animation, from 0", "", 0, voxel::magica::kMostFrames - 1},
  {"scene-camera", Option::Kind::Integer, "N", "Open through one of the file's own cameras, from 1", "", 1, 1000},
};
// clang-format on

std::span<const voxel::magica::Camera> camerasOf(const ModelFile& file) {
  return file.magica() != nullptr ? std::span(file.magica()->cameras) : std::span<const voxel::magica::Camera>();
}

/// Whether the options say where the camera is. Those of a link without a `fov` were meant for the usual one.
bool placesCamera(const Options& options) {
  return options.has("at") || options.has("distance") || options.has("camera");
}

/// Around the file's box, until its outline is known.
app::CameraSetup cameraFor(const ModelFile& file, const Options& options) {
  constexpr float kPortraitLens = 30;
  const vec3 size = vec3(file.sides()) * unitOf(file);
  app::CameraSetup setup{.mode = app::CameraMode::Orbit,
                         .at = WorldPosition{} + dvec3(0, size.y * 0.36f, 0),
                         .look = kOpeningLook,
                         .distance = 1.3 * length(size),
                         .leastDistance = std::min(unitOf(file), 1.0f),
                         .mostDistance = 800,
                         .flyingSpeed = 4,
                         .staysAboveGround = false};
  if (!placesCamera(options)) setup.fieldOfView = kPortraitLens;
  return setup;
}

/// Unseen, at the stage's top, so that a walker cannot fall off.
scenery::Layout levelFloor() {
  return scenery::Layout::bare(land::Land("", [](double, double) { return 0.0; }));
}

void checkChoices(const ModelFile& file, const app::Destination& place) {
  const int frames = file.magica() != nullptr ? file.magica()->frames : 1;
  if (const int frame = place.options.integer("frame"); frame >= frames)
    refuse("frame cannot be {}: the last of {} is {}", frame, excerpt(place.file->name), frames - 1);
  if (const int camera = place.options.integer("scene-camera"); camera > std::ssize(camerasOf(file)))
    refuse("scene-camera cannot be {}: {} has {}", camera, excerpt(place.file->name), camerasOf(file).size());
}

class VoxWorld final : public app::TracedWorld {
 public:
  VoxWorld(const app::WorldContext& context, const app::Destination& place,
           const std::shared_ptr<const ModelFile>& file)
      : TracedWorld(context, place.options, levelFloor(), cameraFor(*file, place.options)),
        loader_(context.loader()),
        opened_(place),
        file_(file),
        setting_(place.options),
        pending_(context.streamer,
                 [file](const Progress& progress) { return Exhibit(*file, [&] { return progress.proceed(); }); }),
        sceneCamera_(place.options.integer("scene-camera")),
        mustCompose_(!placesCamera(place.options) || sceneCamera_ > 0) {
    if (place.options.has("frame")) heldFrame_ = place.options.integer("frame");
    for (const std::string& warning : file->warnings()) context.outbox.notice(warning);
  }

  void update(const app::Controls& controls, const app::Tick& tick) override {
    if (exhibit_ == nullptr) load();
    if (exhibit_ != nullptr && std::exchange(mustCompose_, false)) sceneCamera_ > 0 ? takeSceneCamera() : compose(tick);
    advance(controls, tick);
    if (exhibit_ == nullptr) return;
    show(heldFrame_.value_or(static_cast<int>(std::fmod(tick.seconds * kFramesASecond, frameCount()))));
    if (tick.delta > 0) isPaused_ = tick.clockDelta == 0;
    setStage();
  }

  app::Readiness readiness() const override {
    return exhibit_ != nullptr ? app::Readiness::Whole : app::Readiness::Holes;
  }
  bool isAnimated() const override { return TracedWorld::isAnimated() || (frameCount() > 1 && !heldFrame_); }

  render::View view() const override {
    render::View view = TracedWorld::view();
    setting_.applyTo(view);
    view.lens.isOrthographic = sceneCamera_ > 0 && camerasOf(*file_)[sceneCamera_ - 1].isOrthographic;
    return view;
  }

  render::Conditions conditions() const override {
    render::Conditions conditions = TracedWorld::conditions();
    conditions.cloudShadows = 0;
    return conditions;
  }

  void writePlace(app::Destination& place) const override {
    if (mustCompose_) return;
    TracedWorld::writePlace(place);
    setting_.writePlace(place.options);
    place.options.erase("scene-camera");
    place.options.set("fov", fmt::format("{:g}", camera().view().fieldOfView));
    if (view().lens.isOrthographic) place.options.set("ortho", "1");
    place.options.erase("frame");
    if (frameCount() > 1 && (heldFrame_ || isPaused_)) place.options.set("frame", fmt::to_string(frame_));
  }

  void describe(Json& state) const override {
    TracedWorld::describe(state);
    state.set("place", fmt::format("{}: {}", opened_.file->name, file_->count()));
  }

  void addPhotoSettings(app::Panel& panel) const override {
    setting_.addButtons(panel);
    if (!camerasOf(*file_).empty())
      panel.options.push_back(
          app::Panel::button("sceneCamera", "Its camera", "The next of the file's own cameras", sceneCamera_ > 0));
    if (frameCount() > 1)
      panel.sliders.push_back(app::Panel::slider("frame", "Frame", frame_, frameCount(), fmt::to_string(frame_)));
  }

  void command(std::string_view action, const Json& command) override {
    setting_.command(action);
    if (action == "frame") heldFrame_ = app::Panel::indexIn(command, frameCount());
    if (action == "sceneCamera") {
      sceneCamera_ = (sceneCamera_ + 1) % static_cast<int>(camerasOf(*file_).size() + 1);
      mustCompose_ = true;
    }
    TracedWorld::command(action, command);
  }

  void addStats(Json& stats) const override {
    const voxel::magica::File* magica = file_->magica();
    magica != nullptr ? void(stats.set("instances", magica->placed.size()).set("models", magica->shapes.size()))
                      : TracedWorld::addStats(stats);
  }

 private:
  int frameCount() const { return exhibit_ != nullptr ? static_cast<int>(exhibit_->frames.size()) : 1; }

  void load() {
    const Exhibit* built = pending_.poll(0);
    const auto upload = [&](const std::vector<voxel::Instance>& frame) { return loader_.uploadAll(frame); };
    if (built != nullptr && std::ranges::all_of(built->frames, upload)) exhibit_ = built;
    loader_.load.report("Building the models", built != nullptr ? 1 : 0, 1);
    loader_.load.report("Uploading", exhibit_ != nullptr ? 1 : 0, 1);
  }

  float plinthRadius() const {
    float radius = 1;
    for (const vec3 point : exhibit_->outline)
      radius = std::max(radius, 1.06f * std::hypot(point.x, point.z) + 0.03f * point.y);
    return radius;
  }

  void compose(const app::Tick& tick) {
    const Options& options = opened_.options;
    std::vector<vec3> points = options.isOn("turntable") ? spun(exhibit_->outline) : exhibit_->outline;
    if (setting_.stage() == Setting::Stage::Plinth) {
      const float radius = plinthRadius();
      std::ranges::copy(spun(std::array{vec3(radius, 0, 0), vec3(radius, -kPlinthThickness * radius, 0)}),
                        std::back_inserter(points));
    }
    if (points.empty()) return;
    const Orbit orbit =
        orbitAround(points, camera().look(), camera().view().spread(tick.pictureSize) * kFill, options.isOn("ortho"));
    camera().orbitAround(WorldPosition{} + dvec3(orbit.centre), orbit.distance, camera().look());
  }

  void takeSceneCamera() {
    const voxel::magica::Camera& own = camerasOf(*file_)[sceneCamera_ - 1];
    const vec3 centre = exhibit_->turn * voxel::magica::withYUp(own.focus - vec3(footOf(*file_->magica())));
    const vec3 ahead = exhibit_->turn * Look{own.yaw}.ahead();
    camera().orbitAround(WorldPosition{} + dvec3(centre * unitOf(*file_)), own.distance * unitOf(*file_),
                         Look{}.turned({degrees(std::atan2(ahead.x, -ahead.z)), own.pitch}));
    camera().zoomTo(std::clamp(own.fieldOfView, 2.0f, 140.0f));
  }

  /// What stays as it was keeps its entity, and so its light.
  void show(int frame) {
    frame = std::min(frame, frameCount() - 1);
    if (frame == frame_ && !shown_.empty()) return;
    const auto &before = exhibit_->frames[std::exchange(frame_, frame)], &now = exhibit_->frames[frame];
    for (; shown_.size() > now.size(); shown_.pop_back()) entities().remove(shown_.back());
    for (size_t index = 0; index < now.size(); ++index) {
      const auto poseOf = [&](const std::vector<voxel::Instance>& all) {
        return std::tie(all[index].model, all[index].position, all[index].axes);
      };
      if (index == shown_.size()) {
        shown_.push_back(entities().add(now[index]));
      } else if (poseOf(before) != poseOf(now)) {
        entities().replace(shown_[index], now[index]);
      }
    }
  }

  void setStage() {
    // A floor would hide all from an eye below it.
    const bool isHidden = setting_.stage() == Setting::Stage::None ||
                          (setting_.stage() == Setting::Stage::Floor && camera().view().eye.y < 0);
    const std::optional<Setting> wanted = isHidden ? std::nullopt : std::optional(setting_);
    if (wanted == staged_) return;
    if (std::exchange(staged_, wanted)) entities().remove(stage_);
    if (wanted)
      stage_ = entities().add(setting_.stage() == Setting::Stage::Floor ? floorOf(setting_.backdrop())
                                                                        : plinthOf(plinthRadius()));
  }

  scene::Loader loader_;
  app::Destination opened_;
  std::shared_ptr<const ModelFile> file_;
  Setting setting_;
  Pending<Exhibit> pending_;
  const Exhibit* exhibit_ = nullptr;  ///< Once it can be shown.
  int sceneCamera_;                   ///< From 1.
  bool mustCompose_;
  std::optional<int> heldFrame_;
  bool isPaused_ = false;
  int frame_ = 0;
  std::vector<voxel::EntityId> shown_;
  std::optional<Setting> staged_;
  voxel::EntityId stage_;
};

}  // namespace

app::WorldKind kind() {
  app::WorldKind kind = app::TracedWorld::kind("vox", "Studio", [](const auto& context, const app::Destination& place) {
    const auto file = std::make_shared<ModelFile>(ModelFile::readToShow(place.file->bytes, place.file->name));
    checkChoices(*file, place);
    return std::make_unique<VoxWorld>(context, place, file);
  });
  std::ranges::copy(Setting::options(), std::back_inserter(kind.options));
  std::ranges::copy(kOptions, std::back_inserter(kind.options));
  kind.fileEndings = ModelFile::kEndings;
  kind.needsFile = true;
  return kind;
}

}  // namespace aleph::vox
