// The Library's mapping against the usual one: multiply by a constant modulo 29^symbols, then write that in base 29.

#include <gmpxx.h>

#include <cassert>

#include "aleph/babel.h"
#include "measure.h"

namespace {

using namespace aleph;
using namespace aleph::babel;
using bench::bestOf;

constexpr int kRadix = kSymbols.size();

class ModularLibrary {
 public:
  explicit ModularLibrary(size_t symbols) {
    mpz_ui_pow_ui(modulus_.get_mpz_t(), kRadix, symbols);
    factor_ = random_.get_z_range(modulus_ / kRadix) * kRadix + 1;
    mpz_invert(inverse_.get_mpz_t(), factor_.get_mpz_t(), modulus_.get_mpz_t());
  }

  mpz_class anyPlace() { return random_.get_z_range(modulus_); }
  std::string read(const mpz_class& place) const { return mpz_class(place * factor_ % modulus_).get_str(kRadix); }
  mpz_class locate(const std::string& digits) const { return mpz_class(digits, kRadix) * inverse_ % modulus_; }

 private:
  gmp_randclass random_{gmp_randinit_default};
  mpz_class modulus_;
  mpz_class factor_;
  mpz_class inverse_;
};

void compare(std::string_view what, int runs, const Location& location, const auto& read) {
  std::string text = read();
  ModularLibrary peer(text.size());
  const mpz_class place = peer.anyPlace();
  std::string digits;
  const double reading = bestOf(runs * 10, [&] { text = read(); });
  bench::printCost(fmt::format("read a {}", what), reading, bestOf(runs, [&] { digits = peer.read(place); }), "ms");

  Location found;
  mpz_class peerFound;
  const double locating = bestOf(runs * 10, [&] { found = locate(text).location; });
  bench::printCost(fmt::format("locate a {}", what), locating, bestOf(runs, [&] { peerFound = peer.locate(digits); }),
                   "ms");
  assert(found == location && peerFound == place);
}

}  // namespace

int main() {
  bench::printHeading("The Library, on one thread", "GMP");
  const Location page = search("a page among noise", Mode::Noise).location;
  compare("page", 200, page, [&] { return page.book()->page(*page.page()); });
  const Location book = search(std::string(2 * kPageSymbols, 'b'), Mode::Noise).location;
  compare("whole book", 5, book, [&] { return book.book()->text(); });
}
