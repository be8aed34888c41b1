"""The compiled code that the site's kernel keeps, tried on this Python with a small library."""

import shutil
import subprocess
import sys

import pytest

from sudoku.course.staging import write_files
from sudoku.publish import compiled
from sudoku.publish.bundle import zipped

VISIT = """
import asyncio, runpy, sys
from pathlib import Path

keep_compiled = runpy.run_path(sys.argv[1])["keep_compiled"]
here = Path.cwd()
sys.pycache_prefix = str(here / "compiled")
sys.path[:0] = [str(here / name) for name in ("library.zip", "site-packages", "drive")]
ours = ("standard.py", "lesson.py")
sys.addaudithook(
    lambda event, args: event == "compile" and str(args[1]).endswith(ours) and print("compiling")
)
import standard, lesson, mine
print("ran", lesson.ANSWER)

put = lambda name, content: (print("kept", name), Path(name).write_bytes(content))
asyncio.run(keep_compiled(here / "library.zip", put))
"""


@pytest.fixture
def visit(tmp_path):
    """Start Python as static/python.js does, and return the lines that it prints."""
    files = {"library.zip": zipped({"standard.py": b"pass"}), "drive/mine.py": b"pass"}
    write_files(tmp_path, files | {"site-packages/lesson.py": b"ANSWER = 'old'"})

    def start():
        if (tmp_path / "packages.zip").exists():
            shutil.unpack_archive(tmp_path / "packages.zip", tmp_path / "unpacked")
            shutil.copytree(
                next((tmp_path / "unpacked").rglob("compiled")),
                tmp_path / "compiled",
                dirs_exist_ok=True,
            )
        command = [sys.executable, "-B", "-S", "-c", VISIT, compiled.__file__]
        return subprocess.check_output(command, cwd=tmp_path, text=True).splitlines()

    return start


def test_a_second_start_compiles_and_stores_nothing(visit, tmp_path):
    assert {"compiling", "kept library.zip", "kept packages.zip"} <= set(visit())
    assert visit() == ["ran old"]
    assert [path.name.split(".")[0] for path in tmp_path.rglob("unpacked/**/*.pyc")] == ["lesson"]


def test_a_new_build_runs_its_own_code_and_the_old_is_dropped(visit, tmp_path):
    visit()
    (tmp_path / "site-packages" / "lesson.py").write_text("ANSWER = 'new'")
    assert visit() == ["compiling", "ran new", "compiling", "kept packages.zip"]
    assert b"\x03old" not in (tmp_path / "packages.zip").read_bytes()
    assert visit() == ["ran new"]
