#include "core/options.h"

#include <fmt/ranges.h>

#include <cassert>

#include "core/error.h"
#include "core/pasted_link.h"
#include "core/spelling.h"
#include "core/text.h"

namespace aleph {
namespace {

const Option* findOption(std::string_view name) {
  const auto table = optionTable();
  const auto option = std::ranges::find(table, name, &Option::name);
  return option == table.end() ? nullptr : &*option;
}

const Option* findSpelt(std::string_view spelling) {
  const auto table = optionTable();
  const auto option = std::ranges::find(table, spelling, [](const Option& any) { return spellingOf(any.name); });
  return option == table.end() ? nullptr : &*option;
}

const Option& knownOption(std::string_view name) {
  const Option* option = findOption(name);
  assert(option != nullptr);
  return *option;
}

bool isListed(std::string_view list, char separator, std::string_view word) {
  return std::ranges::count(split(list, separator), word) > 0;
}

bool appliesTo(std::string_view worlds, std::string_view world) {
  return worlds.empty() || isListed(worlds, ' ', world);
}

std::string checkedSwitch(const Option& option, std::string_view value) {
  if (value.empty() || isListed("1|true|on|yes", '|', value)) return "1";
  if (isListed("0|false|off|no", '|', value)) return "0";
  refuse("{} cannot be {}; use 1 or 0", spellingOf(option.name), excerpt(value));
}

std::string checkedNumbers(const Option& option, std::string_view value) {
  const bool several = option.kind == Option::Kind::Numbers;
  const bool whole = option.kind == Option::Kind::Integer;
  const std::vector<double> numbers = parseNumbers(value);
  const auto fits = [&](double number) {
    return number >= option.least && number <= option.most && (!whole || number == std::floor(number));
  };
  if (numbers.size() == split(option.value, ',').size() && std::ranges::all_of(numbers, fits)) {
    return std::string(value);
  }
  const char* kind = whole ? "a whole number" : "a number";
  refuse("{} cannot be {}; use {}, {} from {:g} to {:g}", spellingOf(option.name), excerpt(value), option.value,
         several ? "each" : kind, option.least, option.most);
}

std::string warnOfUnknown(std::string_view name) {
  std::vector<std::string> spellings;
  for (const Option& option : optionTable()) {
    if (option.scope != OptionScope::Local) spellings.push_back(spellingOf(option.name));
  }
  const std::vector<std::string_view> names(spellings.begin(), spellings.end());
  const std::optional<std::string_view> meant = likelyMeant(name, names);
  return fmt::format("ignored {} in the link, which Aleph does not know{}", excerpt(name),
                     meant ? fmt::format("; did you mean \"{}\"?", *meant) : "");
}

/// The app carries the seed and the device's settings from one world to the next, so those are in any address.
std::vector<std::string> unusedInItsWorld(const Query& link) {
  Options place;
  for (const auto& [name, value] : link) {
    if (knownOption(name).scope == OptionScope::Place && name != "seed") place.set(name, value);
  }
  const std::string world = place.text("world");
  if (declaredWorld(world) == nullptr) return {};
  return place.unusedIn(world);
}

}  // namespace

std::string spellingOf(std::string_view name) {
  if (name.starts_with(Option::kOwn)) return std::string(name.substr(Option::kOwn.size()));
  const auto takesIt = [&](const Option& any) {
    return any.name.starts_with(Option::kOwn) && any.name.substr(Option::kOwn.size()) == name;
  };
  return std::string(std::ranges::any_of(optionTable(), takesIt) ? "aleph-" : "").append(name);
}

bool isLink(std::string_view text) {
  if (text.find_first_of("=?#") == std::string_view::npos) return false;  // "time" is only a word.
  return std::ranges::any_of(readPastedLink(text.substr(0, kMostLinkBytes)).query, [](const auto& parameter) {
    const Option* option = findSpelt(parameter.first);
    if (option == nullptr || option->scope == OptionScope::Local) return false;
    return !parameter.second.empty() || option->kind == Option::Kind::Switch;
  });
}

std::vector<double> parseNumbers(std::string_view text) {
  std::vector<double> numbers;
  for (const std::string_view piece : split(text, ',')) {
    const std::optional<double> number = parseNumber(piece);
    if (!number) return {};
    numbers.push_back(*number);
  }
  return numbers;
}

std::string checkedValue(const Option& option, std::string_view value) {
  if (option.kind == Option::Kind::Text) return std::string(value);
  value = trim(value);
  std::string word = lowerCase(value);
  if (option.kind == Option::Kind::Switch) return checkedSwitch(option, word);
  if (isListed(option.value, '|', word)) return word;
  if (option.kind == Option::Kind::Choice)
    refuse("{} cannot be {}; use {}", spellingOf(option.name), excerpt(value), option.value);
  return checkedNumbers(option, value);
}

std::string describe(const Option& option) {
  std::vector<std::string> notes;
  if (option.least < option.most) notes.push_back(fmt::format("{:g} to {:g}", option.least, option.most));
  if (!option.fallback.empty() && option.kind != Option::Kind::Switch) {
    notes.push_back(fmt::format("default {}", option.fallback));
  }
  if (!option.worlds.empty()) notes.push_back(fmt::format("in {}", fmt::join(split(option.worlds, ' '), ", ")));
  return notes.empty() ? std::string(option.help) : fmt::format("{} ({})", option.help, fmt::join(notes, "; "));
}

void Options::set(std::string_view name, std::string_view value) {
  values_.insert_or_assign(std::string(name), checkedValue(knownOption(name), value));
}

void Options::erase(std::string_view name) { values_.erase(std::string(name)); }

std::vector<std::string> Options::applyLink(std::string_view link, bool forgiving) {
  const auto [query, cutFromSeed] = readPastedLink(link);
  std::vector<std::string> warnings;
  Query applied;
  for (const auto& [name, value] : query) {
    const Option* option = findSpelt(name);
    if (option == nullptr) {
      warnings.push_back(warnOfUnknown(name));
    } else if (option->scope == OptionScope::Local) {
      warnings.push_back(fmt::format("ignored {}, which a link may not set", name));
    } else {
      try {
        set(option->name, value);
        applied.emplace_back(option->name, value);
      } catch (const InputError& error) {
        if (!forgiving) refuse("the link is damaged: {}", error.what());
        const std::string part = fmt::format("{}={}", name, value);
        warnings.push_back(fmt::format("the part {} makes no sense, and was left out", excerpt(part)));
      }
    }
  }
  if (!cutFromSeed.empty()) {
    warnings.push_back(fmt::format("left out the {} at the link's end; if it is part of the {}, write it as %{:02X}",
                                   excerpt(cutFromSeed), query.back().first,
                                   fmt::join(std::vector<uint8_t>(cutFromSeed.begin(), cutFromSeed.end()), "%")));
  }
  if (forgiving) std::ranges::move(unusedInItsWorld(applied), std::back_inserter(warnings));
  return warnings;
}

std::vector<std::string> Options::unusedIn(std::string_view world) const {
  std::vector<std::string> warnings;
  for (const Option& option : optionTable()) {
    if (!has(option.name)) continue;
    if (!appliesTo(option.worlds, world)) {
      warnings.push_back(fmt::format("ignored {}, which does not apply to the world {}, only to {}", option.name, world,
                                     fmt::join(split(option.worlds, ' '), ", ")));
    } else if (!option.needs.empty() && !has(option.needs)) {
      warnings.push_back(fmt::format("ignored {}, which does not apply without {}", option.name, option.needs));
    }
  }
  if (const WorldOptions* declared = declaredWorld(world); declared != nullptr && declared->review) {
    std::ranges::move(declared->review(*this), std::back_inserter(warnings));
  }
  return warnings;
}

LenientReading readLeniently(std::string_view link) {
  LenientReading reading;
  try {
    reading.warnings = reading.options.applyLink(link, true);
  } catch (const InputError& error) {
    reading.warnings.emplace_back(error.what());
  }
  return reading;
}

Query Options::query(OptionScope scope) const {
  Query query;
  for (const Option& option : optionTable()) {
    if (option.scope == scope && has(option.name) && appliesTo(option.worlds, text("world"))) {
      query.emplace_back(spellingOf(option.name), text(option.name));
    }
  }
  return query;
}

bool Options::has(std::string_view name) const { return values_.contains(knownOption(name).name); }

std::string Options::text(std::string_view name) const {
  const auto value = values_.find(name);
  return value == values_.end() ? std::string(knownOption(name).fallback) : value->second;
}

double Options::number(std::string_view name, double otherwise) const {
  return parseNumber(text(name)).value_or(otherwise);
}

WorldPosition Options::mapPlace(std::string_view name, const WorldPosition& otherwise) const {
  if (!has(name)) return otherwise;
  const std::string given = text(name);
  const auto pieces = split(given, ',');
  const auto x = pieces.size() == 2 ? parseCoordinate(pieces[0]) : std::nullopt;
  const auto z = pieces.size() == 2 ? parseCoordinate(pieces[1]) : std::nullopt;
  if (!x || !z) refuse("{} cannot be {}; use X,Z in metres", name, excerpt(given));
  return {*x, {}, *z};
}

std::vector<double> Options::numbers(std::string_view name) const { return parseNumbers(text(name)); }

Look Options::look(Look otherwise) const {
  const std::vector<double> angles = numbers("look");
  return angles.empty() ? otherwise : Look{}.turned(vec2(angles[0], angles[1]));
}

}  // namespace aleph
