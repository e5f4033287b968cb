#include "core/pasted_link.h"

#include <algorithm>
#include <span>

#include "core/error.h"
#include "core/text.h"

namespace aleph {
namespace {

using Marks = std::span<const std::string_view>;

constexpr std::string_view kOpeners[] = {"(", "[", "{", "<", "\"", "'", "`", "*", "“", "„", "‘", "«"};
constexpr std::string_view kClosers[] = {".", ")", "]", "}", ">", "\"", "'", "`", "“", "”", "’", "»", "…"};
/// These end a sentence too, but are likelier to be a seed's own when they follow it.
constexpr std::string_view kLightPunctuation[] = {",", ";", ":", "!", "?", "*"};
constexpr std::string_view kSpaces[] = {" ", "\t", "\u00A0", "\u200B", "\u202F", "\uFEFF"};

constexpr std::pair<std::string_view, std::string_view> kEntities[] = {
    {"&AMP;", "&"},  {"&amp;amp;", "&"}, {"&amp;", "&"}, {"&#38;", "&"},
    {"&#x26;", "&"}, {"&lt;", "<"},      {"&gt;", ">"},  {"&quot;", "\""}};

constexpr std::string_view kTrackingPrefix = "utm_";
constexpr std::string_view kTrackers[] = {"fbclid", "gclid",  "dclid", "gbraid", "wbraid", "msclkid", "yclid", "twclid",
                                          "ttclid", "igshid", "igsh",  "mc_cid", "mc_eid", "_hsenc",  "_hsmi", "_gl"};

bool isTracker(std::string_view name) {
  return name.starts_with(kTrackingPrefix) || std::ranges::count(kTrackers, name) > 0;
}

/// The parameters whose values are any text, to the byte.
bool isSeed(std::string_view name) {
  return name == "seed" || name == "pick" || name == "jump" || name == "save" || name == "edits";
}

bool isFreeText(std::string_view name) { return isSeed(name) || name == "find"; }

bool dropFirst(std::string_view& text, Marks marks) {
  const auto mark = std::ranges::find_if(marks, [&](std::string_view one) { return text.starts_with(one); });
  if (mark != marks.end()) text.remove_prefix(mark->size());
  return mark != marks.end();
}

bool dropLast(std::string_view& text, Marks marks) {
  const auto mark = std::ranges::find_if(marks, [&](std::string_view one) { return text.ends_with(one); });
  if (mark != marks.end()) text.remove_suffix(mark->size());
  return mark != marks.end();
}

/// Mail programs wrap long lines, and indent or quote each.
std::string onOneLine(std::string_view text) {
  std::string joined;
  const std::string lines = replaceAll(text, "\r", "\n");
  for (std::string_view line : split(lines, '\n')) {
    while (dropFirst(line, kSpaces) || dropFirst(line, {{">"}}) || dropLast(line, kSpaces)) {
    }
    joined += line;
  }
  return joined;
}

std::string_view withoutOpeners(std::string_view text) {
  while (dropFirst(text, kOpeners) || dropFirst(text, kSpaces)) {
  }
  return text;
}

std::string_view withoutPunctuation(std::string_view text) {
  while (dropLast(text, kClosers) || dropLast(text, kLightPunctuation) || dropLast(text, kSpaces)) {
  }
  return text;
}

/// Of the punctuation at its end, a seed keeps the light kind and the brackets that it opened.
size_t lengthOfSeed(std::string_view seed) {
  const std::string_view core = withoutPunctuation(seed);
  auto openBrackets = std::ranges::count(core, '(') - std::ranges::count(core, ')');
  std::string_view tail = seed.substr(core.size());
  while (dropFirst(tail, kLightPunctuation) || (openBrackets-- > 0 && dropFirst(tail, {{")"}}))) {
  }
  return seed.size() - tail.size();
}

std::string plainValue(std::string_view name, const std::string& value) {
  if (isSeed(name)) return value;
  return lowerCase(isFreeText(name) ? value : onOneLine(value));
}

/// Some sites append "?fbclid=..." even where the link has its parameters already.
void separateTrackers(std::string& link) {
  constexpr size_t kLongestName = 32;
  const size_t firstValue = link.find('=');
  for (size_t at = link.find('?', firstValue); at != std::string::npos; at = link.find('?', at + 1)) {
    const std::string_view next = std::string_view(link).substr(at + 1, kLongestName);
    if (isTracker(next.substr(0, next.find('=')))) link[at] = '&';
  }
}

}  // namespace

PastedLink readPastedLink(std::string_view text) {
  if (text.size() > kMostLinkBytes) refuse("the link is longer than the limit of {} bytes", kMostLinkBytes);
  std::string line = onOneLine(text);
  for (const auto& [entity, character] : kEntities) line = replaceAll(line, entity, character);
  separateTrackers(line);
  const std::string_view link = withoutOpeners(line);

  PastedLink pasted;
  size_t length = withoutPunctuation(link).size();
  const size_t equals = link.rfind('=');
  if (const Query given = parseQuery(link);
      !given.empty() && equals < length && isSeed(lowerCase(trim(given.back().first)))) {
    length = equals + 1 + lengthOfSeed(link.substr(equals + 1));
    if (link.size() == line.size()) pasted.cutFromSeed = link.substr(length);
  }
  for (const auto& [givenName, value] : parseQuery(link.substr(0, length))) {
    const std::string name = lowerCase(onOneLine(givenName));
    if (!isTracker(name)) pasted.query.emplace_back(name, plainValue(name, value));
  }
  // A browser escapes the quote or the ">" that came with an address.
  if (!pasted.query.empty() && !isFreeText(pasted.query.back().first)) {
    std::string& last = pasted.query.back().second;
    last.resize(withoutPunctuation(last).size());
  }
  return pasted;
}

std::string unwrapped(std::string_view text) {
  return std::string(withoutPunctuation(withoutOpeners(onOneLine(text))));
}

}  // namespace aleph
