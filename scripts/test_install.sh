#!/usr/bin/env bash
# Tries the three ways out of the checkout, in a temporary folder: find_package, FetchContent and the archive.
set -euo pipefail
# shellcheck source=scripts/environment.sh
source "$(dirname "${BASH_SOURCE[0]}")/environment.sh"

outside=$(mktemp -d)
trap 'rm -rf "$outside"' EXIT
cd "$outside"
export XDG_CACHE_HOME=$outside/cache CCACHE_DIR=${CCACHE_DIR:-$(ccache --get-config cache_dir)}

say "building the examples against the installed package"
cmake --install "$root/build/release" --prefix installed > /dev/null
cp -r "$root/examples" .
cmake -S examples -B examples/build -G Ninja -DCMAKE_PREFIX_PATH="$outside/installed" --log-level=WARNING
ninja -C examples/build --quiet
examples/build/find_text "a needle" | tr -d '\n' | grep -q "a needle"
for example in one_model isles stroll treasure caves; do examples/build/$example render own --size 160x90 --frames 2 -o $example.png; done
installed/bin/aleph doctor | grep -q adapter

say "building some through FetchContent, from the last commit"
mkdir fetched
cat > fetched/CMakeLists.txt << END
cmake_minimum_required(VERSION 3.28)
project(fetched LANGUAGES CXX)
include(FetchContent)
FetchContent_Declare(aleph GIT_REPOSITORY file://$root GIT_TAG $(git -C "$root" rev-parse HEAD) EXCLUDE_FROM_ALL)
FetchContent_MakeAvailable(aleph)
add_executable(find_text ../examples/find_text.cpp)
target_link_libraries(find_text PRIVATE aleph::compute)
foreach(name treasure caves)
  add_executable(\${name} ../examples/\${name}.cpp)
  target_link_libraries(\${name} PRIVATE aleph::engine)
endforeach()
END
cmake -S fetched -B fetched/build -G Ninja -DCMAKE_PREFIX_PATH="$root/.env/native" --log-level=WARNING
ninja -C fetched/build --quiet
fetched/build/find_text "a needle" | tr -d '\n' | grep -q "a needle"
for example in treasure caves; do fetched/build/$example render own --size 160x90 --frames 2 -o $example.png; done

if [[ $(uname -s) == Linux ]]; then
  say "running the archive's programs"
  tar --extract --file "$("$root/scripts/package.sh")"
  # The driver is named, since the Vulkan loader would also try the one of the environment that it came from.
  env -i LD_DEBUG=libs LD_DEBUG_OUTPUT=loaded VK_DRIVER_FILES="$(echo "$PWD"/aleph-*/share/vulkan/icd.d/*.json)" \
    aleph-*/bin/aleph render valley --profile phone --size 160x90 --frames 2 --no-cache -o valley.png
  if grep -h "calling init" loaded.* | grep -F -e "$root" -e "$(realpath "$root/.env/native")"; then
    say "the archive loaded those from the checkout"
    exit 1
  fi
fi
say "all three work"
