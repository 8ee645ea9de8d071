"""Find a Chromium for the tests. Run as a script, it installs one if there is none."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

# The shell has no windows to draw, and starts a page on three fifths of the work.
SHELL = "chromium-headless-shell"
NAMES = ("chromium", "chromium-browser", "google-chrome", SHELL)
# A test's page is closed before optimising Python's WebAssembly would pay.
UNOPTIMISED = "--js-flags=--no-wasm-tier-up --no-wasm-dynamic-tiering"
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


def find(playwright, names=NAMES):
    candidates = [os.environ.get("CHROMIUM"), *map(shutil.which, names)]
    candidates.append(playwright.chromium.executable_path)
    return next((path for path in candidates if path and Path(path).exists()), None)


def launch(playwright, *, as_users_have_it=True, profile=None):
    """With a profile's folder it gives a context, which keeps its caches there."""
    path = find(playwright, NAMES if as_users_have_it else (SHELL, *NAMES))
    if path is None:
        raise RuntimeError("No Chromium: run python tests/browser/chromium.py, or set CHROMIUM.")
    options = {"executable_path": path, "args": QUIET + [UNOPTIMISED] * (not as_users_have_it)}
    if profile:
        return playwright.chromium.launch_persistent_context(profile, **options)
    return playwright.chromium.launch(**options)


def install():
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    # Debian's own build comes with its libraries, and needs no download site.
    has_debian = is_root and Path("/etc/debian_version").exists() and not _is_ubuntu()
    with sync_playwright() as playwright:
        if find(playwright, (SHELL,) if has_debian else NAMES):
            return
    if has_debian:
        subprocess.run(["apt-get", "update", "-qq"], check=True)
        environment = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
        subprocess.run(["apt-get", "install", "-y", "-qq", SHELL], check=True, env=environment)
    else:
        libraries = ["--with-deps"] if shutil.which("apt-get") else []
        command = [sys.executable, "-m", "playwright", "install", *libraries, "chromium"]
        subprocess.run(command, check=True)


def _is_ubuntu():
    return "ubuntu" in Path("/etc/os-release").read_text()


if __name__ == "__main__":
    install()
