#include "app/saves.h"

#include "app/shared_options.h"
#include "core/error.h"
#include "core/hash.h"
#include "core/text.h"

namespace aleph::app {
namespace {

/// It is also a file's name, on any system.
bool isName(std::string_view name) {
  const auto isBarred = [](unsigned char letter) {
    return letter < ' ' || std::string_view(R"(/\:*?"<>|)").find(static_cast<char>(letter)) != std::string_view::npos;
  };
  return !name.empty() && name.size() <= Saves::kMostNameBytes && !name.starts_with('.') && name == trim(name) &&
         std::ranges::none_of(name, isBarred);
}

std::string checkedName(std::string_view text) {
  std::string_view name = trim(text);
  if (name.ends_with(edit::kWorldEnding)) name.remove_suffix(edit::kWorldEnding.size());
  if (isName(name)) return std::string(name);
  refuse(R"(a world cannot be named {}; use up to {} bytes, with no dot at the start and none of / \ : * ? " < > |)",
         excerpt(text), Saves::kMostNameBytes);
}

std::string ownNameFor(const Options& options) {
  const std::string seed = options.text("seed");
  const std::string variants = options.has("variants") ? fmt::format(", {} variants", options.text("variants")) : "";
  if (seed == kSeedOption.fallback) return "My valley" + variants;
  const std::string name = fmt::format("My valley of {}{}", seed, variants);
  // Some file systems take two cases of a letter for one.
  return isName(name + " 1000") && seed == lowerCase(trim(seed))
             ? name
             : fmt::format("My valley {:08x}{}", hashRange(seed) >> 32, variants);
}

Save::Source sourceOf(const Destination& place, bool isLive) {
  if (place.file) {
    const std::string stem = place.file->name.substr(0, place.file->name.rfind('.'));
    return {.name = isName(stem + " 1000") ? stem : "Opened world", .file = place.file};
  }
  if (!place.options.text("edits").empty()) return {.name = "Shared world", .link = place.options.text("edits")};
  if (place.options.has("save")) return {checkedName(place.options.text("save"))};
  return {isLive ? ownNameFor(place.options) : "", true};
}

std::string describeSize(uint64_t bytes) {
  if (bytes < 1000) return fmt::format("{} bytes", bytes);
  return bytes < 1'000'000 ? fmt::format("{} kB", bytes / 1000)
                           : fmt::format("{:.1f} MB", static_cast<double>(bytes) / 1e6);
}

}  // namespace

std::shared_ptr<Save> Saves::open(const Destination& place) {
  const Save::Source source = sourceOf(place, isLive_);
  // Back may lead to a place from before the work went to a new world.
  if (present_ && !source.name.empty() && (source == opened_ || source == present_->source())) return present_;
  present_ = std::make_shared<Save>(storage_, outbox_, source);
  opened_ = source;
  present_->load();
  return present_;
}

void Saves::refresh() {
  if (storage_ == nullptr) return;
  storage_->list(whileAlive([this](std::vector<StoredItem> items) {
    std::erase_if(items,
                  [](const StoredItem& item) { return !item.name.ends_with(edit::kWorldEnding) || item.bytes == 0; });
    for (StoredItem& item : items) item.name.resize(item.name.size() - edit::kWorldEnding.size());
    std::ranges::sort(items, {}, [](const StoredItem& item) { return lowerCase(item.name); });
    listed_ = std::move(items);
  }));
}

std::string Saves::create(std::string_view text, const Options& view) {
  std::string name = checkedName(text);
  if (std::ranges::count(listed_, name, &StoredItem::name) > 0)
    refuse("there is a world named {} already", excerpt(name));
  const edit::Setting setting = present_->world().setting();
  present_ = std::make_shared<Save>(storage_, outbox_, opened_ = {name});
  present_->suggest(setting);
  present_->keepNow(view);
  return name;
}

void Saves::copy(const std::string& name) {
  const auto tell = whileAlive([this](const std::optional<std::string>& copied) {
    if (!copied) outbox_->notice("The copy could not be stored. Is the disk full?");
    refresh();
  });
  if (storage_ == nullptr) return;
  storage_->read(itemOf(checkedName(name)), whileAlive([=, this](const std::optional<std::string>& bytes) {
                   bytes ? storeAsNew(*storage_, isName(name + " 1000") ? name : "Copy", *bytes, tell) : tell(bytes);
                 }));
}

void Saves::remove(const std::string& name) {
  const std::string item = itemOf(checkedName(name));
  if (storage_ == nullptr) return;
  if (present_ && present_->source().isStored() && present_->source().name == name)
    std::exchange(present_, {})->abandon();
  storage_->remove(item, whileAlive([this](bool isRemoved) {
                     if (!isRemoved) outbox_->notice("That world could not be deleted.");
                     refresh();
                   }));
}

Json Saves::describe() const {
  Json::Array items;
  for (const StoredItem& item : listed_) {
    const bool isOpen = present_ && present_->source().isStored() && present_->source().name == item.name;
    items.push_back(Json().set("name", item.name).set("detail", describeSize(item.bytes)).set("isOpen", isOpen));
  }
  return items;
}

}  // namespace aleph::app
