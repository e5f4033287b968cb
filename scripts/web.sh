#!/usr/bin/env bash
# Builds the site in dist/ and serves it. --build only builds; --host serves HTTPS to the local network.
set -euo pipefail
# shellcheck source=scripts/environment.sh
source "$(dirname "${BASH_SOURCE[0]}")/environment.sh"

case "$*" in
  '' | --build) mode=production ;;
  --host) mode=network ;;
  *)
    say "web takes only --build or --host"
    exit 2
    ;;
esac

build_site
if [[ $* == --build ]]; then
  say "the site is in dist/"
  exit
fi
[[ $mode == production ]] || say "the certificate is self-signed, so the phone will warn once"
cd "$root/apps/web"
exec node_modules/.bin/vite preview --mode "$mode"
