// The photo mode, saving pictures, and opening the view that one shows.
#include "app/app.h"

namespace aleph::app {

Viewfinder App::viewfinderFor(const WorldKind& kind, const Options& options) {
  return {options, {std::ranges::count(kind.options, "sun", &Option::name) > 0, kind.isTraced}};
}

// The world goes on uploading through its usual drawer. Each misses the changes that the other has drawn.
void App::chooseDrawer() {
  const bool standsIn = stage_->usualDrawer != nullptr;
  if (!hasPicture() || !stage_->kind->isTraced || (isPhoto() && !standsIn)) return;
  if (standsIn == (isInPhotoMode_ || view().lens.needsPaths())) return;
  auto next = standsIn ? stage_->usualDrawer : std::make_shared<FrameDrawer>(device_, jobs_, photoSettings(*stage_));
  next->forgetScene();
  stage_->usualDrawer = standsIn ? nullptr : stage_->drawer;
  stage_->drawer = std::move(next);
  stage_->cut = true;
  stage_->hasNewPicture = false;
  stage_->stillFrames = 0;
  pacing_.restart(true, stage_->drawer->settings().quality);
}

bool App::performOnPhoto(const std::string& action, const Json& command) {
  if (action == "photo" && !isInPhotoMode_) {
    isInPhotoMode_ = hasPicture();
    world().command("done", command);  // Its tools make way.
    outbox_->send({Effect::Kind::FreePointer});
    return true;
  }
  if (!isInPhotoMode_) return false;
  Options options = stage_->opened.options;
  if (action == "cancel" || (stage_->shot && action == "close")) {
    dropShot();
  } else if (action == "photo" || action == "done" || action == "close") {
    dropShot();
    isInPhotoMode_ = false;
  } else if (action == "shoot" || action == "screenshot") {
    startShot();
  } else if (action == "photoSize") {
    shotSizes().choose(command, viewer_);
  } else if (Viewfinder::change(action, command, view(), options)) {
    setLens(options);
  } else {
    return false;
  }
  return true;
}

void App::setLens(const Options& options) {
  const Viewfinder viewfinder = viewfinderFor(*stage_->kind, options);
  const std::optional<vec3> toLight = view().sky.toLight;
  stage_->viewfinder = viewfinder;
  stage_->opened.options = options;
  if (!stage_->kind->isTraced && view().sky.toLight != toLight) open(place());  // Its shadows are baked.
}

/// Along the view's axis.
float App::depthAt(vec2 point) const {
  constexpr float kSky = 1e4f;  // Metres.
  const render::View seen = view();
  const vec3 direction = seen.rayThrough(point, windowSize_);
  return stage_->world->rangeAlong(direction).value_or(kSky) * dot(direction, seen.look.forward());
}

// Without perspective the focus sets the scale, which would leap about if it followed the view. So the place keeps it.
void App::autofocus() {
  if (!stage_->viewfinder.wantsRange(view())) return;
  stage_->viewfinder.measure(depthAt(vec2(0.5f)));
  if (!shown() || !view().lens.isOrthographic) return;
  Options options = stage_->opened.options;
  Viewfinder::focusAt(view().lens.focus, options);
  setLens(options);
}

void App::focusOn(vec2 point) {
  if (stage_->shot || view().lens.isOrthographic) return;
  Options options = stage_->opened.options;
  Viewfinder::focusAt(depthAt(point), options);
  if (options.number("aperture") == 0) options.set("aperture", "3");  // Or the click would show nothing.
  setLens(options);
}

void App::startShot() {
  if (stage_->shot || !shown() || map() != nullptr) return;
  awaitFrame();
  stage_->shot.emplace(shotSizes().chosen(), stage_->kind->isTraced ? nullptr : device_);
}

void App::dropShot() {
  if (!stage_->shot) return;
  awaitFrame();  // It has the shot's size.
  stage_->shot.reset();
}

void App::drawShot(DrawTarget window) {
  if (stage_->tick.pictureSize != stage_->shot->size()) return;  // The world has yet to hear of it.
  const bool isOnCpu = stage_->shot->isOnCpu();                  // The frame may end the shot.
  drawWorld(stage_->shot->target());
  if (isOnCpu) stage_->drawer->repeat(window);
}

void App::advanceShot() {
  Shot& shot = *stage_->shot;
  FrameDrawer& drawer = *stage_->drawer;
  shot.count(world().readiness() == Readiness::Whole);
  const bool isDone = shot.progress(drawer) == 1;
  if (isDone) shot.develop(drawer, pictureSaver(stage_->kind->name));
  if (shot.isOnCpu())
    drawer.show(std::make_shared<Image>(overWhite(letterboxed(drawer.picture(), windowSize_))), {windowSize_});
  if (isDone) stage_->shot.reset();
}

Json App::describePhotoMode() const {
  if (stage_->shot) return stage_->shot->describe(*stage_->drawer);
  Panel panel;
  stage_->viewfinder.addSettings(view(), panel);
  stage_->world->addPhotoSettings(panel);
  panel.tools = {Panel::button("shoot", "Save", "Take the photograph, and save it as a PNG"),
                 Panel::button("done", "Done", "Leave the photo mode (Esc)")};
  return panel.describe()
      .set("list", shotSizes().describe())
      .set("namesSliders", true)
      .set("hint", "Click or tap what should be sharp. The picture clears while the view rests.");
}

std::function<void(Image)> App::pictureSaver(std::string_view name) const {
  return [outbox = outbox_, chunks = pngChunksOf(place()), fileName = fmt::format("aleph-{}.png", name)](Image image) {
    outbox->send({Effect::Kind::SavePicture, chunks, fileName, std::move(image)});
  };
}

// A window's own texture cannot be read on every platform, so the frame is drawn once more.
void App::takeScreenshot(DrawTarget target) {
  const auto save = pictureSaver(stage_->kind->name);
  if (stage_->drawer->isOnCpu()) {
    if (target.texture != nullptr) stage_->drawer->draw(world(), nextRequest(), {target.size});
    return save(stage_->drawer->picture());
  }
  const gpu::Texture picture = device_->createPicture(target.size);
  stage_->drawer->draw(world(), nextRequest(), {target.size, &picture});
  device_->read(picture, save);
}

/// Returns whether the file was a picture, or the one that the last picture asked for.
bool App::openPictured(OpenedFile& file) {
  std::optional<PictureLink> pictured = std::exchange(pictured_, std::nullopt);
  Destination there;
  if (isPng(file.bytes)) {
    pictured = linkIn(file);
    const auto present = place().file;
    if (present && present->name == pictured->fileName) there.file = present;
    if (!there.file && !pictured->fileName.empty()) {
      notice(fmt::format("That picture shows {}. Open or drop that file now.", excerpt(pictured->fileName)));
      pictured_ = pictured;
      return true;
    }
  } else if (pictured && endingOf(file.name) == endingOf(pictured->fileName)) {  // A download may have renamed it.
    there.file = std::make_shared<OpenedFile>(std::move(file));
  } else {
    return false;
  }
  LenientReading link = readLeniently(pictured->link);
  there.options = std::move(link.options);
  goTo(there);
  alert_ = std::move(link.warnings);
  return true;
}

}  // namespace aleph::app
