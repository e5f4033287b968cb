#include "cli/progress_bar.h"

#include <fmt/format.h>
#include <unistd.h>

#include <utility>

namespace aleph::cli {

ProgressBar::ProgressBar(std::string label) : label_(std::move(label)), visible_(isatty(STDERR_FILENO) != 0) {}

ProgressBar::~ProgressBar() {
  if (visible_) std::fputs("\r\x1b[K", stderr);
}

void ProgressBar::show(double progress) {
  constexpr int kWidth = 40;
  const int percent = static_cast<int>(progress * 100);
  if (!visible_ || std::exchange(percent_, percent) == percent) return;
  fmt::print(stderr, "\r{} [{:<{}}] {:3}%", label_, std::string(percent * kWidth / 100, '='), kWidth, percent);
}

}  // namespace aleph::cli
