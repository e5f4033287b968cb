#include "core/text.h"
#include "babel/describe.h"
#include "babel/samples.h"
#include "babel/words.h"

namespace aleph::babel {
namespace {

using testing::ElementsAre;
using testing::Pair;

std::string replaced(std::string_view text, std::string_view from, std::string_view to) {
  std::string result;
  for (size_t at = text.find(from); at != std::string_view::npos; at = text.find(from)) {
    result.append(text.substr(0, at)).append(to);
    text.remove_prefix(at + from.size());
  }
  return result.append(text);
}

TEST(Fold, SpellsNamesAsPeopleWould) {
  EXPECT_EQ(fold("Søren Łukasz Strauß Æsa Þór Đặng İpek Œuvre").text,
            "soren lukasz strauss aesa thor dang ipek oeuvre");
  EXPECT_EQ(fold("Jose\u0301 ﬁn Ｗｉｄｅ 𝐁old Ⅳ…").text, "jose fin wide bold iv...");
}

TEST(Fold, MakesOneSpaceOfEachDashSpaceAndLineBreak) {
  EXPECT_EQ(fold("\uFEFFa-b—c\u00A0d\te\nf\r\ng\rh\u2028i  j\r\n").text, "a b c d e f g h i  j");
}

TEST(Fold, SaysWhatItChanged) {
  const Folded folded = fold("Zoë's 2 cafés, 猫 2!");
  EXPECT_EQ(folded.text, "zoes  cafes,  ");
  EXPECT_THAT(folded.replaced, ElementsAre(Pair("ë", "e"), Pair("é", "e")));
  EXPECT_THAT(folded.dropped, ElementsAre("'", "2", "猫", "!"));
}

TEST(Fold, RefusesWhatIsNotUtf8) {
  for (const char* text : {"caf\xE9", "\xC0\xAF", "\xED\xA0\x80", "\xF4\x90\x80\x80", "a\xE2\x82", "\xFF\xFE"}) {
    EXPECT_THAT([&] { fold(text); }, isRefusedWith("not valid UTF-8"));
  }
}

TEST(Search, FindsTheTextWhereItSays) {
  Random random(1);
  for (const Mode mode : {Mode::Exact, Mode::Noise, Mode::Words}) {
    for (const size_t length : {1UL, 40UL, 3199UL, 3200UL, 3201UL, kBookSymbols - 1, kBookSymbols}) {
      const std::string text = randomSymbols(random, length);
      const Found found = search(text, mode, "7");
      const Book& book = *found.location.book();
      const size_t start = *found.location.page() * kPageSymbols + found.offset;
      ASSERT_TRUE(book.text().substr(start, length) == text) << length;
      ASSERT_EQ(book.match(), (Span{start, length}));
      ASSERT_EQ(found.location.link().has_value(), length <= kPageSymbols);
    }
  }
}

TEST(Search, ExactHasOneAnswerAndTheOthersMany) {
  const Location exact = search("hello").location;
  EXPECT_EQ(exact.book()->page(*exact.page()), "hello" + std::string(kPageSymbols - 5, ' '));
  EXPECT_EQ(search("hello", Mode::Exact, "1").location, exact);
  for (const Mode mode : {Mode::Noise, Mode::Words, Mode::Title}) {
    EXPECT_EQ(search("hello", mode).location, search("HELLO", mode, "0").location);
    EXPECT_NE(search("hello", mode).location, search("hello", mode, "1").location);
  }
}

TEST(Search, WordsSurroundTheTextWithWholeWords) {
  for (const char* seed : {"0", "1", "2", "3"}) {
    const Location location = search("xyzzy", Mode::Words, seed).location;
    const std::string page = location.book()->page(*location.page());
    for (const std::string_view word : split(trim(page), ' ')) {
      EXPECT_TRUE(word == "xyzzy" || std::ranges::binary_search(englishWords(), word)) << word;
    }
  }
}

TEST(Search, TitleIsOnTheSpine) {
  EXPECT_EQ(search("Axaxaxas mlö", Mode::Title).location.book()->title(), "axaxaxas mlo             ");
}

TEST(Search, RefusesWhatNoBookHolds) {
  EXPECT_THAT([] { search(""); }, isRefusedWith("nothing is left"));
  EXPECT_THAT([] { search("42"); }, isRefusedWith("after dropping \"4\" \"2\""));
  EXPECT_THAT([] { search(std::string(26, 'a'), Mode::Title); }, isRefusedWith("too long for a title"));
  EXPECT_THAT([] { search(std::string(kBookSymbols + 1, 'a')); }, isRefusedWith("too long"));
}

TEST(Words, AreMarkedAloneOrInsideLongerRuns) {
  EXPECT_THAT(findWords("a qxcatq,zzlibraryzz cat"), ElementsAre(Span{0, 1}, Span{11, 7}, Span{21, 3}));
}

TEST(Locate, TakesAPageAsEditorsLeaveIt) {
  Random random(2);
  for (const size_t length : {0, 5, 80, 3119, 3200}) {
    std::string page = randomSymbols(random, length);
    page.resize(kPageSymbols, ' ');
    const std::string printed = inLines(page);
    std::string stripped = printed;
    while (stripped.find(" \n") != std::string::npos) stripped = replaced(stripped, " \n", "\n");
    for (const std::string& saved :
         {page, page + "\r\n", printed, stripped, replaced(stripped, "\n", "\r\n"), replaced(printed, "\n", "\r"),
          "\uFEFF" + printed, printed + "\n  \n", stripped.substr(0, stripped.size() - 1)}) {
      const Location location = locate(saved).location;
      ASSERT_EQ(location.book()->page(*location.page()), page) << saved;
    }
  }
}

TEST(Locate, RefusesWhatIsNotAWholePage) {
  const std::string page(kPageSymbols, 'a');
  EXPECT_THAT([&] { locate(page.substr(1)); }, isRefusedWith("3199 symbols"));
  EXPECT_THAT([&] { locate(inLines(page.substr(80))); }, isRefusedWith("39 lines"));
  EXPECT_THAT([&] { locate(inLines(page + page)); }, isRefusedWith("80 lines"));
  EXPECT_THAT([&] { locate("aB" + page.substr(2)); }, isRefusedWith("line 1 has \"B\" at column 2"));
  EXPECT_THAT([] { locate(""); }, isRefusedWith("0 lines"));
}

TEST(Link, StaysShortAfterASearchAndAWalk) {
  const Place place = search("Hello, world.", Mode::Noise, "3").location.place().moved(4, -2, 1).moved(0, 0, -8);
  const Location location(Book(place, {1, 2, 3}), 9);
  const std::string link = location.link().value();
  EXPECT_EQ(link, "world=library&find=hello,+world%2E&in=noise&pick=3&walk=4,-2,-7&book=2,3,4&page=10&babel=1");
  EXPECT_EQ(Location::parse("https://example.org/aleph/#" + link + "&look=3,4"), location);
  EXPECT_FALSE(location.book()->match());
}

TEST(Link, OneThatWasCutOffIsRefused) {
  const std::string link = search("hello", Mode::Words).location.link().value();
  for (size_t length = link.find("find=") + 4; length < link.size(); ++length) {
    EXPECT_THROW(Location::parse(link.substr(0, length)), InputError) << length;
  }
}

TEST(Location, EveryFormLeadsBackToIt) {
  const Book far(Place::jump("a b&c"), {3, 4, 31});
  const Book beyond = search(std::string(5000, 'z')).location.book().value();
  const std::vector<Location> locations{
      Place(),    Place().moved(-3, 5, -1), Book::lectern(), {Book::lectern(), 409}, far, far.place(), {far, 200},
      {beyond, 3}};
  for (const Location& location : locations) {
    EXPECT_EQ(Location::fromFile(location.file()), location);
    EXPECT_EQ(location.address().has_value(), location.book() != beyond);
    for (const auto& form : {location.address(), location.identifier(), location.link()}) {
      EXPECT_TRUE(!form || Location::parse(*form) == location) << *form;
    }
  }
}

TEST(Location, ADamagedFileIsRefused) {
  const std::string file = search("hello").location.file();
  Random random(3);
  for (int trial = 0; trial < 40; ++trial) {
    std::string damaged = file;
    damaged[trial < 14 ? trial : random.below(file.size())] ^= static_cast<char>(1 << random.below(8));
    EXPECT_THAT([&] { Location::fromFile(damaged); }, isRefusedWith("damaged"));
    EXPECT_THAT([&] { Location::fromFile(file.substr(0, trial * trial)); }, isRefusedWith("damaged"));
  }
}

TEST(Location, AMangledOneIsRefusedOrReadBackTheSame) {
  constexpr std::string_view kNoise = "0123456789,-+&=%#al \xFF";
  const std::array<std::string, 3> samples{"-13,5,2,4,5,32,410", "lectern,7",
                                           "find=ab&in=title&pick=1&walk=9223372036854775807,2,-4&book=1,1,1&babel=1"};
  Random random(4);
  for (int trial = 0; trial < 3000; ++trial) {
    std::string text = samples[trial % samples.size()];
    const size_t at = random.below(text.size());
    const size_t cut = random.below(3);
    text.replace(at, cut, 1, kNoise[random.below(kNoise.size())]);
    std::optional<Location> location;
    try {
      location = Location::parse(text);
    } catch (const InputError&) {
      continue;
    }
    ASSERT_EQ(Location::parse(location->link().value()), *location) << text;
  }
}

}  // namespace
}  // namespace aleph::babel
