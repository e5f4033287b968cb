#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/clock.h"

namespace aleph {

struct LoadStep {
  std::string name;
  int done = 0;
  int total = 0;
  double startedAt = 0;  ///< Milliseconds after the load began.

  bool finished() const { return done >= total; }
};

/// The named steps of a load, for the loading screen and the timeline. For the main thread.
class LoadTracker {
 public:
  /// Adds the step or updates it. A step that has finished stays so: what streams in later is no part of the load.
  void report(std::string_view name, int done, int total);
  /// Notes a moment for the timeline alone.
  void mark(std::string_view name);
  /// A line for each step that has finished, and each mark, since the last call.
  std::vector<std::string> takeTimeline() { return std::exchange(timeline_, {}); }

  const std::vector<LoadStep>& steps() const { return steps_; }
  /// From 0 to 1, each step weighing the same.
  float progress() const;

 private:
  Stopwatch clock_;
  std::vector<LoadStep> steps_;
  std::vector<std::string> timeline_;
};

}  // namespace aleph
