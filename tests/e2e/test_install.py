"""Installed outside the checkout, with no more than its declared dependencies, `mundap chat` works."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from uv import find_uv_bin

ROOT = Path(__file__).parents[2]
SOURCES = ["functions", "layers", "local", "shared", "pyproject.toml", "README.md", ".gitignore"]


def run(*command, cwd):
    # A git hook exports variables that would turn these commands on the checkout's own repository.
    env = {name: value for name, value in os.environ.items() if not name.startswith(("GIT_", "PYTHONPATH"))}
    done = subprocess.run(command, cwd=cwd, env=env, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return done.stdout


def wheel(folder):
    run(sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", folder, cwd=ROOT)
    (built,) = folder.glob("*.whl")
    return built


def git_url(folder):
    """A repository of the sources as they are now, so that the test does not wait for a commit."""
    for name in SOURCES:
        copy = shutil.copytree if (ROOT / name).is_dir() else shutil.copy
        copy(ROOT / name, folder / name)
    settings = ["-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"]
    run("git", "init", cwd=folder)
    run("git", "add", ".", cwd=folder)
    run("git", *settings, "commit", "--message", "Sources", cwd=folder)
    return f"git+{folder.as_uri()}"


@pytest.mark.parametrize("package", [wheel, git_url])
def test_the_installed_command_holds_the_dialogue(package, tmp_path_factory):
    requirement = package(tmp_path_factory.mktemp("package"))
    home = tmp_path_factory.mktemp("home")
    uv = find_uv_bin()
    run(uv, "venv", "--python", sys.executable, "venv", cwd=home)
    run(
        uv,
        "pip",
        "install",
        "--python",
        "venv",
        "--constraint",
        ROOT / "requirements.txt",
        "--constraint",
        ROOT / "requirements-local.txt",
        requirement,
        cwd=home,
    )

    turns = ["부모님께 1억 받았어요", "2025년 10월 15일이요"]
    transcript = run(home / "venv/bin/mundap", "chat", "--today", "2026-12-25", *turns, cwd=home)

    assert "5,000,000원" in transcript
    assert "4,850,000원" in transcript
    assert "2026-02-02" in transcript or "2026년 2월 2일" in transcript
