#!/usr/bin/env bash
# Installs whichever is missing of Firefox, WebKitGTK, their drivers and a virtual screen. For Debian.
set -euo pipefail
cd "$(dirname "$0")/../../.."

missing=()
command -v firefox-esr >/dev/null || missing+=(firefox-esr)
command -v WebKitWebDriver >/dev/null || missing+=(webkit2gtk-driver)
command -v xvfb-run >/dev/null || missing+=(xvfb xauth)
if ((${#missing[@]})); then
    as_root=$( ((EUID)) && echo sudo || true)
    $as_root apt-get update -qq
    $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "${missing[@]}"
fi

if ! command -v geckodriver >/dev/null && [[ ! -x .venv/gecko/bin/geckodriver ]]; then
    command -v micromamba >/dev/null || { echo "Put geckodriver or micromamba on the PATH." >&2; exit 1; }
    micromamba create --yes --quiet --prefix "$PWD/.venv/gecko" --channel conda-forge geckodriver
fi
