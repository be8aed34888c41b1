import io
import shutil
import signal
import subprocess
import sys
import zipfile
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import settings

from sudoku.feedback.subject import LocalSubject

ROOT = Path(__file__).resolve().parent.parent
RELEASE_1, RELEASE_2 = "17c27dc", "5215d6f"

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def samples():
    """Other people's puzzle files, which are kept beside the checkout and never in it."""
    folder = ROOT.parent / "shared" / "samples"
    if not folder.is_dir():
        pytest.skip("the third-party samples are not in ../shared/samples")
    return folder


@pytest.fixture
def only_steps_count(monkeypatch):
    """For a right answer that takes seconds, so that the machine's speed decides no test."""
    monkeypatch.setattr("sudoku.running.guard.SLOWDOWN", 10)  # for one call
    monkeypatch.setattr("sudoku.checking.subject.SLOWDOWN", 10)  # for all the cases together


@pytest.fixture
def cli(tmp_path):
    """Run `python -m sudoku ...` in a scratch folder."""

    def run(*args, stdin=None):
        return subprocess.run(
            [sys.executable, "-X", "utf8", "-m", "sudoku", *map(str, args)],
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            cwd=tmp_path,
            timeout=300,
        )

    return run


@pytest.fixture
def command(tmp_path, monkeypatch, capsys):
    """`cli` in this process, which is much quicker."""
    from sudoku.cli import main

    monkeypatch.chdir(tmp_path)

    def run(*args, stdin=None):
        monkeypatch.setattr(sys, "argv", ["sudoku", *map(str, args)])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO((stdin or "").encode())))
        monkeypatch.setattr(sys, "excepthook", sys.excepthook)  # Typer replaces it
        with pytest.raises(SystemExit) as stop:
            main()
        return subprocess.CompletedProcess(args, stop.value.code, *capsys.readouterr())

    handler = signal.getsignal(signal.SIGTERM)  # `grade` replaces it
    yield run
    signal.signal(signal.SIGTERM, handler)


def from_history(commit, folder):
    command = ["git", "archive", "--format=zip", commit]
    made = shutil.which("git") and subprocess.run(command, cwd=ROOT, capture_output=True)
    if not made or made.returncode:
        pytest.skip(f"commit {commit} is not in this copy's git history")
    zipfile.ZipFile(io.BytesIO(made.stdout)).extractall(folder)
    return folder


@pytest.fixture(scope="session")
def released(tmp_path_factory):
    """The whole project as release 1 had it."""
    return from_history(RELEASE_1, tmp_path_factory.mktemp("released"))


@pytest.fixture(scope="session")
def released_2(tmp_path_factory):
    return from_history(RELEASE_2, tmp_path_factory.mktemp("released"))


@pytest.fixture(autouse=True)
def lines_are_found_only_where_asked(request, monkeypatch):
    """The search for a faulty line is slow, and changes no mark."""
    monkeypatch.setattr(LocalSubject, "find_lines", "find_lines" in request.keywords)


@pytest.fixture
def build(command, monkeypatch):
    """`sudoku site`, less the slow part, which is JupyterLite's."""
    from sudoku.course.staging import write_files
    from sudoku.publish import static_site

    def copy(out, contents, *_):
        write_files(out / "files", contents)

    monkeypatch.setattr(static_site, "_build_jupyterlite", copy)
    monkeypatch.setattr(static_site, "util", SimpleNamespace(find_spec=bool))
    return lambda *options: command("site", "out", *options)
