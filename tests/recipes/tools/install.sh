#!/usr/bin/env bash
# R from conda-forge and Debian's LibreOffice, unless they are on the PATH.
set -euo pipefail
cd "$(dirname "$0")/../../.."

if ! command -v soffice >/dev/null; then
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends libreoffice-calc
fi
if ! command -v Rscript >/dev/null && [ ! -x .venv/r/bin/Rscript ]; then
    micromamba create -y -q -p "$PWD/.venv/r" -c conda-forge r-base
fi
