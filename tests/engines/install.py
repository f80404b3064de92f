"""Locates Firefox, WebKit and their drivers. As a script, installs the missing ones."""

import shutil
import subprocess
import sys
from pathlib import Path

from tests.support.page.chromium import install_apt_packages

GECKODRIVER_PREFIX = Path(sys.prefix) / "geckodriver"
#: The Debian package that provides each executable.
APT_PACKAGES = {"firefox": "firefox-esr", "WebKitWebDriver": "webkit2gtk-driver", "Xvfb": "xvfb"}


def find_executable(name):
    candidates = (f"{name}-esr", name, GECKODRIVER_PREFIX / "bin" / name)
    return next(filter(None, map(shutil.which, candidates)), None)


def install_browsers():
    errors = []
    missing_packages = [
        package for name, package in APT_PACKAGES.items() if not find_executable(name)
    ]
    if missing_packages and not install_apt_packages(*missing_packages):
        errors.append(
            f"Install these packages or their equivalents: apt install {' '.join(missing_packages)}"
        )
    if not find_executable("geckodriver") and shutil.which("micromamba"):
        arguments = ["--override-channels", "--channel", "conda-forge", "geckodriver"]
        subprocess.call(
            ["micromamba", "create", "--yes", "--prefix", GECKODRIVER_PREFIX, *arguments]
        )
    if not find_executable("geckodriver"):
        errors.append(
            "geckodriver not found. Add it to PATH, or add micromamba, which installs it."
        )
    if errors:
        sys.exit("\n".join(errors))


if __name__ == "__main__":
    install_browsers()
