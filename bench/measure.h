#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <limits>
#include <memory>
#include <string_view>

#include "core/clock.h"
#include "core/files.h"
#include "core/json.h"

namespace aleph::bench {

/// The quickest of several runs, in milliseconds: other programs only ever add time.
inline double bestOf(int runs, const auto& work) {
  double best = std::numeric_limits<double>::infinity();
  for (int run = 0; run < runs; ++run) {
    const Stopwatch watch;
    work();
    best = std::min(best, watch.milliseconds());
  }
  return best;
}

/// What a shell command prints.
inline Json jsonFrom(const std::string& command) {
  // NOLINTNEXTLINE(bugprone-command-processor): the command is the benchmark's own.
  const std::unique_ptr<FILE, int (*)(FILE*)> output(popen(command.c_str(), "r"), pclose);
  return Json::parse(readFile(fmt::format("/dev/fd/{}", fileno(output.get())), 4096));
}

/// What a script of bench/peers prints.
inline Json askPeer(std::string_view script) { return jsonFrom(fmt::format("node bench/peers/{}", script)); }

inline void printHeading(std::string_view subject, std::string_view peer) {
  fmt::print("\n{:<48}{:>16}{:>16}{:>10}\n", subject, "Aleph", peer, "ratio");
}

/// One row of a comparison in which less is better.
inline void printCost(std::string_view work, double ours, double theirs, std::string_view unit) {
  fmt::print("  {:<46}{:>12.4g} {:<3}{:>12.4g} {:<3}{:>9.1f}x\n", work, ours, unit, theirs, unit, theirs / ours);
}

}  // namespace aleph::bench
