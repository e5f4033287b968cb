# shellcheck shell=bash
# Shared by `run` and its verbs. Every message goes to standard error, which leaves standard output to the program.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

say() { echo "run: $*" >&2; }

fetch_micromamba() {
  local target=$1 platform
  case "$(uname -s)-$(uname -m)" in
    Darwin-arm64) platform=osx-arm64 ;;
    Darwin-*) platform=osx-64 ;;
    *-aarch64) platform=linux-aarch64 ;;
    *) platform=linux-64 ;;
  esac
  local releases=${ALEPH_MICROMAMBA_RELEASES:-https://github.com/mamba-org/micromamba-releases/releases}
  local url=$releases/latest/download/micromamba-$platform
  say "found no micromamba, mamba or conda; fetching $url into ${target#"$root/"}"
  mkdir -p "$(dirname "$target")"
  if ! curl --fail --silent --show-error --location --output "$target.part" "$url"; then
    rm -f "$target.part"
    say "could not fetch micromamba. Install micromamba, mamba or conda (see mamba.readthedocs.io) and run this again."
    return 1
  fi
  chmod +x "$target.part"
  mv "$target.part" "$target"
}

package_manager() {
  local fetched=$root/.env/micromamba name
  for name in micromamba mamba conda; do
    command -v "$name" && return
  done
  [[ -x $fetched ]] || fetch_micromamba "$fetched" || return 1
  echo "$fetched"
}

# make_environment NAME FILE: the copy of FILE, written last, marks .env/NAME as whole and current.
make_environment() {
  local prefix=$root/.env/$1 file=$root/$2 manager
  cmp -s "$file" "$prefix/made-from.yml" && return
  manager=$(package_manager) || exit 1
  say "making .env/$1 from $2"
  rm -rf "$prefix"
  "$manager" env create --yes --quiet --prefix "$prefix" --file "$file" >&2
  cp "$file" "$prefix/made-from.yml"
}

use_environment() {
  make_environment native environment.yml
  export PATH=$root/.env/native/bin:$PATH
}

configure() {
  [[ -f $root/build/$1/build.ninja ]] || cmake -S "$root" --preset "$1" --log-level=WARNING >&2
}

# build PRESET [TARGET...]
build() {
  configure "$1"
  local quiet=()
  [[ -t 2 ]] || quiet=(--quiet)
  ninja -C "$root/build/$1" "${quiet[@]}" "${@:2}" >&2
}

# install_packages FOLDER: its npm packages, as locked.
install_packages() {
  local folder=$root/$1
  [[ $folder/node_modules/.package-lock.json -nt $folder/package-lock.json ]] && return
  npm ci --prefix "$folder" --no-audit --no-fund --loglevel=error >&2
}

use_web_environment() {
  make_environment web environment-web.yml
  export EMSDK_PYTHON=$root/.env/web/bin/python3
  build release babel_generated # The browser's build takes this table from the native one.
}

# build_site [FILE]: the site of Aleph's worlds, or of the one that a source file runs.
build_site() {
  use_web_environment
  configure web
  local choice=ALEPH_WEB_WORLD:FILEPATH=${1:-}
  grep -qxF "$choice" "$root/build/web/CMakeCache.txt" || cmake "$root/build/web" "-D$choice" --log-level=WARNING >&2
  install_packages apps/web
  build web engine
  (cd "$root/apps/web" && ALEPH_OWN_WORLD=${1:-} node_modules/.bin/vite build --logLevel warn >&2)
}

build_for_browser_tests() {
  build_site ""
  build web
  install_packages tests/web
}

# install_programs PROGRAM_OR_FILE:PACKAGE...: only root can; for others, the tests that need one skip by name.
install_programs() {
  local pair missing=()
  for pair in "$@"; do
    command -v "${pair%:*}" > /dev/null || [[ -e ${pair%:*} ]] || missing+=("${pair#*:}")
  done
  if ((${#missing[@]} > 0 && EUID == 0)) && command -v apt-get > /dev/null; then
    say "installing ${missing[*]}"
    apt-get update -qq >&2
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" > /dev/null
  fi
}
