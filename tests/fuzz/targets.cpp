#include "fuzz/targets.h"

#include <cassert>

#include "aleph/babel.h"
#include "app/bookmarks.h"
#include "app/picture_link.h"
#include "core/disk_cache.h"
#include "core/options.h"
#include "core/pasted_link.h"
#include "core/text.h"
#include "edit/records.h"
#include "edit/saved_world.h"
#include "runtime/recording.h"
#include "scene/ground/chunk.h"
#include "support/declared_options.h"
#include "support/nbt_bytes.h"
#include "voxel/model_file.h"
#include "voxel/single_ray.h"
#include "voxel/vox_bytes.h"
#include "worlds/library/visit/places.h"

namespace aleph::test {
namespace {

/// Answers at once. Whatever is written last is what every name holds.
class OneItem final : public Storage {
 public:
  void read(const std::string&, std::function<void(std::optional<std::string>)> done) override { done(bytes); }
  void write(const std::string& itemName, std::string contents, Done done) override {
    name = itemName;
    bytes = std::move(contents);
    done(true);
  }
  void append(const std::string&, uint64_t, std::string, std::function<void(Appended)> done) override {
    done(Appended::Failed);
  }
  void remove(const std::string&, Done done) override { done(true); }
  void list(std::function<void(std::vector<StoredItem>)> done) override { done({{name, bytes.size()}}); }
  void poll() override {}

