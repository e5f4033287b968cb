#!/usr/bin/env bash
# Builds and runs the tests. --full adds those with Slow in their names, runs the rest again under ASan and UBSan and
# those of jobs and streaming under TSan, and tries installing.
set -euo pipefail
# shellcheck source=scripts/environment.sh
source "$(dirname "${BASH_SOURCE[0]}")/environment.sh"
cd "$root"

if [[ $# -gt 0 && $* != --full ]]; then
  say "test takes only --full; to choose tests, use: ctest --preset release -R NAME"
  exit 2
fi

install_programs Xvfb:xvfb xdotool:xdotool xclip:xclip setxkbmap:x11-xkb-utils chromium:chromium firefox-esr:firefox-esr \
  ffmpeg:ffmpeg /usr/share/vulkan/icd.d/lvp_icd.x86_64.json:mesa-vulkan-drivers
build release
if [[ ${1:-} == --full ]]; then
  ctest --preset full
  build debug
  ctest --preset debug
  build threads core_tests scene_tests
  build/threads/bin/core_tests --gtest_brief=1 --gtest_filter='-*Command*'
  build/threads/bin/scene_tests --gtest_brief=1 --gtest_filter='*WhileWorkersAreBusy'
  scripts/test_install.sh
else
  ctest --preset release
fi

build_for_browser_tests
ctest --preset web
quick=(--test-skip-pattern=Slow)
[[ ${1:-} != --full ]] || quick=()
node --test --test-concurrency=1 --test-reporter=spec "${quick[@]}" 'tests/web/*.test.ts'

if [[ ${1:-} == --full ]]; then
  build_site "$root/examples/treasure.cpp"
  node --test --test-reporter=spec tests/web/game/treasure.test.ts
  build_site ""
fi
