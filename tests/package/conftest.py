"""Somebody else's project, in an environment where the built wheel is installed."""

import site
import subprocess
import sysconfig
import venv
import zipfile
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder

from tests.harness.process import PATIENCE, ROOT, scrubbed_environment


class Project:
    def __init__(self, python, folder):
        self._python = python
        self.folder = folder

    def write(self, files):
        for name, text in files.items():
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / name).write_text(text, encoding="utf-8")

    def python(self, *arguments, code=0, **settings):
        """Run Python in the project's folder, and return what it printed."""
        environment = scrubbed_environment(self.folder) | settings
        # Only the loopback guard, and not the checkout.
        environment["PYTHONPATH"] = str(self.folder / ".startup")
        done = subprocess.run(
            [self._python, *arguments],
            cwd=self.folder,
            env=environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            timeout=PATIENCE,
        )
        assert done.returncode == code, done.stdout
        return done.stdout


@pytest.fixture(scope="session")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    (built,) = WheelBuilder(str(ROOT)).build(directory=str(folder), versions=["standard"])
    with zipfile.ZipFile(built) as archive:
        yield archive


@pytest.fixture(scope="session")
def python_with_wheel(wheel, tmp_path_factory):
    """A new environment, which borrows this one's libraries and so needs no network."""
    folder = tmp_path_factory.mktemp("venv")
    venv.create(folder, symlinks=sysconfig.get_platform()[:3] != "win")
    paths = sysconfig.get_paths("venv", vars={"base": folder, "platbase": folder})
    wheel.extractall(paths["purelib"])
    # The .pth files in a folder that is added this way, such as an editable Monos, are not read.
    Path(paths["purelib"], "libraries.pth").write_text("\n".join(site.getsitepackages()))
    return Path(paths["scripts"], "python")


@pytest.fixture
def project(python_with_wheel, tmp_path):
    return Project(python_with_wheel, tmp_path)
