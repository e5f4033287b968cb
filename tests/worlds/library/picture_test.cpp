#include "core/hash.h"
#include "support/driver.h"
#include "support/shared_cache.h"
#include "worlds/library/library_world.h"
#include "worlds/library/show/gallery.h"
#include "worlds/library/walk/walker.h"

namespace aleph::library {
namespace {

using test::Driver;

const Cell kRoom = sampleOf(Design::Room);
constexpr float kThreeCells = 6 * kCellApothem;

struct Shot {
  Cell cell;
  render::View view;
  bool culling = true;
  vec3 detailShift{};  ///< Levels of detail are chosen for an eye this far from the view's.
};

/// Shows the Library from where no walker stands, and through any lens.
class Studio final : public app::World {
 public:
  Studio(const app::WorldContext& context, const Shot& shot)
      : gallery_(context, {.culling = shot.culling}), shot_(shot) {}

  void update(const app::Controls& /*controls*/, const app::Tick& /*tick*/) override { gallery_.workshop().update(); }
  void shift(dvec3 /*metres*/) override {}
  app::Vantage vantageOf(const Options& /*link*/) const override { return {}; }
  void hold(const app::Vantage& /*vantage*/) override {}
  app::Readiness readiness() const override { return gallery_.workshop().readiness(); }
  render::View view() const override { return shot_.view; }
  void writePlace(app::Destination& /*place*/) const override {}
  void describe(Json& /*state*/) const override {}

  void draw(render::Frame& frame) override {
    const Onlooker onlooker{shot_.cell, shot_.view.eye + shot_.detailShift, shot_.view.toClip(frame.size)};
    gallery_.draw(frame, {onlooker, babel::Place().moved(shot_.cell.at.q, shot_.cell.at.r, 0)});
  }

 private:
  Gallery gallery_;
  const Shot& shot_;
};

class Camera {
 public:
  explicit Camera(ivec2 size, bool culling = true)
      : shot_{.culling = culling}, driver_("", size, test::withSharedCache(), kinds_) {}

  Image take(Cell cell, const render::View& view, vec3 detailShift = {}) {
    shot_ = {cell, view, shot_.culling, detailShift};
    shot_.view.cut = true;
    return driver_.stillPicture();
  }

