import io
import os
import subprocess
import sys

import pytest

from sudoku import data_file, examples, load_all, parse
from sudoku.engine import solutions

COMMAND = [sys.executable, "-m", "sudoku"]
CLASSIC, SOLUTION = examples.CLASSIC.to_line(), examples.CLASSIC_SOLUTION.to_line()


def lines(*boards):
    return "".join(f"{board.to_line()}\n" for board in boards)


def test_one_puzzle_gives_its_solution_and_nothing_else(command, tmp_path):
    (tmp_path / "p.sdk").write_text(str(examples.CLASSIC), encoding="utf-8")
    done = command("solve", "p.sdk")
    assert (done.returncode, done.stdout, done.stderr) == (0, f"{SOLUTION}\n", "")


def test_line_n_answers_puzzle_n(command):
    boards = examples.NO_SOLUTION, examples.CLASSIC, examples.ABANDON_ROW, examples.TWO_SOLUTIONS
    done = command("solve", "-", stdin=lines(*boards))
    stuck, one, clash, several = done.stdout.splitlines()
    assert stuck == "# puzzle 1: no solution: it breaks no rule, but cannot be completed"
    assert one == SOLUTION
    assert clash.startswith("# puzzle 3: no solution: row 8 repeats 3")
    assert "# puzzle 4: more than one solution" in several
    assert done.stderr == "4 puzzles: 1 with one solution, 1 with more than one, 2 with none.\n"
    assert done.returncode == 1


@pytest.mark.parametrize("layout", ["line", "rows", "grid"])
def test_the_output_loads_again(command, layout):
    text = lines(examples.TWO_SOLUTIONS, examples.NO_SOLUTION, examples.CLASSIC)
    done = command("solve", "-", "--format", layout, "--solutions", 5, stdin=text)
    assert "2 in all" in done.stdout
    expected = [*solutions(examples.TWO_SOLUTIONS), examples.CLASSIC_SOLUTION]
    assert load_all(io.StringIO(done.stdout)) == expected


def test_several_solutions_are_still_a_yes(command):
    done = command("solve", "-", stdin="." * 256)
    assert done.returncode == 0
    assert "more than one solution" in done.stdout
    assert parse(done.stdout).is_full()


def test_giving_up_is_not_no_solution_and_the_rest_go_on(command):
    done = command("solve", "-", "--max-steps", 3, stdin=lines(examples.EMPTY, examples.CLASSIC))
    first, second = done.stdout.splitlines()
    assert "gave up after 3 guesses" in first
    assert "no solution" not in first
    assert (second, done.returncode) == (SOLUTION, 2)


def test_a_solution_found_before_giving_up_is_printed(command):
    done = command("solve", "-", "--max-steps", 1, stdin=lines(examples.TWO_SOLUTIONS))
    assert "there may be more" in done.stdout
    assert parse(done.stdout) in solutions(examples.TWO_SOLUTIONS)
    assert done.returncode == 0


def test_dirty_data_is_named(command):
    done = command("solve", data_file("boards/dirty-data.sdk"))
    assert done.returncode == 1
    assert "no solution: bad data" in done.stdout


@pytest.mark.parametrize("name", ["missing.txt", ".", "empty.txt"])
def test_an_unreadable_file_is_one_line(command, tmp_path, name):
    (tmp_path / "empty.txt").touch()
    done = command("solve", name)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)


def test_a_bad_line_keeps_the_answers_before_it(command):
    done = command("solve", "-", stdin=f"{CLASSIC}\n" * 3 + f"{CLASSIC[:70]}\n")
    assert (done.returncode, done.stdout) == (2, f"{SOLUTION}\n" * 3)
    assert "line 4" in done.stderr


@pytest.mark.skipif(os.name == "nt", reason="a closed pipe is a different error on Windows")
@pytest.mark.parametrize("args", [["solve", "many.txt"], ["generate", "-n", "5000", "--seed", "1"]])
def test_a_closed_pipe_ends_it_quietly(tmp_path, args):
    (tmp_path / "many.txt").write_text(f"{CLASSIC}\n" * 5000, encoding="utf-8")
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, *args], cwd=tmp_path, **pipes) as process:
        assert len(process.stdout.readline()) == 82
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


@pytest.mark.skipif(os.name == "nt", reason="needs a pseudo-terminal")
def test_a_terminal_gets_a_bar_that_stays_out_of_the_results(tmp_path):
    ours, theirs = os.openpty()
    with open(tmp_path / "out.txt", "wb") as out:
        process = subprocess.Popen(
            [*COMMAND, "solve", data_file("puzzles/easy.txt")],
            stdout=out,
            stderr=theirs,
            env={**os.environ, "TERM": "xterm", "TTY_INTERACTIVE": "1"},
        )
    os.close(theirs)
    shown = b""
    while b"50 puzzles" not in shown and (more := os.read(ours, 4096)):
        shown += more
    assert process.wait() == 0
    os.close(ours)
    assert b"50 done" in shown and b"100%" in shown
    assert [len(line) for line in (tmp_path / "out.txt").read_bytes().splitlines()] == [81] * 50
