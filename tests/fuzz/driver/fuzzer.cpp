// libFuzzer's entry, for the target that ALEPH_FUZZ_TARGET names. scripts/fuzz.sh runs it.
#include <filesystem>

#include "core/files.h"
#include "fuzz/targets.h"

namespace {

const aleph::test::FuzzTarget& target() {
  const char* name = std::getenv("ALEPH_FUZZ_TARGET");
  return aleph::test::fuzzTargets().at(name != nullptr ? name : "");
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming, readability-non-const-parameter)

/// Writes the seeds into the corpus, which is the last argument, unless that is a single case.
extern "C" int LLVMFuzzerInitialize(int* count, char*** arguments) {
  const std::filesystem::path corpus = (*arguments)[*count - 1];
  if (!is_directory(corpus)) return 0;
  for (int index = 0; const std::string& seed : target().seeds())
    aleph::writeFile(corpus / ("seed-" + std::to_string(index++)), seed);
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, size_t size) {
  target().run({bytes, size});
  return 0;
}

// NOLINTEND(readability-identifier-naming, readability-non-const-parameter)
