#pragma once

#include <functional>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/position.h"
#include "core/query.h"

namespace aleph {

enum class Quality { Low, Medium, High };

enum class OptionScope {
  Place,   ///< Says what is seen, so links carry it.
  Viewer,  ///< Suits one device: a URL may set it, but links leave it out.
  Local,   ///< A flag only, since a link may not name a folder or another site.
};

struct Option {
  enum class Kind { Text, Switch, Choice, Integer, Number, Numbers };

  std::string_view name;
  Kind kind = Kind::Text;
  /// As the help shows it: "N", "YAW,PITCH". Lower-case words between bars are accepted as they are: "HOURS|day|night".
  std::string_view value;
  std::string_view help;
  std::string_view fallback;  ///< Empty where the world or the adapter decides.
  double least = 0;
  double most = 0;
  OptionScope scope = OptionScope::Place;
  std::string_view needs;   ///< The option without which it does nothing, if any.
  std::string_view worlds;  ///< Those that declare it, between spaces; empty for all. `declareOptions` sets it.

  /// Begins the name of a program's own option, which people spell without it.
  static constexpr std::string_view kOwn = "own:";
};

/// An option's or a flag's name as people write it. One that the program has taken for its own gets "aleph-" before it.
std::string spellingOf(std::string_view name);

class Options;

/// What one world reads.
struct WorldOptions {
  std::string_view world;
  std::vector<Option> options;
  /// Warns of values that mean nothing in this world. It may be empty.
  std::function<std::vector<std::string>(const Options&)> review;
};

/// Makes the table, before any `Options` is used: the option "world", the worlds' own in the order of each, and then
/// the `general` ones.
void declareOptions(std::span<const WorldOptions> worlds, std::span<const Option> general);

/// The one table behind flags, URL parameters, --help and docs/options.md.
std::span<const Option> optionTable();
/// Null for a world that was not declared.
const WorldOptions* declaredWorld(std::string_view name);

/// Whether a text, once cleaned of what was wrapped around it, names at least one option that a link may set.
bool isLink(std::string_view text);

/// Its help, with its range, default and worlds.
std::string describe(const Option& option);

/// The options that were given. Names are the table's; values were checked when they were set.
class Options {
 public:
  /// Throws InputError for a bad value.
  void set(std::string_view name, std::string_view value);
  void erase(std::string_view name);

  /// Sets a link's parameters, and returns a warning for each that it ignores. A bad value throws, unless `forgiving`.
  /// That is the shells' way, and also warns of what the link's own world does not read.
  std::vector<std::string> applyLink(std::string_view link, bool forgiving = false);

  /// A warning for each given option that does nothing in `world`.
  std::vector<std::string> unusedIn(std::string_view world) const;

  /// The given options of one scope that `world` reads, in the table's order.
  Query query(OptionScope scope) const;

  bool has(std::string_view name) const;
  /// The given value, or else the table's.
  std::string text(std::string_view name) const;
  bool isOn(std::string_view name) const { return text(name) == "1"; }
  double number(std::string_view name, double otherwise = 0) const;
  int integer(std::string_view name, int otherwise = 0) const { return static_cast<int>(number(name, otherwise)); }
  std::vector<double> numbers(std::string_view name) const;
  /// From "X,Z", at height 0. Throws InputError for anything else.
  WorldPosition mapPlace(std::string_view name, const WorldPosition& otherwise) const;
  Look look(Look otherwise) const;

 private:
  std::map<std::string, std::string, std::less<>> values_;
};

struct LenientReading {
  Options options;
  std::vector<std::string> warnings;
};
/// What can be used of a link, and a warning for each part that cannot. It refuses nothing.
LenientReading readLeniently(std::string_view link);

/// Checks a value against a row that need not be in the table, and returns it in its plain form.
std::string checkedValue(const Option& option, std::string_view value);

/// The numbers between commas; nothing if any is not a number.
std::vector<double> parseNumbers(std::string_view text);

}  // namespace aleph
