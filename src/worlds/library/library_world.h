#pragma once

#include "app/world.h"

namespace aleph::library {

std::unique_ptr<app::World> openLibrary(const app::WorldContext& context, const app::Place& place);

/// The same, without one of its savings: for tests and benchmarks.
std::unique_ptr<app::World> openUnculledLibrary(const app::WorldContext& context, const app::Place& place);
std::unique_ptr<app::World> openUninstancedLibrary(const app::WorldContext& context, const app::Place& place);

}  // namespace aleph::library
