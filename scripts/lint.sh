#!/usr/bin/env bash
# Runs every linter. With C++ files as arguments, checks the layers and those files alone.
set -euo pipefail
# shellcheck source=scripts/environment.sh
source "$(dirname "${BASH_SOURCE[0]}")/environment.sh"
cd "$root"

tracked() { git ls-files --cached --others --exclude-standard "$@"; }

files=("$@")
if ((${#files[@]} == 0)); then
  mapfile -t files < <(tracked '*.cpp' '*.h')
  tracked run .ci/run '*.sh' | xargs shellcheck --external-sources
fi

scripts/check_layers.sh
clang-format --dry-run --Werror "${files[@]}"
build release generated
printf '%s\n' "${files[@]}" | sed -n '/\.cpp$/p' |
  xargs -r -n 1 -P "$(getconf _NPROCESSORS_ONLN)" clang-tidy -p build/release --quiet \
    --extra-arg="-isystem$root/.env/native/include" # The environment's g++ looks there unasked.
say "lint passed"
