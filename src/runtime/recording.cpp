#include "runtime/recording.h"

#include <fmt/ranges.h>

#include "core/base64.h"
#include "core/error.h"
#include "core/text.h"

namespace aleph::runtime {
namespace {

constexpr int kVersion = 1;

double roundedTo5(double number) { return std::round(number * 1e5) / 1e5 + 0.0; }

template <int Length>
Json toJson(glm::vec<Length, float> vector) {
  Json::Array numbers;
  for (int axis = 0; axis < Length; ++axis) numbers.emplace_back(roundedTo5(vector[axis]));
  return numbers;
}

Json toJson(const Input& input, size_t steps) {
  Json line;
  line.set("steps", steps);
  if (input.look) line.set("look", toJson(*input.look));
  if (input.eye) line.set("eye", formatPosition(*input.eye));
  if (input.hour) line.set("hour", *input.hour);
  if (input.move != vec2(0)) line.set("move", toJson(input.move));
  if (!input.held.empty()) line.set("held", Json::Array(input.held.begin(), input.held.end()));
  if (input.pointer) line.set("pointer", toJson(*input.pointer));
  if (input.dragStart) line.set("dragStart", toJson(*input.dragStart));
  if (input.clicks > 0) line.set("clicks", input.clicks);
  if (!input.button.empty()) line.set("button", input.button);
  return line;
}

double numberIn(const Json& value, std::string_view key, double least, double most) {
  const bool isNumber = std::holds_alternative<double>(value.value()) || std::holds_alternative<int64_t>(value.value());
  if (!isNumber || !(value.number() >= least && value.number() <= most))
    refuse("{} takes numbers from {} to {}", key, least, most);
  return value.number();
}

template <int Length>
std::optional<glm::vec<Length, float>> vectorIn(const Json& line, std::string_view key, double most) {
  if (line[key].isNull()) return std::nullopt;
  const auto* numbers = std::get_if<Json::Array>(&line[key].value());
  if (numbers == nullptr || numbers->size() != Length) refuse("{} takes a list of {} numbers", key, Length);
  glm::vec<Length, float> vector;
  for (int axis = 0; axis < Length; ++axis)
    vector[axis] = static_cast<float>(numberIn((*numbers)[axis], key, -most, most));
  if (Length == 3 && !(length(vector) > 1e-3f)) refuse("{} points nowhere", key);
  return vector;
}

WorldPosition positionIn(const std::string& text) {
  const auto axes = split(text, ',');
  const auto axis = [&](size_t index) { return axes.size() == 3 ? parseCoordinate(axes[index]) : std::nullopt; };
  const auto x = axis(0), y = axis(1), z = axis(2);
  if (!x || !y || !z || std::abs(y->metres) > 100'000)
    refuse("eye cannot be {}; use \"X,Y,Z\" in metres", excerpt(text));
  return {*x, *y, *z};
}

Replay::Run runOf(const Json& line) {
  constexpr std::array<std::string_view, 10> kKeys{"steps", "look",    "eye",       "hour",   "move",
                                                   "held",  "pointer", "dragStart", "clicks", "button"};
  const auto* members = std::get_if<Json::Object>(&line.value());
  if (members == nullptr) refuse(R"(a line looks like {{"steps": 60, "move": [0, 1]}})");
  for (const auto& [key, value] : *members) {
    if (std::ranges::count(kKeys, key) == 0) refuse("there is no key {}; use {}", excerpt(key), fmt::join(kKeys, ", "));
  }
  Replay::Run run{{.look = vectorIn<2>(line, "look", 360),
                   .move = vectorIn<2>(line, "move", 1).value_or(vec2(0)),
                   .pointer = vectorIn<3>(line, "pointer", 1e3),
                   .dragStart = vectorIn<3>(line, "dragStart", 1e3)}};
  if (!line["steps"].isNull()) run.steps = static_cast<size_t>(numberIn(line["steps"], "steps", 1, Replay::kMostSteps));
  if (!line["eye"].isNull()) run.input.eye = positionIn(line["eye"].text());
  if (!line["hour"].isNull()) run.input.hour = numberIn(line["hour"], "hour", 0, 24);
  if (!line["clicks"].isNull()) run.input.clicks = static_cast<int>(numberIn(line["clicks"], "clicks", 0, 2));
  if (!line["button"].isNull()) run.input.button = line["button"].text();
  for (const Json& action : line["held"].isNull() ? Json::Array() : line["held"].array())
    run.input.held.push_back(action.text());
  return run;
}

Opening openingOf(const Json& line) {
  if (line["replay"].isNull()) refuse(R"(a recording begins with a line like {{"replay": 1}})");
  if (const double version = numberIn(line["replay"], "replay", 1, 1e9); version > kVersion)
    refuse("it has version {}, and this Aleph knows up to {}; use a newer one", version, kVersion);
  const auto textOf = [&](std::string_view key) { return line[key].isNull() ? "" : line[key].text(); };
  const double pace =
      line["stepsASecond"].isNull() ? Opening().stepsASecond : numberIn(line["stepsASecond"], "stepsASecond", 1, 240);
  return {textOf("title"), textOf("link"), static_cast<int>(pace), fromBase64(textOf("saved"))};
}

}  // namespace

Input Input::rounded() const { return runOf(toJson(*this, 1)).input; }

Recorder::Recorder(const Opening& opening) {
  Json line;
  line.set("replay", kVersion).set("title", opening.title).set("link", opening.link);
  lines_ = line.set("stepsASecond", opening.stepsASecond).set("saved", toBase64(opening.saved)).dump() + '\n';
}

void Recorder::add(const Input& input) {
  if (steps_ > 0 && input != last_) lines_ += toJson(last_, std::exchange(steps_, 0)).dump() + '\n';
  if (isFull()) return;
  last_ = input;
  ++steps_;
}

std::string Recorder::text() const { return steps_ == 0 ? lines_ : lines_ + toJson(last_, steps_).dump() + '\n'; }

Replay Replay::read(std::string_view text, std::string_view name) {
  Replay replay;
  bool isOpened = false;
  const std::string lines = withPlainLines(text);
  for (size_t number = 0; const std::string_view line : split(lines, '\n')) {
    ++number;
    if (trim(line).empty()) continue;
    try {
      if (std::exchange(isOpened, true)) {
        replay.steps += replay.runs.emplace_back(runOf(Json::parse(line))).steps;
      } else {
        replay.opening = openingOf(Json::parse(line));
      }
      if (replay.steps > kMostSteps) refuse("a recording has at most {} steps", kMostSteps);
    } catch (const InputError& error) {
      refuse("line {} of {}: {}", number, name, error.what());
    }
  }
  if (replay.steps == 0) refuse("{} has no steps", name);
  return replay;
}

}  // namespace aleph::runtime
