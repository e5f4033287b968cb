#include "worlds/library/library_world.h"

#include "worlds/library/show/gallery.h"
#include "worlds/library/visit/visit.h"
#include "worlds/library/walk/walker.h"

namespace aleph::library {
namespace {

constexpr float kFieldOfView = 62;  // Degrees.

WorldPosition centreOf(Cell cell) {
  const dvec2 plan = hex::centreOf(cell.at, hex::kCellRadiusMetres);
  return WorldPosition{} + dvec3(plan.x, kLevelHeight * static_cast<double>(cell.level), plan.y);
}

class LibraryWorld final : public app::World {
 public:
  LibraryWorld(const app::WorldContext& context, const app::Destination& start, Gallery::Savings savings)
      : outbox_(context.outbox),
        keyboard_(context.keyboard),
        visit_(start, context.outbox, context.renderer != nullptr),
        walker_(visit_.place(), std::nullopt) {
    arrive();
    if (context.renderer != nullptr) gallery_.emplace(context, savings);
  }

  void update(const app::Controls& controls, const app::Tick& tick) override {
    tick_ = tick;
    const bool arrived = arrive();
    if (controls.move != vec3(0) || controls.turn != vec2(0)) visit_.lookAround();
    const bool wasOnLift = walker_.onLift();
    const Cell before = walker_.cell();
    const vec3 eyeBefore = view_.eye;
    const std::optional<app::Vantage> held = std::exchange(held_, std::nullopt);
    moveOn(held ? walker_.hold(vec3(held->centre - centreOf(travelled_)), held->look, hasLectern_)
                : walker_.update(controls, tick.delta, hasLectern_));
    view_ = {.eye = walker_.eye(),
             .look = walker_.look(),
             .fieldOfView = held ? held->fieldOfView : tick.fieldOfView.value_or(kFieldOfView),
             .cut = arrived};
    view_.originShift = Cell{before.at + step_.at, step_.level}.placementFrom(before).position;
    step_ = {};
    listen(arrived ? vec3(0) : view_.eye + view_.originShift - eyeBefore, tick.delta);
    if (walker_.onLift() && !wasOnLift && !held)
      outbox_.notice(keyboard_.label("The lift: {KeyE} or Space goes up, and {KeyQ} goes down."));
    if (!gallery_) return;

    gallery_->workshop().update();
    if (controls.pointer) tapped_.reset();
    pointed_ = controls.pointer ? bookAt(*controls.pointer) : tapped_;
    visit_.point(pointed_);
  }

  void shift(dvec3 metres) override { moveOn(walker_.push(metres, hasLectern_)); }

  app::Vantage vantageOf(const Options& link) const override {
    const babel::Location location = locationOf(app::Destination{link}.with("world", "library"));
    Walker there(location.place(), location.book());
    there.apply(link);
    return app::Vantage{
        .centre = centreOf(travelled_ + stepBetween(visit_.place(), location.place())) + dvec3(there.uprightEye()),
        .look = there.look(),
        .fieldOfView = static_cast<float>(link.number("fov", kFieldOfView))};
  }

  void hold(const app::Vantage& vantage) override { held_ = vantage; }

  app::Readiness readiness() const override {
    return gallery_ ? gallery_->workshop().readiness() : app::Readiness::Whole;
  }

  sound::Soundscape takeSound() override {
    constexpr float kEchoSeconds = 1.7f;
    const float riding = walker_.lift().closed() ? 1 : 0;
    return {.right = view_.look.right(),
            .indoors = 1,
            .echoSeconds = kEchoSeconds,
            .lift = {{0, -1.5f, 0}, 1.5f * riding},
            .cues = std::exchange(cues_, {})};
  }

  render::View view() const override { return view_; }

  std::optional<float> rangeAlong(vec3 direction) const override {
    const std::optional<Strike> strike =
        model() != nullptr ? model()->trace(walker_.cell(), {view_.eye, direction}, kMeshesToMetres) : std::nullopt;
    return strike ? strike->distance : kMeshesToMetres;
  }

  void draw(render::Frame& frame) override {
    constexpr vec4 kRoomForJitter(0.97f, 0.97f, 1, 1);
    mat4 toClip = frame.view.toClip(tick_.pictureSize);
    for (int column = 0; column < 4; ++column) toClip[column] *= kRoomForJitter;
    Exhibit exhibit{.onlooker = {walker_.cell(), view_.eye, toClip, walker_.lift().height()},
                    .place = visit_.place(),
                    .liftGuard = walker_.lift().guard(),
                    .withMap = tick_.perf};
    if (frame.view.parallelAt > 0) exhibit.onlooker.parallelTo = view_.look.forward();
    if (visit_.lit()) exhibit.highlights.push_back({*visit_.lit(), 1});
    if (pointed_) exhibit.highlights.push_back({*pointed_, 0.5f});
    gallery_->draw(frame, exhibit);
  }

