"""Locates and launches Chromium. Run as a module, it installs Chromium if none is found."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

EXECUTABLE_NAMES = ("chromium", "chromium-browser", "google-chrome")
OFFLINE_FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
# These preload the address bar's popup, which costs about a second of CPU time per context.
PERFORMANCE_FLAGS = ["--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup"]


def find_chromium(playwright):
    if configured_path := os.environ.get("UNREPEATABLE_CHROMIUM"):
        return configured_path
    downloaded_path = playwright.chromium.executable_path
    system_path = next(filter(None, map(shutil.which, EXECUTABLE_NAMES)), None)
    return system_path or (downloaded_path if Path(downloaded_path).exists() else None)


def launch_chromium(playwright, *arguments):
    return playwright.chromium.launch(
        executable_path=find_chromium(playwright),
        args=[*OFFLINE_FLAGS, *PERFORMANCE_FLAGS, *arguments],
    )


def install_apt_packages(*packages):
    """Install Debian `packages`, which requires root. Return whether it succeeded."""
    if not (shutil.which("apt-get") and os.geteuid() == 0):
        return False
    commands = (["apt-get", "update", "-qq"], ["apt-get", "install", "-y", "-qq", *packages])
    environment = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
    return all(subprocess.call(command, env=environment) == 0 for command in commands)


def install_chromium():
    with sync_playwright() as playwright:
        if find_chromium(playwright):
            return
    download_command = [sys.executable, "-m", "playwright", "install", "chromium"]
    if subprocess.call(download_command) != 0 and not install_apt_packages("chromium"):
        sys.exit("Install Chromium or Chrome, and put it on PATH or in UNREPEATABLE_CHROMIUM.")


if __name__ == "__main__":
    install_chromium()
