#pragma once

#include "app/app.h"
#include "core/folder_storage.h"

namespace aleph::test {

/// With a cache in the build folder, so that the tests of one build generate each model and lightmap once.
inline app::Platform withSharedCache() {
  static FolderStorage cache(ALEPH_TEST_CACHE, Durability::Lazy);
  return {.cores = 2, .cache = &cache};
}

}  // namespace aleph::test
