#!/usr/bin/env bash
# Runs libFuzzer on each parser for so many seconds (60 by default). What it finds lands in tests/fuzz/cases.
set -euo pipefail
# shellcheck source=scripts/environment.sh
source "$(dirname "${BASH_SOURCE[0]}")/environment.sh"
cd "$root"

use_environment
build release babel_generated
build fuzz fuzzer
mkdir -p tests/fuzz/cases
for target in link location babel vox build picture world records replay cache bookmark export; do
  mkdir -p "build/fuzz/corpus/$target"
  say "fuzzing $target"
  ALEPH_FUZZ_TARGET=$target build/fuzz/bin/fuzzer -max_total_time="${1:-60}" -timeout=10 -verbosity=0 -print_final_stats=1 \
    -artifact_prefix="tests/fuzz/cases/$target-" "build/fuzz/corpus/$target"
done