  void writePlace(app::Destination& place) const override {
    walker_.writePlace(place.options);
    visit_.writePlace(place);
  }

  bool moveTo(const app::Destination& place) override {
    visit_.moveTo(place);
    cut_ = arrive();
    return true;
  }

  int steps() const override { return visit_.steps(); }
  std::optional<app::Subject> subject(const app::Destination& present) const override {
    return visit_.subject(present);
  }
  void describe(Json& state) const override { visit_.describe(state); }

  void addStats(Json& stats) const override {
    if (gallery_) gallery_->addStats(stats);
  }

  void command(std::string_view action, const Json& command) override {
    visit_.command(action, command);
    cut_ = arrive();
  }

  bool takeFile(const app::OpenedFile& file) override {
    visit_.takeFile(file);
    cut_ = arrive();
    return true;
  }

  bool takeText(std::string_view text) override {
    visit_.takeText(text);
    cut_ = arrive();
    return true;
  }

  bool click(const app::Click& click) override {
    if (visit_.panelOpen()) return true;
    const std::optional<babel::Book> book = bookAt(click.point);
    if (book && (!click.touch || book == tapped_ || book == visit_.lit())) visit_.open(*book);
    tapped_ = click.touch ? book : std::nullopt;
    return book.has_value();
  }

  app::Steering steering() const override {
    return visit_.panelOpen() ? app::Steering::None : app::Steering::FirstPerson;
  }

 private:
  /// Follows a jump of the visit's. Returns whether there has been one since the last frame.
  bool arrive() {
    const std::optional<Visit::Arrival> arrival = visit_.takeArrival();
    if (!arrival) return std::exchange(cut_, false);
    walker_.jumpTo(visit_.place(), arrival->facing);
    if (arrival->pose) walker_.apply(*arrival->pose);
    tapped_.reset();
    return true;
  }

  void listen(vec3 travel, float seconds) {
    if (!walker_.flies() && pedometer_.steps(std::hypot(travel.x, travel.z), seconds))
      cues_.push_back({sound::Event::StoneStep});
    const std::optional<int> page = visit_.openPage();
    if (std::exchange(page_, page) != page && page) cues_.push_back({sound::Event::Page});
  }

  void moveOn(Cell step) {
    if (step == Cell{}) return;
    visit_.step(step.at.q, step.at.r, step.level);
    step_ = step_ + step;
    travelled_ = travelled_ + step;
  }

  const Model* model() const { return gallery_ ? gallery_->workshop().model() : nullptr; }

  std::optional<babel::Book> bookAt(vec2 point) const {
    constexpr float kReach = 4.5f;
    if (model() == nullptr) return std::nullopt;
    const geometry::Ray ray{view_.eye, view_.rayThrough(point, tick_.pictureSize)};
    if (visit_.place().hasLectern()) {
      const geometry::Ray inner = facingCorner(kLecternCorner).toInner(ray);
      if (entryDistance(inner.origin, inverseDirection(inner), kLecternBook) < kReach) return babel::Book::lectern();
    }
    const std::optional<Strike> strike = model()->trace(walker_.cell(), ray, kReach);
    const std::optional<babel::Slot> slot = strike ? model()->slotAt(*strike) : std::nullopt;
    if (!slot) return std::nullopt;
    const hex::Axial step = strike->cell.at - walker_.cell().at;
    return babel::Book(visit_.place().moved(step.q, step.r, strike->cell.level), *slot);
  }

  app::Outbox& outbox_;
  const app::Keyboard& keyboard_;
  Visit visit_;
  Walker walker_;
  Walker::HasLectern hasLectern_ = [this](Cell step) {
    return visit_.place().moved(step.at.q, step.at.r, step.level).hasLectern();
  };
  std::optional<Gallery> gallery_;
  app::Tick tick_;
  render::View view_;
  Cell step_;                         ///< Since the last frame.
  Cell travelled_;                    ///< Since it was opened. A vantage counts from there.
  std::optional<app::Vantage> held_;  ///< For the next update.
  bool cut_ = false;
  std::optional<babel::Book> pointed_;
  std::optional<babel::Book> tapped_;
  sound::Pedometer pedometer_;
  std::optional<int> page_;
  std::vector<sound::Cue> cues_;
};

}  // namespace

std::unique_ptr<app::World> openLibrary(const app::WorldContext& context, const app::Destination& place) {
  return std::make_unique<LibraryWorld>(context, place, Gallery::Savings{});
}

std::unique_ptr<app::World> openUnculledLibrary(const app::WorldContext& context, const app::Destination& place) {
  return std::make_unique<LibraryWorld>(context, place, Gallery::Savings{.culling = false});
}

std::unique_ptr<app::World> openUninstancedLibrary(const app::WorldContext& context, const app::Destination& place) {
  return std::make_unique<LibraryWorld>(context, place, Gallery::Savings{.instancing = false});
}

}  // namespace aleph::library
