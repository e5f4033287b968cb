#include "app/save.h"

#include "core/base64.h"
#include "core/error.h"

namespace aleph::app {
namespace {

constexpr std::array<std::string_view, 9> kViewOptions{"camera", "at",     "look",    "distance", "indoors",
                                                       "time",   "season", "weather", "lantern"};
constexpr auto kCameraOptions = std::span(kViewOptions).first<4>();

std::string viewOf(const Options& options) {
  Query query;
  for (const std::string_view name : kViewOptions) {
    if (options.has(name)) query.emplace_back(name, options.text(name));
  }
  return formatQuery(query);
}

void storeNumbered(Storage& storage, std::string name, int number, const std::string& bytes,
                   std::function<void(std::optional<std::string>)> done) {
  const std::string tried = number == 1 ? name : fmt::format("{} {}", name, number);
  storage.append(itemOf(tried), 0, bytes, [=, &storage, done = std::move(done)](Storage::Appended outcome) {
    if (outcome == Storage::Appended::Conflict) return storeNumbered(storage, name, number + 1, bytes, done);
    done(outcome == Storage::Appended::Whole ? std::optional(tried) : std::nullopt);
  });
}

}  // namespace

std::string itemOf(std::string_view name) { return fmt::format("{}{}", name, edit::kWorldEnding); }

void storeAsNew(Storage& storage, std::string name, const std::string& bytes,
                std::function<void(std::optional<std::string>)> done) {
  storeNumbered(storage, std::move(name), 1, bytes, std::move(done));
}

Save::Save(Storage* storage, std::shared_ptr<Outbox> outbox, Source source)
    : storage_(storage), outbox_(std::move(outbox)), source_(std::move(source)) {
  if (source_.file) {
    item_ = source_.file->path;
    adopt({source_.file, &source_.file->bytes}, excerpt(source_.file->name));
  } else if (!source_.link.empty()) {
    adopt(std::make_shared<std::string>(fromBase64(source_.link)), "the world in the link");
  } else if (!source_.name.empty()) {
    item_ = itemOf(source_.name);
  }
}

// Storage finishes what it was asked, in order, though nobody is left to hear of it.
Save::~Save() {
  if (storage_ == nullptr || !isWriting_ || item_.empty() || world_.byteCount() == attempted_) return;
  storage_->append(item_, attempted_, world_.bytes(attempted_), [](Storage::Appended) {});
}

void Save::adopt(std::shared_ptr<const std::string> bytes, std::string_view name) {
  world_ = edit::SavedWorld::read(std::move(bytes), name);
  stored_ = attempted_ = world_.byteCount();
  isSet_ = true;
  if (world_.loss().empty()) return;
  outbox_->notice(asSentence(world_.loss()) + " It is left as it is.");
  item_.clear();
}

void Save::load() {
  if (storage_ == nullptr || !source_.isStored()) return;
  isLoading_ = true;
  storage_->read(item_, [weak = weak_from_this()](std::optional<std::string> bytes) {
    const auto self = weak.lock();
    if (!self) return;
    self->isLoading_ = false;
    const std::string name = excerpt(self->source_.name);
    if (bytes && !bytes->empty()) {
      self->outbox_->noticeRefusal(
          [&] { self->adopt(std::make_shared<std::string>(std::move(*bytes)), "the world " + name); });
      self->hasArrived_ = self->isSet_;
    } else if (!self->source_.isOwn) {
      self->outbox_->notice(fmt::format("No world named {} is stored here, so this one is empty.", name));
    }
  });
}

void Save::suggest(const edit::Setting& setting) {
  if (isSet_) return;
  world_ = edit::SavedWorld(setting);
  attempted_ = world_.byteCount();
}

void Save::applyTo(Options& options) const {
  if (!isSet_ || source_.isOwn) return;  // The own world is found by the place's seed, and has the place's view.
  options.set("seed", world_.setting().seed);
  options.set("variants", std::to_string(world_.setting().variants));
  if (std::ranges::any_of(kCameraOptions, [&](std::string_view name) { return options.has(name); })) return;
  const Options view = readLeniently(world_.view()).options;
  for (const std::string_view name : kViewOptions) {
    if (view.has(name) && !options.has(name)) options.set(name, view.text(name));
  }
}

void Save::writePlace(Destination& place) const {
  if (!source_.isStored() || source_.isOwn) return;
  place.file = nullptr;
  place.options.erase("edits");
  place.options.set("save", source_.name);
}

void Save::setView(const Options& view) {
  outbox_->noticeRefusal([&] { world_.setView(viewOf(view)); });
  sinceView_.emplace();
}

void Save::keep(const std::function<Options()>& view) {
  constexpr double kBetweenViews = 60'000;  // Milliseconds. A view takes the bytes of four strokes.
  if (isWriting_ || world_.byteCount() == attempted_) return;
  wasWorkedOn_ = true;
  if (!sinceView_ || sinceView_->milliseconds() > kBetweenViews) setView(view());
  write();
}

void Save::keepNow(const Options& view) {
  if (isLoading_) return;
  setView(view);
  if (!isWriting_ && stored_ < world_.byteCount()) write();
}

void Save::write() {
  isSet_ = true;
  attempted_ = world_.byteCount();
  if (storage_ == nullptr || source_.name.empty()) return;
  isWriting_ = true;
  if (item_.empty()) return fork();
  storage_->append(item_, stored_, world_.bytes(stored_), [weak = weak_from_this()](Storage::Appended outcome) {
    const auto self = weak.lock();
    if (!self) return;
    if (outcome == Storage::Appended::Conflict && self->storage_ != nullptr) {
      self->outbox_->notice("That world was changed elsewhere, and is left as it is.");
      return self->fork();
    }
    self->isWriting_ = false;
    self->hasFailed_ = outcome != Storage::Appended::Whole;
    if (!self->hasFailed_) self->stored_ = self->attempted_;
  });
}

void Save::fork() {
  item_.clear();
  attempted_ = world_.byteCount();
  storeAsNew(*storage_, source_.name, world_.bytes(),
             [weak = weak_from_this()](const std::optional<std::string>& name) {
               const auto self = weak.lock();
               if (!self) return;
               self->isWriting_ = false;
               self->hasFailed_ = !name;
               if (!name) return;
               self->source_ = {*name};
               self->item_ = itemOf(*name);
               self->stored_ = self->attempted_;
               self->outbox_->notice(fmt::format("Your work is kept in a new world, {}.", excerpt(*name)));
             });
}

Effect Save::download(const Options& view) const {
  edit::SavedWorld copy = world_;
  copy.setView(viewOf(view));
  return {Effect::Kind::SaveFile, copy.bytes(), itemOf(source_.name.empty() ? "valley" : source_.name)};
}

}  // namespace aleph::app
