#include "babel/mapping.h"

#include <fmt/format.h>
#include <gmpxx.h>

#include <set>

#include "babel/place.h"
#include "babel/samples.h"

namespace aleph::babel {
namespace {

constexpr Shape kToys[] = {{3, 2, 4}, {5, 2, 3}, {3, 4, 2}, {2, 4, 3}};

std::vector<Limbs> everyNumber(Limb base, size_t limbs) {
  std::vector<Limbs> numbers{Limbs(limbs)};
  for (Limbs next(limbs); add(next, base, 1) == 0;) numbers.push_back(next);
  return numbers;
}

Limbs contentsOf(const BookNumber& book) {
  const Shape& shape = book.shape();
  Limbs contents(shape.bookLimbs());
  for (int page = 0; page < shape.pages; ++page) {
    PageReader(book).read(page, std::span(contents).subspan(page * shape.pageLimbs, shape.pageLimbs));
  }
  return contents;
}

TEST(ToyLibrary, HoldsEveryBookOnce) {
  for (const Shape shape : kToys) {
    const std::vector<Limbs> numbers = everyNumber(shape.base, shape.bookLimbs());
    std::set<Limbs> seen;
    for (const Limbs& number : numbers) {
      const Limbs contents = contentsOf({shape, number});
      seen.insert(contents);
      ASSERT_EQ(findBook(shape, contents).limbs(), number);
    }
    EXPECT_EQ(seen, std::set(numbers.begin(), numbers.end()));
  }
}

TEST(ToyLibrary, EveryPageFloorsHoldEveryPageOnce) {
  for (const Shape shape : kToys) {
    std::multiset<Limbs> seen;
    for (const Limbs& number : everyNumber(shape.base, shape.bookLimbs())) {
      const BookNumber book(shape, number);
      for (int page = 0; page < shape.pages && pageNumber(book, page); ++page) {
        Limbs contents(shape.pageLimbs);
        PageReader(book).read(page, contents);
        seen.insert(contents);
        const BookAndPage found = findPage(shape, contents);
        ASSERT_TRUE(found.book == book && found.page == page);
      }
    }
    const std::vector<Limbs> pages = everyNumber(shape.base, shape.pageLimbs);
    EXPECT_EQ(seen, std::multiset(pages.begin(), pages.end()));
  }
}

TEST(ToyLibrary, EveryTitleCanBeFound) {
  constexpr Shape kShape{3, 6, 2};
  for (const Limbs& limbs : everyNumber(kShape.base, TitleLimbs().size())) {
    TitleLimbs title;
    std::ranges::copy(limbs, title.begin());
    ASSERT_EQ(readTitle(findTitle(kShape, {0, 0, 0, 0, 0, 2}, title)), title);
  }
}

TEST(ToyLibrary, StepsWrapAroundTheLastBook) {
  constexpr Shape kShape{3, 2, 2};
  const std::vector<Limbs> numbers = everyNumber(kShape.base, kShape.bookLimbs());
  const int64_t last = std::ssize(numbers) - 1;
  for (int64_t from = 0; from < last; ++from) {
    for (int64_t step = -2 * last; step <= 2 * last; ++step) {
      BookNumber book(kShape, numbers[from]);
      book.add(step);
      ASSERT_EQ(book.limbs(), numbers[floorMod(from + step, last)]) << from << " + " << step;
    }
  }
}

mpz_class power(unsigned base, unsigned exponent) {
  mpz_class result;
  mpz_ui_pow_ui(result.get_mpz_t(), base, exponent);
  return result;
}

mpz_class randomInteger(Random& random, size_t digits) {
  std::string text = random.below(2) == 0 ? "-" : "";
  while (digits-- > 0) text += static_cast<char>('0' + random.below(10));
  return mpz_class(text, 10);
}

TEST(Address, FollowsTheFormulaAsGmpComputesIt) {
  constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
  const mpz_class w = power(29, 1065);
  Random random(1);
  for (const size_t digits : {1, 2, 19, 20, 700, 1557, 1557}) {
    const mpz_class q = randomInteger(random, digits) | 1;
    const mpz_class r = randomInteger(random, digits);
    const mpz_class level = randomInteger(random, digits);
    const int room = mpz_odd_p(r.get_mpz_t()) ? 2 : 0;
    const mpz_class block = (q >> 1) + (w - 1) / 2 + w * ((r >> 1) + (w - 1) / 2) + w * w * (level + 13 * w);
    const mpz_class expected = 410 * (1920 * block + 640 * room + 160 * 2 + 32 * 4 + 6) + 99;

    const std::string address = fmt::format("{},{},{},3,5,7,100", q.get_str(), r.get_str(), level.get_str());
    const std::string identifier = Location::parse(address).identifier().value();
    mpz_class actual;
    for (const char digit : identifier) actual = actual * 64 + kDigits.find(digit);
    EXPECT_TRUE(actual == expected) << digits;
    EXPECT_EQ(Location::parse(identifier).address(), address);
  }
}

TEST(Address, EdgesOfAFloorJoinTheNextRowAndLevel) {
  const mpz_class edge = power(29, 1065);
  const std::string first = mpz_class(1 - edge).get_str();
  EXPECT_EQ(Location(Place::at({edge.get_str(), "0", "0"}).moved(1, 0, 0)).address(), first + ",2,0");
  EXPECT_EQ(Location(Place::at({"0", edge.get_str(), "0"}).moved(0, 1, 0)).address(), "0," + first + ",1");
}

TEST(Address, TheTopOfTheLibraryJoinsItsBottom) {
  const Book first = bookWithNumber({kLibrary, {}});
  BookNumber number = numberOf(first);
  number.add(-1);
  const Book last = bookWithNumber(number);
  EXPECT_EQ(last.slot(), (Slot{3, 4, 31}));
  EXPECT_EQ(last.place().moved(2, -1, 0), first.place());
  for (const Book& book : {first, last}) {
    EXPECT_EQ(locate(book.text()).location, Location(book, 0));
    EXPECT_EQ(Location::parse(Location(book).address().value()), book);
  }
}

TEST(Address, TheLastBookOfTheEveryPageFloorsGivesThemOnePage) {
  const Book book = bookWithNumber(pageWithNumber(kLibrary, Limbs(kPageLimbs, kLimbBase - 1)).book);
  EXPECT_EQ(locate(book.page(0)).location, Location(book, 0));
  EXPECT_FALSE(Location(book, 1).identifier());
  EXPECT_NE(locate(book.page(1)).location, Location(book, 1));
}

/// The origin, a far room, the very first room and a room that only a whole book leads to.
std::vector<Place> samplePlaces() {
  Random random(2);
  return {Place().moved(1, 0, 0), Place::jump("far"), bookWithNumber({kLibrary, {}}).place(),
          locate(randomSymbols(random, kBookSymbols)).location.place()};
}

TEST(Walk, AnyClosedOneReturnsToTheSameRoom) {
  Random random(3);
  for (const Place& start : samplePlaces()) {
    Place place = start;
    Walk sum{};
    for (int step = 0; step < 200; ++step) {
      Walk stride;
      for (int64_t& length : stride)
        length = step % 20 == 0 ? static_cast<int64_t>(random.next()) / 64 : random.below(5) - 2L;
      place = place.moved(stride[0], stride[1], stride[2]);
      for (size_t axis = 0; axis < sum.size(); ++axis) sum[axis] += stride[axis];
    }
    EXPECT_NE(place, start);
    EXPECT_EQ(place.moved(-sum[0], -sum[1], -sum[2]), start);
  }
}

double shareThatDiffers(std::string_view a, std::string_view b) {
  size_t count = 0;
  for (size_t i = 0; i < a.size(); ++i) count += a[i] != b[i] ? 1 : 0;
  return static_cast<double>(count) / static_cast<double>(a.size());
}

TEST(Contents, NeighboursDifferIn28Of29Symbols) {
  constexpr double kFiveDeviations = 0.016;
  for (const Place& place : samplePlaces()) {
    const Book book(place, {});
    const std::array others{Book(place, {0, 0, 1}), Book(place.moved(2, 0, 0), {}), Book(place.moved(0, -2, 0), {}),
                            Book(place.moved(0, 0, 1), {}), Book(place.moved(0, 0, -1), {})};
    for (const int page : {0, 1, 408}) {
      EXPECT_NEAR(shareThatDiffers(book.page(page), book.page(page + 1)), 28.0 / 29, kFiveDeviations);
      for (const Book& other : others) {
        EXPECT_NEAR(shareThatDiffers(book.page(page), other.page(page)), 28.0 / 29, kFiveDeviations);
        EXPECT_GT(shareThatDiffers(book.title(), other.title()), 0.75);
        EXPECT_NE(book.hash(), other.hash());
      }
    }
  }
}

TEST(Contents, EveryBookIsWhereItIsLocated) {
  Random random(4);
  std::vector<std::string> texts{randomSymbols(random, kBookSymbols), Book::lectern().text()};
  for (const char symbol : kSymbols) texts.emplace_back(kBookSymbols, symbol);
  for (const std::string& text : texts) {
    const Book book = locate(text).location.book().value();
    ASSERT_TRUE(book.text() == text);
    ASSERT_EQ(book.page(409), text.substr(409 * kPageSymbols));
  }
}

TEST(Contents, ReadingThenLocatingReturnsToTheSamePlace) {
  std::vector<Book> books{Book::lectern()};
  for (const Place& place : samplePlaces()) books.emplace_back(place, Slot{3, 1, 17});
  for (const Book& book : books) EXPECT_EQ(locate(book.text()).location, Location(book, 0));
  Random random(5);
  for (int trial = 0; trial < 200; ++trial) {
    const Location page(Book(Place::jump(fmt::to_string(trial)), {trial % 4, trial % 5, trial % 32}),
                        random.below(410));
    ASSERT_EQ(locate(page.book()->page(*page.page())).location, page);
  }
}

}  // namespace
}  // namespace aleph::babel
