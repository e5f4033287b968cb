#include "core/load_tracker.h"

#include <fmt/format.h>

#include <algorithm>

namespace aleph {

void LoadTracker::report(std::string_view name, int done, int total) {
  auto step = std::ranges::find(steps_, name, &LoadStep::name);
  if (step == steps_.end()) {
    step = steps_.insert(step, {.name = std::string(name), .startedAt = clock_.milliseconds()});
  } else if (step->finished()) {
    return;
  }
  step->done = done;
  step->total = total;
  if (step->finished()) mark(fmt::format("{} ({}), from {:.0f} ms", name, total, step->startedAt));
}

void LoadTracker::mark(std::string_view name) {
  timeline_.push_back(fmt::format("{:5.0f} ms  {}", clock_.milliseconds(), name));
}

float LoadTracker::progress() const {
  float sum = 0;
  for (const LoadStep& step : steps_) {
    sum += step.finished() ? 1 : static_cast<float>(step.done) / static_cast<float>(step.total);
  }
  return steps_.empty() ? 0 : sum / static_cast<float>(steps_.size());
}

}  // namespace aleph
