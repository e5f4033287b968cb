#!/usr/bin/env bash
# Runs every linter. With C++ files as arguments, checks the layers and those files alone.
set -euo pipefail
# shellcheck source=scripts/environment.sh
source "$(dirname "${BASH_SOURCE[0]}")/environment.sh"
cd "$root"

tracked() { git ls-files --cached --others --exclude-standard "$@"; }

files=("$@")
if ((${#files[@]} == 0)); then
  mapfile -t files < <(tracked '*.cpp' '*.h' ':!tests/compat/examples') # Those are the release's, and never change.
  tracked run .ci/run '*.sh' | xargs shellcheck --external-sources
  actionlint
  install_packages apps/web
  install_packages tests/web
  PATH=$root/apps/web/node_modules/.bin:$PATH
  tracked '*.ts' '*.tsx' '*.css' | xargs oxfmt --check
  tracked '*.ts' '*.tsx' | xargs oxlint --deny-warnings
  for project in apps/web apps/web/worker; do tsc --project "$project"; done
fi

scripts/check_layers.sh
clang-format --dry-run --Werror "${files[@]}"
# modernize-use-using would take a fifth of clang-tidy's time.
if grep -Hnw typedef "${files[@]}"; then
  say "write using, not typedef"
  exit 1
fi
build release generated
build lint generated
use_web_environment
build web generated

# tidy FILE: with the flags of the build that it belongs to.
tidy() {
  case $1 in
    *_web.cpp | apps/web/*)
      clang-tidy --quiet "$1" -- -std=c++20 --target=wasm32-unknown-emscripten -pthread -msimd128 -fwasm-exceptions \
        --sysroot="$(.env/web/bin/em-config CACHE)/sysroot" -iwithsysroot/include/compat \
        -Iinclude -Isrc -Iapps -idirafter.env/native/include
      ;;
    *) clang-tidy --quiet -p build/lint "$1" ;;
  esac
}
export -f tidy
# shellcheck disable=SC2016
printf '%s\n' "${files[@]}" | sed -n '/\.cpp$/p' | xargs -r -n 1 -P "$(getconf _NPROCESSORS_ONLN)" bash -c 'tidy "$0"'
say "lint passed"