  std::string name;
  std::string bytes;
};

babel::Location somePage() { return babel::search("a needle", babel::Mode::Noise).location; }

void parseLink(std::string_view text) {
  Options options;
  options.applyLink(text);
  const Query place = options.query(OptionScope::Place);
  const std::string written = formatQuery(place);
  // Only a seed may end a link in punctuation, which is otherwise taken for the sentence's.
  const bool isTrimmed =
      !place.empty() && place.back().first != "seed" && unwrapped(place.back().second) != place.back().second;
  assert(isTrimmed || formatQuery(readLeniently(written).options.query(OptionScope::Place)) == written);
  options.look({});
  options.mapPlace("lamp", {});
}

void parseLocation(std::string_view text) {
  const babel::Location location = babel::Location::parse(text);
  if (const auto link = location.link()) assert(babel::Location::parse(*link) == location);
}

/// A whole file is too long to mutate, so the input replaces its head.
void parseBabelFile(std::string_view head) {
  static const std::string kFile = somePage().file();
  const babel::Location location = babel::Location::fromFile(std::string(kFile).replace(0, head.size(), head));
  assert(babel::Location::fromFile(location.file()) == location);
}

void parseModelFile(std::string_view bytes) {
  const auto file = voxel::ModelFile::readToShow(bytes, "fuzzed");
  if (file.units() > 10'000 || (file.magica() != nullptr && file.magica()->placed.size() > 1000)) return;
  const voxel::Scene scene(file.instances(0.1f));
  traceRay(scene, {{3, 4, 5}, {-3, -4, -5}});
}

std::vector<std::string> buildSeeds() {
  const nbt::Blocks blocks{{3, 2, 2},
                           {"air", "oak_stairs[facing=east,half=top]", "mod:thing", "glass_pane", "lantern"},
                           [](ivec3 cell) { return (cell.x + 2 * cell.y + cell.z) % 5; }};
  const std::string legacy = nbt::file({{"Width", nbt::int16(3)},
                                        {"Height", nbt::int16(1)},
                                        {"Length", nbt::int16(1)},
                                        {"Blocks", nbt::bytes("\1\65\100")},
                                        {"Data", nbt::bytes("\2\5\1")},
                                        {"AddBlocks", nbt::bytes("\20")}});
  return {blocks.sponge(2), blocks.sponge(3), blocks.litematic(), blocks.structure(), legacy, nbt::gzipped(legacy)};
}

std::vector<std::string> pictureSeeds() {
  return {std::string(app::kPngHeadBytes, ' ') +
          pngChunksOf(app::Destination{.file = std::make_shared<app::OpenedFile>("a.vox")}.with("look", "1,2"))};
}

std::vector<std::string> voxSeeds() {
  const std::string model = voxModel({3, 4, 5}, {{0, 1, 2, 3}, {2, 3, 4, 250}});
  return {
      voxFile(model + voxChunk("MATT", voxInts({3, 1, 0x3f000000, 3, 0, 0}))),
      voxFile(model + voxTransform(0, 1) + voxGroup(1, {2, 2}) + voxTransform(2, 3, {{"_t", "1 -2 3"}, {"_r", "40"}}) +
              voxShape(3, 0) + voxMaterial(3, {{"_type", "_glass"}, {"_trans", "0.5"}}))};
}

void parseWorld(std::string_view bytes) {
  edit::SavedWorld world = edit::SavedWorld::read(std::string(bytes), "it");
  while (world.redo()) {
  }
  const edit::SavedWorld again = edit::SavedWorld::read(world.bytes(), "it");
  assert(again.loss().empty() && again.strokes().size() == world.strokes().size());
  if (world.strokes().empty()) return;
  static const scenery::Layout kPlain = scenery::Layout::bare(land::Land("", [](double, double) { return 1.0; }));
  const auto coord = scene::ChunkCoord::under(land::Point::under(edit::positionOf(world.strokes()[0].at)), 64);
  scene::makeChunk({.layout = kPlain, .strokes = world.strokes()}, coord, scene::ChunkDetail::Draft);
}

/// The fuzzer would seldom find a right checksum, so each line of the input gets one.
void parseRecords(std::string_view lines) {
  std::string file = edit::SavedWorld({"aleph", 3}).bytes();
  for (const std::string_view line : split(lines, '\n')) {
    if (!line.empty()) writeRecord(file, static_cast<edit::RecordKind>(line[0]), line.substr(1));
  }
  parseWorld(file);
}

std::vector<std::string> worldSeeds() {
  edit::SavedWorld world({"oak", 2});
  const uint16_t model = world.add(edit::ImportedFile{"a.vox", "VOX "});
  world.add({{.span = {9000, 0, 1}, .half = {4000, 5, 300}, .action = edit::Action::Add, .tip = edit::Tip::Box},
             {.action = edit::Action::Stamp, .stamp = {.isImported = true, .model = model}}});
  world.undo();
  return {world.bytes()};
}

std::string cacheEntry(const std::string& contents) {
  OneItem storage;
  DiskCache(&storage, kCacheCapBytes, 1).open("key")->store(contents);
  return storage.bytes;
}

void parseCacheEntry(std::string_view bytes) {
  OneItem storage;
  storage.bytes = bytes;
  DiskCache cache(&storage, kCacheCapBytes, 1);
  const std::optional<std::string> contents = cache.open("key")->take();
  if (!contents) throw InputError("a miss");
  assert(cacheEntry(*contents) == bytes);  // The fuzzer finds right checksums too.
}

OneItem storedBookmark() {
  OneItem storage;
  app::Outbox outbox;
  const app::Destination place{readLeniently(somePage().link().value()).options};
  app::Bookmarks(&storage, outbox).add({place, "identity", "a needle", "Room"}, "Søren");
  return storage;
}

void parseBookmark(std::string_view bytes) {
  static const OneItem kSound = storedBookmark();
  OneItem storage = kSound;
  storage.bytes = bytes;
  app::Outbox outbox;
  app::Bookmarks bookmarks(&storage, outbox);
  bookmarks.refresh();
  const Json listed = Json::parse(bookmarks.describe().dump());
  if (listed.array().empty()) throw InputError("not listed");
  bookmarks.open(listed.array()[0]["id"].text(), [](const app::Destination& place) { library::locationOf(place); });
}

std::vector<std::string> exportSeeds() {
  app::Bookmark bookmark = app::readEntry("", storedBookmark().bytes);
  bookmark.place.set("file", "a.vox");
  return {app::writeExport(std::array{app::BookmarkWithFile{bookmark, "VOX "}})};
}

void parseExport(std::string_view bytes) {
  const std::string written = app::writeExport(app::readExport(bytes));
  assert(app::writeExport(app::readExport(written)) == written);
}

}  // namespace

bool FuzzTarget::run(std::string_view input) const {
  try {
    parse(input);
    return true;
  } catch (const InputError&) {
    return false;
  }
}

const std::map<std::string, FuzzTarget>& fuzzTargets() {
  using Seeds = std::vector<std::string>;
  static const std::map<std::string, FuzzTarget> kTargets{
      {"link",
       {parseLink,
        [] {
          return Seeds{
              "https://example.org/"
              "?perf#world=valley&seed=S%C3%B8+n&vpm=100&at=12,3,40&look=35,-10&lamp=1.5,2&time=night",
              "(<World=Terrain&amp;pgae=7&\r\n> seed=f(x)?utm_source=a>)."};
        }}},
      {"location",
       {parseLocation,
        [] {
          return Seeds{"1,0,-3,1,3,17,410", "lectern,2", somePage().link().value(), somePage().identifier().value(),
                       "world=library&jump=x&walk=1,2,3&babel=1"};
        }}},
      {"babel", {parseBabelFile, [] { return Seeds{somePage().file().substr(0, 96)}; }}},
      {"vox", {parseModelFile, voxSeeds}},
      {"build", {parseModelFile, buildSeeds}},
      {"picture", {[](std::string_view bytes) { linkIn(app::OpenedFile{"a.png", std::string(bytes)}); }, pictureSeeds}},
      {"world", {parseWorld, worldSeeds}},
      {"records", {parseRecords, [] { return Seeds{"\4\41abcdef\377\30\3\n\4\10xyz\377\70\n\5\n\2at=1"}; }}},
      {"cache", {parseCacheEntry, [] { return Seeds{cacheEntry("what was stored")}; }}},
      {"bookmark", {parseBookmark, [] { return Seeds{storedBookmark().bytes}; }}},
      {"replay",
       {[](std::string_view text) { runtime::Replay::read(text, "a"); },
        [] {
          return Seeds{R"({"replay":1,"saved":"YQ=="})"
                       "\n"
                       R"({"steps":2,"look":[1,2],"eye":"1,2,3","held":["a"],"pointer":[0,0,1],"hour":3})"};
        }}},
      {"export", {parseExport, exportSeeds}},
  };
  return kTargets;
}

}  // namespace aleph::test
