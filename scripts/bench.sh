#!/usr/bin/env bash
# Runs the named benchmarks (bench/NAME_bench.cpp), or all of them.
set -euo pipefail
# shellcheck source=scripts/environment.sh
source "$(dirname "${BASH_SOURCE[0]}")/environment.sh"
cd "$root"

names=("$@")
if ((${#names[@]} == 0)); then
  for file in bench/*_bench.cpp; do names+=("$(basename "$file" _bench.cpp)"); done
fi
install_packages bench/peers
build release "${names[@]/%/_bench}"
for name in "${names[@]}"; do "build/release/bin/${name}_bench"; done
