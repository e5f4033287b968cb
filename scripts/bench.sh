#!/usr/bin/env bash
# Runs the named benchmarks (bench/NAME_bench.cpp, and "browser"), or all of them:
#   ./run bench [NAME [OPTION...]]... [--against REV]
# Options follow the benchmark that they are for. With --against, frames, loading and studio take turns with it.
set -euo pipefail
# shellcheck source=scripts/environment.sh
source "$(dirname "${BASH_SOURCE[0]}")/environment.sh"
cd "$root"

refuse() {
  say "$@"
  exit 2
}

known=()
for file in bench/*_bench.cpp; do known+=("$(basename "$file" _bench.cpp)"); done
known+=(browser)
# Those that can run against another commit, with the program that each needs of it. Only they take options.
declare -A program_of=([frames]=frame_server [loading]=aleph-headless [studio]=aleph-headless)

names=()
options=() # Each is the index of a name, a space, and one word for that benchmark.
against=
while (($# > 0)); do
  word=$1
  shift
  if [[ $word == --* && $word != *=* && $word != --help ]]; then
    [[ $# -gt 0 && $1 != --* ]] || refuse "$word needs a value"
    word+="=$1"
    shift
  fi
  if [[ $word == --against=* ]]; then
    against=$(git rev-parse --quiet --verify --short --end-of-options "${word#*=}^{commit}") ||
      refuse "there is no commit \"${word#*=}\" in this checkout"
  elif [[ $word == --* ]]; then
    [[ ${#names[@]} -gt 0 && ${names[-1]} =~ ^(frames|light|loading|studio)$ ]] ||
      refuse "use: bench [NAME [OPTION...]]... [--against REV]. Names: ${known[*]}. Only frames, light, loading and studio take options"
    options+=("$((${#names[@]} - 1)) $word")
  else
    printf '%s\n' "${known[@]}" | grep -qxF -- "$word" || refuse "there is no benchmark \"$word\"; use ${known[*]}"
    names+=("$word")
  fi
done

if ((${#names[@]} == 0)); then
  names=("${known[@]}")
  [[ -z $against ]] || names=(frames loading)
fi

rival=()
if [[ -n $against ]]; then
  programs=()
  for name in "${names[@]}"; do
    [[ -v "program_of[$name]" ]] || refuse "$name has its own peer; only frames, loading and studio run --against a commit"
    programs+=("${program_of[$name]}")
  done
  rival=("--against=$(scripts/build_commit.sh "$against" "${programs[@]}")")
fi

for index in "${!names[@]}"; do
  name=${names[index]}
  if [[ $name == browser ]]; then
    build_site ""
    install_packages tests/web
    node --print '"\nOpening the valley in Chromium\n" + os.cpus()[0].model'
    node tests/web/loading.bench.ts
    build release frame_server
    node tests/web/frames.bench.ts
    continue
  fi
  [[ $name != noise ]] || install_packages bench/peers
  arguments=("${rival[@]}")
  for option in "${options[@]}"; do
    [[ ${option%% *} != "$index" ]] || arguments+=("${option#* }")
  done
  build release "${name}_bench"
  "build/release/bin/${name}_bench" "${arguments[@]}"
done
