// Every link and .babel file depends on these values. They never change.

#include "aleph/babel.h"
#include "babel/words.h"
#include "core/hash.h"
#include "golden.h"

namespace {

using namespace aleph;
using namespace aleph::babel;

uint64_t hashOfSearch(std::string_view text, Mode mode) { return hashRange(search(text, mode, "7").location.file()); }

}  // namespace

int main() {
  test::Golden golden;
  const Location first = Location::parse("1,0,0,1,1,1,1");
  golden.expect("first page", hashRange(first.book()->page(0)), 0x29b0cf07a8810dd7);
  golden.expect("first title", hashRange(first.book()->title()), 0x26c9b07184973f1c);
  golden.expect("first identifier", hashRange(*first.identifier()), 0x133236917f04d9c1);
  golden.expect("lectern", hashRange(Book::lectern().text()), 0x6b43385ca6f74349);

  uint64_t words = 0;
  for (const std::string_view word : englishWords()) words = hashRange(word, words);
  golden.expect("word list", words, 0x81c18f27436bf09d);
  golden.expect("folding", hashRange(fold("Søren Łukasz Strauß—ﬁancé Ｗ 猫").text), 0xde52876c20b7a545);

  const std::string longText(5000, 'q');
  golden.expect("exact", hashOfSearch("the aleph", Mode::Exact), 0x0df4968469b6e93a);
  golden.expect("noise", hashOfSearch("the aleph", Mode::Noise), 0xd535df7a6d6b6c33);
  golden.expect("words", hashOfSearch("the aleph", Mode::Words), 0x74c2581ab50276fa);
  golden.expect("title", hashOfSearch("the aleph", Mode::Title), 0x76650e9454283368);
  golden.expect("long noise", hashOfSearch(longText, Mode::Noise), 0xda3fbf1cafce3301);
  golden.expect("long words", hashOfSearch(longText, Mode::Words), 0x67fe9be81522143d);
  golden.expect("jump and walk", hashRange(*Location::parse("jump=oak&walk=-5,3000000000,-2&babel=1").address()),
                0x1398cc92dfe2d505);
  return golden.exitStatus();
}
