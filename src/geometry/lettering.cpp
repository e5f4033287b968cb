#include "geometry/lettering.h"

#include <array>
#include <cctype>

#include "core/text.h"
#include "geometry/profile.h"

namespace aleph::geometry {
namespace {

constexpr std::string_view kCharacters = "abcdefghijklmnopqrstuvwxyz,.0123456789";

// Two digits are a point to go to, and four are a control point and an end.
// clang-format off
constexpr std::array<std::string_view, kCharacters.size()> kPaths{
  "10 49 70|23 63|00 20|60 80",
  "20 29|19 49 6967 6545 25|45 7572 7040 10",
  "77 6949 1915 1040 6072",
  "20 29|19 49 7975 7040 10",
  "20 29|19 69 68|25 55|10 70 71",
  "20 29|19 79 78|25 55|10 30",
  "77 6949 1915 1040 6071 74|54 84",
  "10 19|70 79|15 75|00 20|60 80|09 29|69 89",
  "40 49|20 60|29 69",
  "59 52 5030 2021|39 79",
  "20 29|69 25 70|10 30|19 39|59 79|60 80",
  "20 29|19 39|10 70 71",
  "10 19 41 79 70|00 20|60 80|09 19|79 89",
  "10 19 70 79|00 20|09 19|69 89",
  "49 1915 1040 7074 7949",
  "20 29|19 49 7977 7444 24|10 30",
  "49 1915 1141 7175 7949|42 5080",
  "20 29|19 49 6967 6545 25|45 70|10 30|70 80",
  "67 6949 2927 2645 6462 6040 2022",
  "40 49|18 19 79 78|30 50",
  "19 13 1040 7073 79|09 29|69 89",
  "19 40 79|09 29|69 89",
  "09 20 47 60 89",
  "10 79|19 70|00 20|60 80|09 29|69 89",
  "19 44 79|44 40|30 50|09 29|69 89",
  "18 19 79 10 70 71",
  "42 4130",
  "40 41",
  "49 2925 2040 6064 6949",
  "37 49 40|20 60",
  "27 2949 6967 6520 70",
  "27 2949 6967 6545 7572 7040 2021",
  "50 59 13 73",
  "69 29 25 7673 7040 2021",
  "68 6949 2924 2040 6063 6545 2523",
  "19 79 30",
  "45 2527 2949 6967 6545 1512 1040 7072 7545",
  "21 2040 6065 6949 2926 2444 6466"};
// clang-format on

vec2 pointAt(std::string_view digits) { return {digits[0] - '0', digits[1] - '0'}; }

Profile profileOf(std::string_view text) {
  Profile stroke(pointAt(text).x, pointAt(text).y);
  for (const std::string_view step : split(text.substr(3), ' ')) {
    if (step.size() == 2) {
      stroke.lineTo(pointAt(step).x, pointAt(step).y);
    } else {
      stroke.curveTo(pointAt(step), pointAt(step.substr(2)));
    }
  }
  return stroke;
}

}  // namespace

const std::vector<PenStroke>& glyphOf(char character) {
  static const auto kGlyphs = [] {
    std::array<std::vector<PenStroke>, kPaths.size() + 1> glyphs;
    for (size_t index = 0; index < kPaths.size(); ++index) {
      for (const std::string_view path : split(kPaths[index], '|')) {
        const std::vector<vec2> points = profileOf(path).points();
        for (size_t end = 1; end < points.size(); ++end) glyphs[index].push_back({points[end - 1], points[end]});
      }
    }
    return glyphs;
  }();
  const auto lower = static_cast<char>(std::tolower(static_cast<unsigned char>(character)));
  return kGlyphs[std::min(kCharacters.find(lower), kPaths.size())];
}

}  // namespace aleph::geometry
