#pragma once

#include "scene/edits/carved_entities.h"
#include "scene/ground/chunk_coord.h"
#include "scene/model_stock.h"
#include "scene/outlook.h"
#include "scenery/layout/layout.h"

namespace aleph::scene {

struct ThingSettings {
  int voxelsPerMetre = 50;  ///< Of the nearest models.
  bool coarseFirst = true;  ///< Whether the first picture makes do with bodies.
  float lowReach = 200;     ///< Metres, of bushes and rocks. Patches of plants end at half of it.
  float near = 0;           ///< The first picture waits for the regions within so many metres of the focus.
};

/// A thing that is in the scene, and may move, glow or be heard.
struct Fixture {
  const scenery::Thing* thing;
  const scenery::Measures* measures;
  voxel::EntityId entity;
};

/// What an entity is, for one who points at it.
struct Identity {
  std::optional<scenery::Thing> thing;  ///< The very part, if it is a generator's.
  WorldPosition pivot;                  ///< That a stroke removes it by.
};

/// Keeps an entity in a scene for each thing of the layout that is near enough. Low things are there within their
/// reach, and tall ones on the squares that the ground names. Each has the coarsest model whose voxel is under a pixel.
class ResidentThings {
 public:
  ResidentThings(const Loader& loader, voxel::Scene& scene, CarvedEntities& entities, const scenery::Layout& layout,
                 scenery::Season season, const ThingSettings& settings);
  ResidentThings(const ResidentThings&) = delete;
  ResidentThings& operator=(const ResidentThings&) = delete;

  /// After the entities' own.
  void restroke(const edit::Strokes& changes);
  /// Nothing if it is not one of these things.
  std::optional<Identity> identify(voxel::EntityId entity) const;

  /// Each frame: begin, want each square's tall things, and finish with the squares whose things are to be shown.
  /// Fine models that have stand-ins wait until the picture `isShown`.
  void beginFrame(const Outlook& outlook, bool isShown);
  /// Returns whether they could be shown.
  bool wantTall(ChunkCoord square);
  void finishFrame(std::span<const ChunkCoord> squares);
  /// Tells the load tracker how far the models are, until they have all been there once.
  void report(bool isShown);

  /// Whether all that is wanted is there, each with its own model; and whether the first picture has what it needs.
  bool hasAll() const { return missing_ == 0; }
  bool hasNear() const { return missingNear_ == 0; }
  /// Of the nearest models: that of the bodies until the fine ones have first arrived.
  int voxelsPerMetre() const {
    return hasHadAll_ || !settings_.coarseFirst ? settings_.voxelsPerMetre : scenery::kBodyVoxelsPerMetre;
  }
  /// Buildings, doors, furniture and wheels, and the plants whose sway could be seen. They last until the next frame.
  std::span<const Fixture> fixtures() const { return fixtures_; }
  size_t spareBytes() const { return stock_.spareBytes(); }

 private:
  struct Resident {
    scenery::Thing thing;
    scenery::Measures measures;
    land::Point house;      ///< For what is indoors, its building's place,
    float houseHeight = 0;  ///< and its height.
    size_t since = 0;       ///< The first stroke that applies to it. Only a stamped one has more than 0.
    bool isRemoved = false;
    bool isOnShownSquare = false;  ///< For a tall one.
    int voxelsPerMetre = 0;        ///< Of its entity's model, or 0 while it has none.
    bool hasClearPanes = false;
    voxel::EntityId entity;
  };

  /// All that the choice of a patch's models depends on.
  struct Stamp {
    land::Point eye, focus;
    float pixelAngle = 0;
    bool takesFine = false;
    bool isLow = false;  ///< Whether the eye is near enough the ground to look into windows.

    bool operator==(const Stamp&) const = default;
  };

  /// One storey of a region.
  struct Patch {
    std::vector<Resident> residents;
    std::vector<scenery::Specimen> lackingBodies;
    std::optional<Stamp> stamp;  ///< That its models were last chosen by.
    int revision = 0;            ///< The stock's, then.
    bool lacksModels = false;    ///< Some of those had not arrived,
    bool lacksStandIns = false;  ///< or not even what the first picture needs.
    bool hasFine = false;
    bool hasStamps = false;
  };

  static void addTo(Patch& patch, const scenery::Thing& whole, size_t since = 0);
  void followPlacings(StreamKey key, Patch& patch);
  bool want(StreamKey key);
  double staleness(StreamKey key) const;
  void release(StreamKey key);
  /// At 0 it is taken out of the scene.
  void show(Resident& resident, int voxelsPerMetre, bool hasClearPanes = false);
  void place(Resident& resident);
  void showTall(ChunkCoord square, bool isShown);
  float reachOf(scenery::Storey storey) const;
  float reachOf(int voxelsPerMetre) const;
  int scaleFor(scenery::Storey storey, const Resident& resident) const;
  bool isStale(StreamKey key, const Patch& patch) const;
  void renew(StreamKey key, Patch& patch);
  void renewPatches();
  void listFixtures();

  LoadTracker& load_;
  CarvedEntities& entities_;
  uint64_t seed_;
  ModelStock stock_;
  ThingSettings settings_;
  Outlook outlook_;
  Stamp stamp_;
  float farthestTall_ = 0;
  std::map<StreamKey, Patch> held_;
  std::vector<ChunkCoord> squares_;
  std::vector<Fixture> fixtures_;
  std::optional<Stamp> listedAt_;
  int changes_ = 0;  ///< In this frame.
  int missing_ = 0;
  int missingNear_ = 0;
  bool isShown_ = false;
  bool hasHadAll_ = false;
  std::shared_ptr<Stream> stream_;
};

}  // namespace aleph::scene
