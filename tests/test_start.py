"""start.py's decisions. The real install is run by .ci/run."""

import importlib.util
import os
import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest

ROOT = Path(__file__).parent.parent
PYTEST = "pytest -n logical --maxprocesses=8 --dist=loadgroup --no-loadscope-reorder"


@pytest.fixture
def start(tmp_path, monkeypatch):
    """start.py in a scratch folder, noting commands in `.ran` in place of running them."""
    for name in (
        "start.py",
        "requirements.txt",
        "requirements-site.txt",
        "pyproject.toml",
        "hatch_build.py",
    ):
        shutil.copy(ROOT / name, tmp_path)
    spec = importlib.util.spec_from_file_location("start", tmp_path / "start.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    module.ran, module.failing = [], None

    def call(command, cwd):
        if command[1] == "-c":
            return not Path(module.PYTHON).exists()
        module.ran.append(command[2])
        module.last = command[-1]
        Path(module.PYTHON).parent.mkdir(parents=True, exist_ok=True)
        Path(module.PYTHON).touch()
        assert "install" not in command or "--only-binary=:all:" in command
        return module.failing in command

    def popen(command, cwd, env):
        assert env["PATH"].startswith(str(tmp_path / ".venv"))
        assert "PYTHONDONTWRITEBYTECODE" not in env
        module.ran.append(" ".join(command[2:]))
        return SimpleNamespace(wait=lambda: 7)

    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")
    monkeypatch.setattr(module, "subprocess", SimpleNamespace(call=call, Popen=popen))
    return module


def test_it_installs_again_only_when_the_requirements_change(start, tmp_path):
    assert start.main([]) == 7
    start.main(["test", "-q"])
    assert start.ran == ["venv", "pip", "sudoku lab", PYTEST + " -q"]
    (tmp_path / "requirements.txt").write_text("jupyterlab")
    start.main([])
    assert start.ran[4:] == ["pip", "sudoku lab"]


@pytest.mark.parametrize(
    ("step", "advice"),
    [("venv", "python3-venv"), ("pip", "network"), ("install", "not made for this Python")],
)
def test_a_failed_install_says_what_to_do_and_is_tried_again(start, step, advice):
    start.failing = step
    with pytest.raises(SystemExit, match=advice):
        start.main([])
    assert not start.is_installed()


def test_a_handout_installs_its_newest_wheel_and_opens_its_own_folder(start, tmp_path):
    (tmp_path / "hatch_build.py").unlink()
    with pytest.raises(SystemExit, match="whole handout"):
        start.main([])
    for day, version in enumerate(["1.1.0.post9", "1.1.0.post2"], start=1):
        wheel = tmp_path / f"sudoku_course-{version}-py3-none-any.whl"
        wheel.write_text(version)
        os.utime(wheel, (day * 86_400,) * 2)
        start.main(["--update"])
        assert (start.last, start.ran[-2:]) == (str(wheel), ["pip", "sudoku lab . --update"])


def test_an_old_python_is_told_so(start, monkeypatch):
    monkeypatch.setattr(start, "sys", SimpleNamespace(version_info=(3, 9, 1), exit=start.sys.exit))
    with pytest.raises(SystemExit, match="3.10 or newer, and this is Python 3.9"):
        start.main([])
