#include "outdoors/listener.h"

#include "outdoors/shelter.h"
#include "play/walker.h"

namespace aleph::outdoors {
namespace {

using scenery::Season;
using sound::Event;

/// Three strokes, every two and a half minutes.
bool strikesBetween(double before, double now) {
  constexpr double kPeriod = 150, kFirst = 6, kApart = 2.6;
  const auto strokesBy = [](double seconds) {
    return 3 * std::floor(seconds / kPeriod) +
           std::clamp(std::ceil((std::fmod(seconds, kPeriod) - kFirst) / kApart), 0.0, 3.0);
  };
  return strokesBy(now) > strokesBy(before);
}

}  // namespace

Listener::Surroundings Listener::surroundingsOf(land::Point place) const {
  constexpr float kHeardFrom = 120;  // Metres.
  const scenery::Survey here = layout_.survey(scenery::exactGrid(place, 1, -1, 1));
  Surroundings around{place, here.heightAt({}), here.valueAt(here.cover.forest, {})};
  const float shore = here.shoreAt({});
  if (shore > kHeardFrom) return around;
  const vec2 toRiver = shore > 0 ? here.toShoreAt({}, 1) * (shore + 1) : vec2(0);
  const scenery::Survey there(layout_.land(), scenery::exactGrid(place + toRiver, 0.5f, -1, 1));
  around.river = scenery::atHeight(toRiver, there.valueAt(there.shape.water, {}));
  around.current = (0.15f + length(there.flowAt({}))) * smoothstep(kHeardFrom, kHeardFrom / 2, shore);
  return around;
}

Event Listener::stepAt(const play::Step& step, const Weather& weather) const {
  const auto floor =
      step.queries.ray(step.camera.eye, -scenery::kUp, play::Walker::kEyeHeight + 0.15, {.ground = false});
  if (floor) return floor->stuff == voxel::Stuff::Wood ? Event::BoardStep : Event::StoneStep;
  const scenery::Survey here = layout_.survey(scenery::exactGrid(land::Point::under(step.camera.eye), 1, -1, 1));
  const auto isOf = [&](const land::Field& cover) { return here.valueAt(cover, {}) > 0.5f; };
  if (here.freeboardAt({}) < 0) return Event::WaterStep;
  if (weather[Weather::SnowCover] > 0.5f || isOf(here.cover.snow)) return Event::SnowStep;
  if (here.useAt(0, 0).cobbles > 0.5f || isOf(here.cover.rock)) return Event::StoneStep;
  return here.useAt(0, 0).wear > 0.5f || isOf(here.cover.sand) ? Event::GravelStep : Event::GrassStep;
}

// Birds sing most at dawn in spring, and hardly at all in winter or in rain.
void Listener::addWildlife(sound::Soundscape& heard, const Weather& weather, float darkness, double hour) const {
  constexpr float kSongBySeason[] = {1, 0.7f, 0.3f, 0.1f};
  const float calm = 1 - saturate(1.7f * weather[Weather::Rain] + weather[Weather::Snowfall]);
  const float chorus = 0.5f + smoothstep(3, 0.5f, static_cast<float>(std::abs(hour - 6))) +
                       0.4f * smoothstep(2, 0.5f, static_cast<float>(std::abs(hour - 17.5)));
  heard.songbirds =
      kSongBySeason[static_cast<int>(season_)] * chorus * calm * (1 - square(darkness)) * (0.6f + heard.leaves);
  heard.owls = calm * square(darkness);
  heard.crickets = season_ == Season::Summer || season_ == Season::Autumn ? calm * darkness : 0;
}

sound::Soundscape Listener::listen(play::Step& step, const Weather& weather, const Circumstances& now) {
  constexpr float kBetweenSurveys = 1.5f;  // Metres.
  constexpr float kRoomEcho = 0.35f, kChurchEcho = 2.2f;
  const double before = std::min(std::exchange(clock_, step.seconds), step.seconds);
  const WorldPosition eye = step.camera.eye;
  const land::Point place = land::Point::under(eye);
  if (!around_ || length(around_->place - place) > kBetweenSurveys) around_ = surroundingsOf(place);
  const float nearGround = smoothstep(90, 15, static_cast<float>(eye.y.approximately()) - around_->height),
              walls = now.isIndoors ? 1 : 0;
  sound::Soundscape heard{
      .right = now.right,
      .indoors = walls,
      .echoSeconds = walls * kRoomEcho,
      .wind = step.wind.gustAt(place, step.seconds) * (2 - nearGround),
      .leaves = (0.25f + 0.75f * around_->forest) * nearGround * (season_ == Season::Winter ? 0.3f : 1),
      .rain = weather[Weather::Rain],
      .river = {vec3(around_->place.at(0) - eye) + around_->river, 1.5f * around_->current, walls}};
  if (nearGround > 0.5f) addWildlife(heard, weather, step.darkness, now.hour);

  for (const auto& [thing, measures, entity] : step.fixtures) {
    const scenery::Specimen& specimen = thing->specimen;
    if (isPiece(*thing, scenery::Piece::Hearth)) {
      const vec3 offset = thing->positionOf(measures->flame) - eye;
      if (heard.fire.level == 0 || length(offset) < length(heard.fire.offset)) heard.fire = {offset, 1, 1 - walls};
    } else if (specimen.kind == scenery::Kind::Church && specimen.part == scenery::Part::Fixed) {
      const vec3 belfry = thing->positionOf({-measures->footprint.x + 2, 12, 0}) - eye;
      if (strikesBetween(before, step.seconds)) step.output.cues.push_back({Event::Bell, {belfry, 1, 0.7f * walls}});
      if (now.isIndoors && scenery::distanceToRectangle(thing->toOwn(place), measures->footprint) < 0)
        heard.echoSeconds = kChurchEcho;
    }
  }
  if (weather.flashesBetween(before, step.seconds)) step.output.cues.push_back({Event::Thunder, {{}, 1, 0.6f * walls}});
  const float gone = length(scenery::inPlan(eye - std::exchange(eye_, eye)));
  if (now.isWalking && pedometer_.steps(gone, step.delta)) step.output.cues.push_back({stepAt(step, weather)});
  return heard;
}

}  // namespace aleph::outdoors
