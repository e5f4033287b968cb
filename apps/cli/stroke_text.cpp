#include "cli/stroke_text.h"

#include <fmt/ranges.h>
#include <filesystem>
#include <utility>

#include "core/error.h"
#include "core/files.h"
#include "core/text.h"
#include "edit/placings.h"
#include "voxel/model_file.h"

namespace aleph::cli {
namespace {

using edit::Action;
using edit::Millimetres;

/// A number, a list of them, or a text of them between commas, which keeps every digit.
std::vector<std::string> wordsOf(const Json& value) {
  std::vector<std::string> words;
  if (const auto* text = std::get_if<std::string>(&value.value())) {
    for (const std::string_view word : split(*text, ',')) words.emplace_back(word);
  } else if (const auto* list = std::get_if<Json::Array>(&value.value())) {
    for (const Json& item : *list) std::ranges::copy(wordsOf(item), std::back_inserter(words));
  } else {
    words.push_back(value.dump());
  }
  return words;
}

double numberOf(const Json& value, std::string_view key, std::optional<double> fallback = {}) {
  const std::vector<std::string> words = wordsOf(value);
  const std::optional<double> number = value.isNull()      ? fallback
                                       : words.size() == 1 ? parseNumber(words[0])
                                                           : std::nullopt;
  if (!number) refuse("{} must be a number", key);
  return *number;
}

int millimetresOf(double metres) { return static_cast<int>(std::lround(std::clamp(metres, -1e6, 1e6) * 1000)); }

void checkKeys(const Json& object, Action action) {
  constexpr std::string_view kOwn[] = {"to radius size shape",       "to radius size shape stuff",
                                       "to radius size shape stuff", "",
                                       "model variant turn scale",   ""};
  std::vector<std::string_view> keys{"action", "at"};
  for (const std::string_view key : split(kOwn[static_cast<int>(action)], ' ')) {
    if (!key.empty()) keys.push_back(key);
  }
  for (const auto& [key, value] : std::get<Json::Object>(object.value())) {
    if (std::ranges::count(keys, key) == 0)
      refuse("{} takes no {}, only {}", edit::kActionNames[static_cast<int>(action)], excerpt(key),
             fmt::join(keys, ", "));
  }
}

void readTip(const Json& object, edit::Stroke& stroke) {
  const bool hasSize = !object["size"].isNull();
  if (hasSize == !object["radius"].isNull()) refuse("a stroke needs either a radius or a box's size");
  const std::string shape = object["shape"].isNull() ? "" : lowerCase(trim(object["shape"].text()));
  if (!shape.empty() && shape != "ball" && shape != "box" && shape != "line")
    refuse("shape cannot be {}; use ball, box or line", excerpt(shape));
  if (shape == "line" && object["to"].isNull()) refuse("a line needs its other end, as \"to\"");
  if (shape == "ball" && hasSize) refuse("a ball has a radius, and no size");
  stroke.tip = shape == "box" || hasSize ? edit::Tip::Box : edit::Tip::Ball;
  if (!hasSize) return void(stroke.half = ivec3(millimetresOf(numberOf(object["radius"], "radius"))));
  const std::vector<std::string> sides = wordsOf(object["size"]);
  if (sides.size() != 1 && sides.size() != 3) refuse("size must be one length or X,Y,Z, in metres");
  for (int axis = 0; axis < 3; ++axis)
    stroke.half[axis] = millimetresOf(numberOf(sides[axis % sides.size()], "size") / 2);
}

}  // namespace

StrokeReader::StrokeReader(edit::SavedWorld& world, std::string folder)
    : world_(world), folder_(std::move(folder)), layout_(land::Land(world.setting().seed), world.setting().variants) {}

Millimetres StrokeReader::pointOf(const Json& value, std::string_view key) const {
  const std::vector<std::string> words = wordsOf(value);
  std::vector<Coordinate> axes;
  for (const std::string& word : words) {
    if (const auto coordinate = parseCoordinate(word)) axes.push_back(*coordinate);
  }
  if (axes.size() != words.size() || axes.size() < 2 || axes.size() > 3)
    refuse("{} must be X,Y,Z in metres, or X,Z on the ground", key);
  WorldPosition position{axes.front(), axes[1], axes.back()};
  if (axes.size() == 2) position.y = Coordinate{} + layout_.spotAt(land::Point::under(position)).height;
  return edit::toMillimetres(position);
}

edit::Stamp StrokeReader::stampOf(const Json& object) {
  if (object["model"].isNull()) refuse("a stamp needs a model: a generator's name, or a .vox file");
  const std::string& name = object["model"].text();
  edit::Stamp stamp{.isImported = voxel::ModelFile::isNamedSo(name)};
  stamp.degrees = floorMod(std::llround(std::fmod(numberOf(object["turn"], "turn", 0), 360)), 360);
  stamp.percent = std::lround(std::clamp(numberOf(object["scale"], "scale", 1), 0.0, 100.0) * 100);
  stamp.variant = static_cast<uint8_t>(std::clamp(numberOf(object["variant"], "variant", 0), 0.0, 255.0));
  if (stamp.isImported) {
    if (!files_.contains(name)) {
      const std::filesystem::path path = std::filesystem::path(folder_) / name;
      edit::ImportedFile file{path.filename().string(), readFile(path.string(), edit::SavedWorld::kMostBytes)};
      voxel::ModelFile::readToShow(file.bytes, file.name);
      files_[name] = world_.add(std::move(file));
    }
    stamp.model = files_[name];
    return stamp;
  }
  std::vector<std::string_view> names;
  for (int kind = 0; kind < scenery::kKinds; ++kind) names.push_back(nameOf(static_cast<scenery::Kind>(kind)));
  stamp.model = std::ranges::find(names, lowerCase(name)) - names.begin();
  if (stamp.model == names.size())
    refuse("there is no model {}; use a .vox file or {}", excerpt(name), fmt::join(names, ", "));
  return stamp;
}

Millimetres StrokeReader::pivotNear(Millimetres point) {
  constexpr float kReach = 3;  // Metres.
  const WorldPosition centre = edit::positionOf(point);
  std::vector<WorldPosition> pivots;
  const land::Point place = land::Point::under(centre);
  const scenery::Region first = scenery::Region::under(place + vec2(-kReach)),
                        last = scenery::Region::under(place + vec2(kReach));
  for (scenery::Region region = first; region.z <= last.z; ++region.z) {
    for (region.x = first.x; region.x <= last.x; ++region.x) {
      const auto [entry, isNew] = pivots_.try_emplace(region);
      for (const auto storey : {scenery::Storey::Tall, scenery::Storey::Low}) {
        for (const scenery::Thing& thing : isNew ? layout_.thingsIn(region, storey) : std::vector<scenery::Thing>())
          entry->second.push_back(thing.positionOf());
      }
      std::ranges::copy(entry->second, std::back_inserter(pivots));
    }
  }
  for (const edit::Strokes* strokes : {&world_.strokes(), &std::as_const(placed_)}) {
    for (const edit::Stroke& stroke :
         strokes->within(edit::Bounds::around(centre, vec3(kReach)), only(Action::Stamp) | only(Action::Lamp)))
      pivots.push_back(edit::positionOf(stroke.at));
  }
  const auto nearest =
      std::ranges::min_element(pivots, {}, [&](const WorldPosition& pivot) { return length(pivot - centre); });
  if (nearest == pivots.end() || length(*nearest - centre) > kReach)
    refuse("nothing stands within {} m of there", kReach);
  return edit::toMillimetres(*nearest);
}

edit::Stroke StrokeReader::read(const Json& object) {
  if (!std::holds_alternative<Json::Object>(object.value()) || object["action"].isNull())
    refuse(R"(a stroke looks like {{"action": "dig", "at": [1, 2, 3], "radius": 0.5}})");
  const auto action = std::ranges::find(edit::kActionNames, lowerCase(trim(object["action"].text())));
  if (action == edit::kActionNames.end())
    refuse("action cannot be {}; use {}", excerpt(object["action"].text()), fmt::join(edit::kActionNames, ", "));
  edit::Stroke stroke{.action = static_cast<Action>(action - edit::kActionNames.begin())};
  checkKeys(object, stroke.action);
  stroke.at = pointOf(object["at"], "at");
  if (stroke.isAmong(edit::kBrushing)) readTip(object, stroke);
  if (!object["to"].isNull())
    stroke.span = glm::clamp(pointOf(object["to"], "to") - stroke.at, Millimetres(INT32_MIN), Millimetres(INT32_MAX));
  if (!object["stuff"].isNull()) stroke.fill = edit::Fill::named(object["stuff"].text());
  if (stroke.action == Action::Stamp) stroke.stamp = stampOf(object);
  stroke.check();
  if (stroke.action == Action::Remove) stroke.at = pivotNear(stroke.at);
  if (stroke.isAmong(edit::kPlacing)) placed_.append({stroke});
  return stroke;
}

std::vector<edit::Stroke> StrokeReader::readLines(std::string_view text, const std::string& path) {
  std::vector<edit::Stroke> strokes;
  const std::string lines = withPlainLines(text);
  for (size_t number = 0; const std::string_view line : split(lines, '\n')) {
    ++number;
    if (trim(line).empty()) continue;
    if (strokes.size() == edit::SavedWorld::kMostStrokes)
      refuse("a saved world holds at most {} strokes", strokes.size());
    try {
      strokes.push_back(read(Json::parse(line)));
    } catch (const InputError& error) {
      refuse("line {} of {}: {}", number, excerpt(path), error.what());
    }
    strokes.back().continues = strokes.size() > 1;
  }
  if (strokes.empty()) refuse("{} has no strokes", excerpt(path));
  return strokes;
}

}  // namespace aleph::cli
