#!/usr/bin/env bash
# Builds the site in dist/ and serves it. --build only builds; --host serves HTTPS to the local network.
# With FILE.cpp, the site shows the world that it runs.
set -euo pipefail
# shellcheck source=scripts/environment.sh
source "$(dirname "${BASH_SOURCE[0]}")/environment.sh"

mode=production serve=true world=
for argument in "$@"; do
  case $argument in
    --build) serve=false ;;
    --host) mode=network ;;
    *.cpp) world=$(realpath --canonicalize-existing "$argument") || exit 2 ;;
    *)
      say "web takes only --build, --host and a world's FILE.cpp"
      exit 2
      ;;
  esac
done

build_site "$world"
if ! $serve; then
  say "the site is in dist/"
  exit
fi
[[ $mode == production ]] || say "the certificate is self-signed, so the phone will warn once"
cd "$root/apps/web"
exec node_modules/.bin/vite preview --mode "$mode"
