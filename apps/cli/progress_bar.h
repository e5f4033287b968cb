#pragma once

#include <string>

namespace aleph::cli {

/// A bar on standard error, where that is a terminal. It is wiped at the end of its scope.
class ProgressBar {
 public:
  explicit ProgressBar(std::string label);
  ~ProgressBar();
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;

  /// From 0 to 1.
  void show(double progress);

 private:
  std::string label_;
  bool visible_;
  int percent_ = -1;
};

}  // namespace aleph::cli
