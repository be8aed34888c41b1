"""What has been released has to keep working.

No script writes public_names.txt from today's code. The list is compared with the release's own
commit, so a line that is taken out or changed fails a test.
"""

import re
import subprocess
import sys
from pathlib import Path

import typer.main
from learner import catalogue
from reference_names import described

import sudoku
from sudoku.cli import app

HERE = Path(__file__).parent


def pinned_in(folder):
    return (folder / "public_names.txt").read_text(encoding="utf-8").splitlines()


def commands(command, path):
    yield path
    for parameter in command.params:
        flags = [o for o in (*parameter.opts, *parameter.secondary_opts) if o.startswith("-")]
        yield from (f"{path} {flag}" for flag in flags)
    for name, inner in getattr(command, "commands", {}).items():
        yield from commands(inner, f"{path} {name}")


def still_works(line):
    """A function may gain parameters, but only after those that it had."""
    name = line.partition("(")[0]
    try:
        now = next(described(name))
    except (ImportError, AttributeError):
        return False
    had, has = re.findall(r"\w+", line), re.findall(r"\w+", now)
    return has[: len(had)] == had


def test_every_released_name_is_there_and_takes_the_same_arguments():
    names = [line for line in pinned_in(HERE) if line.startswith("sudoku.")]
    assert [line for line in names if not still_works(line)] == []


def test_a_lost_name_or_a_changed_parameter_is_noticed():
    assert still_works("sudoku.count_solutions(board, limit)")
    assert not still_works("sudoku.count_solutions(board, max_steps)")
    assert not still_works("sudoku.count_solution(board)")
    assert not still_works("sudoku.question_bank.question(topic, seed)")


def test_every_released_command_and_exercise_is_there():
    now = set(commands(typer.main.get_command(app), "$ sudoku"))
    now |= {f"exercise {e.lesson} {e.name}" for e in catalogue().values()}
    assert {line for line in pinned_in(HERE) if not line.startswith("sudoku.")} - now == set()


def test_the_list_has_all_that_the_release_promised(released_2):
    script = [sys.executable, HERE / "reference_names.py"]
    found = subprocess.run(script, cwd=released_2, capture_output=True, text=True, check=True)
    promised = {*found.stdout.splitlines(), *pinned_in(released_2 / "tests")}
    assert "sudoku.questions.question(topic, seed)" in promised
    assert promised - set(pinned_in(HERE)) == set()


def test_the_reference_has_every_name():
    reference = (HERE.parent / "docs" / "reference.md").read_text(encoding="utf-8")
    assert [name for name in sudoku.__all__ if not re.search(rf"`{name}\b", reference)] == []
