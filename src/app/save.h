#pragma once

#include "app/destination.h"
#include "app/outbox.h"
#include "core/clock.h"
#include "core/storage.h"
#include "edit/saved_world.h"

namespace aleph::app {

/// The name under which a world is stored.
std::string itemOf(std::string_view name);

/// Stores bytes under a name that is not taken: `name`, or else "`name` 2" and so on. Gives that, or nothing.
void storeAsNew(Storage& storage, std::string name, const std::string& bytes,
                std::function<void(std::optional<std::string>)> done);

/// An open world, and the keeping of it. Its item is only ever added to, and only if it is as this window left it.
/// Otherwise the work goes to a new world, so neither a second window nor a damaged file is ever overwritten.
class Save : public std::enable_shared_from_this<Save> {
 public:
  /// Where it came from, which is also how a place names it.
  struct Source {
    std::string name;    ///< Among the stored worlds. With a file or a link, the one that it would like.
    bool isOwn = false;  ///< It is the one that the valley opens with, so no place need name it.
    std::shared_ptr<const OpenedFile> file;
    std::string link;  ///< The option `edits`.

    bool isStored() const { return !file && link.empty() && !name.empty(); }
    bool operator==(const Source&) const = default;
  };

  /// `storage` may be null. Throws InputError for a file or a link that cannot be read.
  Save(Storage* storage, std::shared_ptr<Outbox> outbox, Source source);
  ~Save();
  Save(const Save&) = delete;
  Save& operator=(const Save&) = delete;

  /// Reads a stored world, which takes a while.
  void load();
  bool isLoading() const { return isLoading_; }
  /// True once, when `load` has found a world, with which the valley must be opened anew.
  bool takeArrival() { return std::exchange(hasArrived_, false); }

  /// Whether it has a setting of its own. One that has none takes that of the valley that shows it.
  bool isSet() const { return isSet_; }
  void suggest(const edit::Setting& setting);
  edit::SavedWorld& world() { return world_; }
  const Source& source() const { return source_; }

  /// Gives a place this world's setting, and its view if the place has none.
  void applyTo(Options& options) const;
  void writePlace(Destination& place) const;

  /// Each frame: stores what is new. `view` is asked now and then.
  void keep(const std::function<Options()>& view);
  /// Stores it though it has no strokes, with this view.
  void keepNow(const Options& view);
  /// Stops storing it, as when its item is deleted.
  void abandon() { storage_ = nullptr; }
  /// Whether some of it could not be stored.
  bool hasFailed() const { return hasFailed_; }
  /// In this window.
  bool wasWorkedOn() const { return wasWorkedOn_; }
  Effect download(const Options& view) const;

 private:
  void adopt(std::shared_ptr<const std::string> bytes, std::string_view name);
  void setView(const Options& view);
  void write();
  void fork();

  Storage* storage_;
  std::shared_ptr<Outbox> outbox_;
  Source source_;
  edit::SavedWorld world_{{}};
  std::string item_;      ///< Empty while it has none that it may add to.
  size_t stored_ = 0;     ///< Bytes.
  size_t attempted_ = 0;  ///< As far as the last write went, whether or not it succeeded.
  std::optional<Stopwatch> sinceView_;
  bool isSet_ = false;
  bool isLoading_ = false;
  bool hasArrived_ = false;
  bool isWriting_ = false;
  bool hasFailed_ = false;
  bool wasWorkedOn_ = false;
};

}  // namespace aleph::app
