"""The docs' Python examples run, and their links lead somewhere."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def examples(page):
    return re.findall(r"(?ms)^```python\n(.*?)^```", page.read_text(encoding="utf-8"))


def run_examples(page, folder):
    """A block that begins `# name.py` is saved as that file; the rest run in order, as one."""
    script = ""
    for block in examples(page):
        if name := re.match(r"# (\w+\.py)\n", block):
            (folder / name[1]).write_text(block, encoding="utf-8")
        else:
            script += block
    (folder / "page.py").write_text(script, encoding="utf-8")
    command = [sys.executable, "-X", "utf8", "page.py"]
    return subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", timeout=300)


@pytest.mark.parametrize("page", [p for p in PAGES if examples(p)], ids=lambda p: p.name)
def test_examples_run(page, tmp_path):
    done = run_examples(page, tmp_path)
    assert done.returncode == 0, done.stderr


def test_a_teachers_own_exercise_is_graded(cli, tmp_path):
    run_examples(ROOT / "docs" / "writing-exercises.md", tmp_path)
    answer = "def diagonal_blanks(b): return [b[i][i] for i in range(9)].count(0)"
    (tmp_path / "mine.py").write_text(f"import my_exercises\n{answer}")
    done = cli("grade", "mine.py", "--exercises", "my_exercises.py", "--json")
    assert '"status": "passed"' in done.stdout, done.stdout + done.stderr

    options = "--answers", "mine.py", "--answers-exercises", "my_exercises.py"
    command = [sys.executable, "-m", "pytest", "-p", "no:nbval", *options]  # it is slow to load
    assert b"1 passed" in subprocess.run(command, cwd=tmp_path, capture_output=True).stdout

    cli("export", "gradescope", "--exercises", "my_exercises.py", "--lesson", "extra")
    shutil.unpack_archive(tmp_path / "autograder.zip", tmp_path / "source")
    (tmp_path / "submission").mkdir()
    shutil.copy(tmp_path / "mine.py", tmp_path / "submission")
    command = [sys.executable, "-m", "sudoku.publish.gradescope", ".."]
    subprocess.run(command, cwd=tmp_path / "source", check=True)
    assert json.loads((tmp_path / "results" / "results.json").read_text())["score"] == 2


def anchors(page):
    """The names that GitHub gives to a page's headings."""
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text(encoding="utf-8"))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda p: p.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8"))
    for path, anchor in links:
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"
