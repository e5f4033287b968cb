#!/usr/bin/env bash
# Runs the named benchmarks (bench/NAME_bench.cpp, and "browser"), or all of them.
set -euo pipefail
# shellcheck source=scripts/environment.sh
source "$(dirname "${BASH_SOURCE[0]}")/environment.sh"
cd "$root"

names=("$@")
if ((${#names[@]} == 0)); then
  for file in bench/*_bench.cpp; do names+=("$(basename "$file" _bench.cpp)"); done
  names+=(browser)
fi
install_packages bench/peers
for name in "${names[@]}"; do
  if [[ $name == browser ]]; then
    build_site ""
    install_packages tests/web
    node tests/web/loading.bench.ts
  else
    build release "${name}_bench"
    "build/release/bin/${name}_bench"
  fi
done
