#include "edit/saved_world.h"
#include "valley_visitor.h"
#include "voxel/single_ray.h"

namespace aleph::test::valley {
namespace {

using edit::Action;
using edit::Stroke;
using voxel::Stuff;

const std::string kStill = "rats=0&wind=0&";
const land::Point kMeadow = land::Point{} + vec2(-2062, -178);

class Builder : public Visitor {
 public:
  explicit Builder(const std::string& options) : Visitor(kStill + options) {}

  void send(const char* action, const char* key = "value", Json value = {}) {
    app().command(Json().set("action", action).set(key, std::move(value)));
    settle();
  }

  void tap(vec2 at = vec2(kSize) / 2.0f) {
    for (int wait = 0; wait < 3; ++wait) update(0.2);  // Or it would be a double click.
    for (const Phase phase : {Phase::Down, Phase::Up}) point(phase, at);
    settle();
  }

  /// What is drawn along a ray from the eye, and how far away.
  std::pair<float, voxel::Material> seenAt(vec2 pixel = vec2(kSize) / 2.0f) {
    const render::View view = app().world().view();
    const voxel::Scene& scene = *app().world().scene();
    const auto hit = traceRay(scene, {view.eye, view.rayThrough(pixel / vec2(kSize), kSize)});
    if (!hit) return {INFINITY, {}};
    return {hit->distance, scene.paletteOf(scene.records()[hit->slot])[hit->material]};
  }
};

std::string from(const WorldPosition& eye, vec3 toward) {
  return fmt::format("camera=fly&at={}&look={},{}", formatPosition(eye), degrees(std::atan2(toward.x, -toward.z)),
                     degrees(std::asin(normalize(toward).y)));
}

WorldPosition over(land::Point place, float metres) { return place.at(layout().spotAt(place).height + metres); }

std::string editsOf(std::vector<Stroke> strokes) {
  edit::SavedWorld world({"aleph", 1});
  world.add(std::move(strokes));
  return "edits=" + world.toLink(8000).value() + "&";
}

TEST(Building, EachToolDoesItsWorkADragIsOneStepAndUndoingAllGivesTheSamePicture) {
  Builder builder(from(over(kMeadow, 5), {0, -1, -0.4f}));
  const Image untouched = builder.stillPicture(2);
  const std::string look = builder.place().text("look");
  const float ground = builder.seenAt().first;
  builder.send("dig");
  builder.send("size", "value", 14);
  builder.tap();
  EXPECT_NEAR(builder.seenAt().first, ground + 0.75f, 0.2f);

  builder.send("add");
  builder.send("stuff", "name", "thatch");
  builder.send("size", "value", 11);
  builder.point(Phase::Down, {30, 15});
  for (int x = 40; x <= 130; x += 30) builder.point(Phase::Move, {x, 15});
  builder.point(Phase::Up, {130, 15});
  builder.settle();
  for (int x = 30; x <= 130; x += 5) EXPECT_EQ(builder.seenAt({x, 15}).second.stuff, Stuff::Roofing) << x;
  EXPECT_EQ(builder.place().text("look"), look);

  builder.send("paint");
  builder.send("stuff", "name", "2040f0");
  builder.tap();
  EXPECT_EQ(builder.seenAt().second.colour, (std::array<uint8_t, 3>{0x20, 0x40, 0xf0}));
  builder.send("pick");
  builder.tap({80, 15});
  builder.send("line");
  for (const int x : {40, 120}) builder.tap({x, 78});
  EXPECT_EQ(builder.seenAt({80, 78}).second.stuff, Stuff::Roofing);

  builder.send("stamp");
  builder.send("model", "value", static_cast<int>(scenery::Kind::Boulder));
  builder.tap({130, 45});
  EXPECT_EQ(builder.seenAt({130, 45}).second.stuff, Stuff::Rock);
  const size_t lights = builder.app().world().scene()->lights().size();
  builder.send("lamp");
  builder.tap({30, 45});
  EXPECT_EQ(builder.app().world().scene()->lights().size(), lights + 1);

  for (int step = 0; step < 6; ++step) builder.send("undo");
  builder.send("done");
  EXPECT_EQ(builder.stat("strokes"), 0);
  EXPECT_EQ(shareDiffering(untouched, builder.stillPicture(2)), 0);
}

TEST(Building, AGamepadCutsAWallOfOneHouseAndRemovesItWhole) {
  const scenery::Thing house = firstHouse();
  const vec3 inward = house.rotation[2];
  Builder builder(from(house.positionOf({0, 2.4f, -measure(house.specimen).footprint.y - 2}), inward));
  const auto push = [&](app::Gamepad pad) {
    for (const app::Gamepad& state : {pad, app::Gamepad{}}) builder.app().input().gamepad(state), builder.update();
    builder.settle();
  };
  const auto button = [](std::string_view name) {
    return app::Gamepad{.others =
                            1U << (std::ranges::find(app::Gamepad::kOthers, name) - app::Gamepad::kOthers.begin())};
  };
  const float wall = builder.seenAt().first;
  const size_t entities = builder.app().world().scene()->entities().size();
  push(button("PadY"));
  push({.select = true});
  EXPECT_NEAR(builder.seenAt().first, wall + 0.25f, 0.1f);  // It finds the wall's core, and not the room.
  for (int tool = 0; tool < 3; ++tool) push(button("PadRight"));
  push({.select = true});
  EXPECT_GT(builder.seenAt().first, wall + 4);
  EXPECT_LT(builder.app().world().scene()->entities().size(), entities - 5);
  for (int step = 0; step < 2; ++step) push(button("PadBack"));
  EXPECT_EQ(builder.seenAt().first, wall);
}

TEST(Building, CuttingOneTreeLeavesItsTwinsAndATowerShowsFromKilometresAway) {
  const std::vector<scenery::Thing> things =
      layout().thingsIn(scenery::Region::under(land::Point{} + vec2(-2140, -30)), scenery::Storey::Tall);
  const auto tree = std::ranges::find_if(things, [&](const scenery::Thing& any) {
    return isTree(any.specimen.kind) && std::ranges::count(things, any.specimen, &scenery::Thing::specimen) > 1;
  });
  ASSERT_NE(tree, things.end());
  const WorldPosition far = over(tree->place + vec2(0, -3000), 0);
  const Stroke tower{.at = edit::toMillimetres(far),
                     .span = {0, 250'000, 0},
                     .half = ivec3(16'000),
                     .action = Action::Add,
                     .fill = {edit::Pattern::Plain, {255, 0, 255}}};
  const Stroke cut{.at = edit::toMillimetres(tree->positionOf({0, 1, 0})), .half = ivec3(600)};
  Builder builder(editsOf({cut, tower}) + from(far + dvec3(0, 240, 3000), {0, 0, -1}));
  EXPECT_EQ(builder.seenAt().second.colour, tower.fill.colour);

  builder.app().world().shift(tree->positionOf({0, 9, 0}) - (far + dvec3(0, 240, 3000)));
  builder.settle();
  const voxel::Scene& scene = *builder.app().world().scene();
  std::vector<const voxel::Model*> cutOnes, twins;
  scene.entities().forEachSlot([&](uint32_t slot) {
    const voxel::Entity& entity = scene.entities().at(slot);
    const auto thing = std::ranges::find(things, land::Point::under(entity.pivot), &scenery::Thing::place);
    if (thing != things.end() && thing->specimen == tree->specimen)
      (thing == tree ? cutOnes : twins).push_back(entity.body.model.get());
  });
  ASSERT_EQ(cutOnes.size(), 1);
  EXPECT_EQ(cutOnes[0]->at({0, 10, 0}), 0);
  for (const voxel::Model* twin : twins)
    EXPECT_EQ(twin->words().size(), generate(tree->specimen, 10, scenery::Season::Summer)->words().size());
  EXPECT_FALSE(twins.empty());
}

TEST(Building, ACaveIsDarkAndDryUntilALampIsSetInIt) {
  const WorldPosition centre = over(kMeadow, -6);
  Builder builder(editsOf({{.at = edit::toMillimetres(centre), .half = ivec3(2500)}}) + "weather=rain&" +
                  from(centre, {0, -0.5f, -1}));
  const auto brightness = [&] {
    const Image picture = builder.stillPicture(4);
    double sum = 0;
    for (const Rgba pixel : picture.pixels) sum += pixel.r;
    return sum / static_cast<double>(picture.pixels.size());
  };
  EXPECT_LT(brightness(), 6);
  EXPECT_NEAR(builder.eye().y, centre.y.approximately(), 0.01);
  EXPECT_TRUE(builder.app().world().conditions().downfall.shelter.holds(builder.app().world().view().eye +
                                                                        vec3(1.5f, 0, 1.5f)));
  builder.send("lamp");
  builder.tap();
  builder.send("done");
  EXPECT_GT(brightness(), 30);
}

TEST(Building, NoRainFallsInATunnelThatIsSeenFromOutside) {
  const WorldPosition mouth = over(kMeadow, -4);
  const Stroke pit{.at = edit::toMillimetres(mouth), .span = {0, 6000, 0}, .half = ivec3(1500)};
  const Stroke tunnel{.at = pit.at, .span = {0, 0, -12'000}, .half = ivec3(1200)};
  Builder builder(editsOf({pit, tunnel}) + "weather=rain&" + from(mouth, {0, 0, -1}));
  const render::Shelter shelter = builder.app().world().conditions().downfall.shelter;
  const vec3 eye = builder.app().world().view().eye;
  EXPECT_FALSE(shelter.holds(eye));
  for (const float ahead : {3.0f, 7.0f, 12.0f}) EXPECT_TRUE(shelter.holds(eye - vec3(0, 0, ahead))) << ahead;
}

}  // namespace
}  // namespace aleph::test::valley