 private:
  Shot shot_;
  std::array<app::WorldKind, 1> kinds_{
      {{"library", "", [this](const app::WorldContext& context, const app::Destination&) {
          return std::make_unique<Studio>(context, shot_);
        }}}};
  Driver driver_;
};

render::View alongDoorways(int side, float metresOn, float fieldOfView) {
  return {.eye = towardSide(side) * metresOn + vec3(0, Walker::kEyeHeight, 0),
          .look = {120 + 60 * static_cast<float>(side), 0},
          .fieldOfView = fieldOfView};
}

render::View alongShaft(float pitch, float fieldOfView, float height = Walker::kEyeHeight) {
  return {.eye = {0.1f, height, 0.6f}, .look = {0, pitch}, .fieldOfView = fieldOfView};
}

vec2 pixelOf(vec3 point, const render::View& view, ivec2 size) {
  const vec4 clip = view.toClip(size) * vec4(point, 1);
  return (vec2(clip.x, -clip.y) / clip.w + 1.0f) * vec2(size) / 2.0f;
}

/// From 0 to 255.
int greenAt(const Image& picture, vec2 pixel) {
  return picture.at(static_cast<int>(pixel.x), static_cast<int>(pixel.y)).g;
}

std::string randomPose(Random& random) {
  const std::array numbers{random.between(-3, 3), random.between(-3, 3), random.between(-180, 180),
                           random.between(-1, 1)};
  return fmt::format("at={},{},3&offset={},1.62,{}&look={},{}", random.next() % 2, random.next() % 2, numbers[0],
                     numbers[1], numbers[2], 85 * numbers[3] * std::abs(numbers[3]));
}

void expectCullingChangesNothing(int poses, ivec2 size, const std::string& lens = "") {
  const std::array unculledKind{app::WorldKind{"library", "", openUnculledLibrary}};
  Driver culled("", size, test::withSharedCache());
  culled.settle();
  Driver unculled("", size, test::withSharedCache(), unculledKind);
  Random random(1);
  for (int pose = 0; pose < poses; ++pose) {
    const Json command = Json().set("action", "link").set("link", randomPose(random) + lens);
    culled.app().command(command);
    unculled.app().command(command);
    EXPECT_EQ(test::shareDiffering(culled.stillPicture(), unculled.stillPicture()), 0) << command.dump();
    EXPECT_TRUE(test::showsSomething(culled.lastPicture())) << command.dump();
    EXPECT_LE(culled.app().drawCalls(), 40);
  }
}

TEST(LibraryPicture, CullingChangesNothing) { expectCullingChangesNothing(6, {160, 90}); }
TEST(LibraryPicture, CullingChangesNothingWithoutPerspective) {
  expectCullingChangesNothing(2, {160, 90}, "&ortho=1&focus=4");
}
TEST(LibraryPicture, SlowCullingChangesNothingFromTwoHundredPoses) { expectCullingChangesNothing(200, {320, 180}); }

TEST(LibraryPicture, SlowCullingChangesNothingAlongAVista) {
  Camera culled({120, 120});
  Camera unculled({120, 120}, false);
  for (const auto& [cell, view] : {std::pair{Cell{}, alongDoorways(1, 0.7f, 30)},
                                   {kRoom, alongDoorways(3, 1.9f, 30)},
                                   {kRoom, alongShaft(-85, 40)},
                                   {kRoom, alongShaft(85, 40)}}) {
    EXPECT_EQ(test::shareDiffering(culled.take(cell, view), unculled.take(cell, view)), 0);
  }
}

TEST(LibraryPicture, NoRowOfDoorwaysEndsInTheDark) {
  constexpr ivec2 kSize(160, 90);
  Driver driver("", kSize, test::withSharedCache());
  for (int side = 0; side < hex::kSides; ++side) {
    driver.app().command(Json().set("action", "link").set("link", fmt::format("offset=0,1.62,0&look={},0", 60 * side)));
    EXPECT_GT(greenAt(driver.stillPicture(), vec2(kSize) / 2.0f), 80) << side;
  }
}

TEST(LibraryPicture, LampsShineWhereTheyHangTenLevelsUpAndDown) {
  constexpr ivec2 kSize(240, 240);
  Camera camera(kSize);
  for (const int way : {-1, 1}) {
    const render::View view = alongShaft(89.0f * static_cast<float>(way), 12);
    const Image picture = camera.take(kRoom, view);
    for (int level = 5; level <= 10; ++level) {
      const vec3 lamp = kRoom.above(way * level).placementFrom(kRoom).toOuter(lampOf(Design::Room, 0));
      const vec3 quarterTurnOn(-lamp.z, lamp.y, lamp.x);
      EXPECT_GT(greenAt(picture, pixelOf(lamp, view, kSize)),
                greenAt(picture, pixelOf(quarterTurnOn, view, kSize)) + 30)
          << way * level;
    }
  }
}

TEST(LibraryPicture, AnImpostorLooksLikeTheMeshesItStandsFor) {
  constexpr float kMidFade = (kImpostorsFromMetres + kMeshesToMetres) / 2;
  constexpr float kPastFade = kMeshesToMetres - kMidFade + 0.1f;
  constexpr float kFourLevelsOff = 4 * kLevelHeight - kMidFade;
  Camera camera({64, 64});
  for (const auto& [cell, view] : {std::pair{Cell{}, alongDoorways(1, kThreeCells - kMidFade, 9)},
                                   {kRoom, alongDoorways(0, kThreeCells - kMidFade, 9)},
                                   {kRoom, alongShaft(89, 9, kLevelHeight / 2 + kFourLevelsOff)},
                                   {kRoom, alongShaft(-89, 9, kLevelHeight / 2 - kFourLevelsOff)}}) {
    const Image meshes = camera.take(cell, view, view.look.forward() * kPastFade);
    const Image impostor = camera.take(cell, view, view.look.forward() * -kPastFade);
    EXPECT_GT(test::shareDiffering(meshes, impostor), 0.1);
    EXPECT_LT(test::shareDiffering(meshes, impostor, 32), 0.08);
  }
}

TEST(LibraryPicture, NothingPopsAsAFarCellComesNearer) {
  constexpr float kStep = 0.002f;
  Camera camera({64, 64});
  for (const Cell cell : {Cell{}, kRoom}) {
    for (const float metres : {kImpostorsFromMetres, kMeshesToMetres}) {
      const render::View view = alongDoorways(0, kThreeCells - metres, 9);
      const Image before = camera.take(cell, view, towardSide(0) * -kStep);
      const Image after = camera.take(cell, view, towardSide(0) * kStep);
      EXPECT_LT(test::shareDiffering(before, after, 32), 0.015) << metres;
    }
  }
}

/// The point of the lectern's open pages that has these texture coordinates.
vec3 spreadPoint(const geometry::Mesh& spread, vec2 uv) {
  for (size_t triangle = 0; triangle < spread.triangleCount(); ++triangle) {
    const auto corner = [&](int which) { return spread.corner(triangle, which); };
    const auto hit = geometry::intersect({vec3(uv, 1), {0, 0, -1}},
                                         {vec3(corner(0).uv, 0), vec3(corner(1).uv, 0), vec3(corner(2).uv, 0)});
    if (hit) return geometry::interpolate(corner(0).position, corner(1).position, corner(2).position, hit->weights);
  }
  ADD_FAILURE() << "off the pages";
  return {};
}

TEST(LibraryPicture, TheLecternsPagesAreBlankJustWhereTheirTextHasSpaces) {
  constexpr ivec2 kSize(900, 600);
  constexpr ivec2 kGrid(babel::kLineSymbols, babel::kPageSymbols / babel::kLineSymbols);
  const render::View view{.eye = {-1.9f, 2, 0}, .look = {270, -58}, .fieldOfView = 24};
  const Image picture = Camera(kSize).take({}, view);
  const auto blueprints = vestibuleBlueprints();
  geometry::MeshBuilder builder;
  std::ranges::find(blueprints, Role::Spread, &Blueprint::role)->model(builder);
  const geometry::Mesh spread = builder.finish();

  for (const int page : {0, 1}) {
    const auto pixelAt = [&](vec2 place) {
      const vec2 onPage = glm::mix(kPageMargins, 1.0f - kPageMargins, place / vec2(kGrid));
      return pixelOf(spreadPoint(spread, onPage + vec2(page, 0)), view, kSize);
    };
    EXPECT_EQ(pixelAt({1, 1}).x > kSize.x / 2.0f, page == 1);
    EXPECT_GT(glm::min(pixelAt({9, 9}).x - pixelAt({1, 1}).x, pixelAt({9, 9}).y - pixelAt({1, 1}).y), 0);

    int misread = 0;
    for (int index = 0; const char symbol : babel::Book::lectern().page(page)) {
      const vec2 corner(ivec2(index % kGrid.x, index / kGrid.x));
      ++index;
      if (symbol == ',' || symbol == '.') continue;
      int darkest = 255;
      for (const float x : {0.22f, 0.5f, 0.78f}) {
        for (const float y : {0.3f, 0.5f, 0.68f}) {
          darkest = std::min(darkest, greenAt(picture, pixelAt(corner + vec2(x, y))));
        }
      }
      const int betweenLines = greenAt(picture, pixelAt(corner + vec2(0.5f, 0)));
      misread += (darkest > 0.9 * betweenLines) != (symbol == ' ') ? 1 : 0;
    }
    EXPECT_LE(misread, 40) << page;  // A blank page gets about 2,900 wrong, and another text 220.
  }
}

TEST(LibraryPicture, FewCellsOfTheLevelAreInSight) {
  Random random(2);
  std::vector<int64_t> counts;
  for (int pose = 0; pose < 20'000; ++pose) {
    Walker walker(babel::Place().moved(pose % 2, pose / 2 % 2, 0), {});
    walker.apply(readLeniently(randomPose(random)).options);
    const mat4 toClip = render::View{.eye = walker.eye(), .look = walker.look(), .fieldOfView = 62}.toClip({2100, 900});
    counts.push_back(std::ranges::count(culledSight({walker.cell(), walker.eye(), toClip}).glimpses, 0,
                                        [](const Glimpse& glimpse) { return glimpse.cell.level; }));
  }
  std::ranges::sort(counts);
  EXPECT_GE(counts[counts.size() / 2], 2);
  EXPECT_LE(counts[counts.size() / 2], 7);
  EXPECT_LE(counts.back(), 16);
}

TEST(LibraryPicture, TheWrapCannotBeSeen) {
  const auto from = [](const char* link) { return Driver(link, {320, 180}, test::withSharedCache()).stillPicture(); };
  for (const char* look : {"&look=0,0", "&look=170,10"}) {
    const Image before = from(fmt::format("at=0,1,0&offset=0,1.62,3.031{}", look).c_str());
    const Image after = from(fmt::format("at=0,2,0&offset=0,1.62,-3.031{}", look).c_str());
    EXPECT_LT(test::shareDiffering(before, after, 12), 0.005);
    EXPECT_TRUE(test::showsSomething(after));
  }
}

TEST(LibraryPicture, OneTapLightsABookAndASecondOpensIt) {
  Driver driver("at=1,0,0&offset=0,1.62,1.8&look=180,0", {160, 90}, test::withSharedCache());
  driver.app().input().setSize({160, 90});
  const Image before = driver.stillPicture();
  const auto tap = [&] {
    using enum app::PointerEvent::Phase;
    for (const auto phase : {Down, Up}) driver.app().input().pointer({phase, {83, 45}, {}, true});
    driver.update();
    return driver.app().state()["library"];
  };
  EXPECT_EQ(tap()["pointed"]["title"].text(), babel::Location::parse("1,0,0,1,3,17").book()->title());
  EXPECT_GT(test::shareDiffering(before, driver.stillPicture(), 12), 0.01);
  EXPECT_FALSE(tap()["reader"].isNull());
}

}  // namespace
}  // namespace aleph::library
