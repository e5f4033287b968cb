#pragma once

namespace aleph {

class Stopwatch {
 public:
  double milliseconds() const { return now() - start_; }

 private:
  static double now();

  double start_ = now();
};

/// Counts only the time that this thread spends running, so waits and other programs add nothing.
class ThreadStopwatch {
 public:
  double milliseconds() const { return now() - start_; }

 private:
  static double now();

  double start_ = now();
};

}  // namespace aleph
