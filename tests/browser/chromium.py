"""Find a Chromium for the tests. Run as a script, it installs one if there is none."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

NAMES = ("chromium", "chromium-browser", "google-chrome")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


def find(playwright):
    candidates = [os.environ.get("CHROMIUM"), *map(shutil.which, NAMES)]
    candidates.append(playwright.chromium.executable_path)
    return next((path for path in candidates if path and Path(path).exists()), None)


def launch(playwright):
    path = find(playwright)
    if path is None:
        raise RuntimeError("No Chromium: run python tests/browser/chromium.py, or set CHROMIUM.")
    return playwright.chromium.launch(executable_path=path, args=QUIET)


def install():
    with sync_playwright() as playwright:
        if find(playwright):
            return
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    # Debian's own build comes with its libraries, and needs no download site.
    if is_root and Path("/etc/debian_version").exists() and not _is_ubuntu():
        subprocess.run(["apt-get", "update", "-qq"], check=True)
        environment = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
        subprocess.run(["apt-get", "install", "-y", "-qq", "chromium"], check=True, env=environment)
    else:
        libraries = ["--with-deps"] if shutil.which("apt-get") else []
        command = [sys.executable, "-m", "playwright", "install", *libraries, "chromium"]
        subprocess.run(command, check=True)


def _is_ubuntu():
    return "ubuntu" in Path("/etc/os-release").read_text()


if __name__ == "__main__":
    install()
