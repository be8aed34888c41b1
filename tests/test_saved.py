"""A saved notebook, marked in this process: how it is read, and which lesson it is."""

import ast
import os
import random
import re
import sys

import pytest
from learner import cell, model_answers

import sudoku
from sudoku.files import NOTEBOOKS, lesson_files
from sudoku.fingerprints import fingerprint
from sudoku.notebook import Cell, Notebook, read_notebook
from sudoku.saved import loader, mark_saved
from sudoku.saved.dependencies import idle_demonstrations
from sudoku.saved.lessons import own_cells
from sudoku.saved.statements import parse_cell

USES_DIGITS = "def missing_digits(values):\n    return DIGITS - set(values)"


def save(path, *sources):
    path.write_bytes(bytes(Notebook(path.name, [Cell("code", source) for source in sources])))
    return path


def worked(lesson):
    return read_notebook(NOTEBOOKS / "solutions" / lesson_files()[lesson].name)


def test_marking_leaves_files_modules_and_variables_as_they_were(tmp_path, monkeypatch):
    (tmp_path / "my_digits.py").write_text("DIGITS = set(range(1, 9))\n")
    (tmp_path / "log.txt").write_text("9")
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    live = __import__("my_digits")
    path = save(
        tmp_path / "mine.ipynb",
        "from my_digits import DIGITS\nDIGITS.add(int(open('log.txt').read()))",
        "%%writefile my_digits.py\nDIGITS = None",
        "import os, random\nopen('log.txt', 'w').close()\nrandom.seed(1)\nos.environ['X_Y'] = '1'",
        f"open({str(tmp_path / 'log.txt')!r}, 'w')\nos.remove({str(tmp_path / 'log.txt')!r})",
        USES_DIGITS,
    )

    def state():
        files = {p.name: p.read_bytes() for p in tmp_path.iterdir()}
        modules = sys.modules["__main__"], sys.modules["my_digits"], set(live.DIGITS)
        return files, modules, os.getcwd(), [*sys.path], random.getstate(), dict(os.environ), open

    before = state()
    assert mark_saved(path).score == 1
    assert state() == before
    del sys.modules["my_digits"]


def idle_cells(notebook, *more):
    cells = [*enumerate([c.source for c in notebook.cells if c.cell_type == "code"] + [*more], 1)]
    statements = loader._read(cells, own_cells("02"), lambda *_: None)
    idle = idle_demonstrations(statements, ["missing_digits"])
    return "\n".join(ast.unparse(s.node) for s in statements if s in idle)


def test_our_demonstrations_run_only_when_the_student_uses_what_they_make(released):
    for folder in (NOTEBOOKS, released / "notebooks"):
        lesson = read_notebook(folder / "02_sets.ipynb")
        own_variable = "def f(allowed):\n    return allowed\nas_list = [1]\nprint(as_list)"
        assert all(s in idle_cells(lesson, own_variable) for s in ("allowed =", "as_list ="))
        assert "allowed =" not in idle_cells(lesson, "def f(x):\n    return x in allowed")
        assert "seen.add" not in idle_cells(lesson, "mine = seen")


def test_a_given_cell_that_may_make_any_name_is_run():
    cells = [(1, "from helpers import *"), (2, USES_DIGITS)]
    statements = loader._read(cells, {fingerprint(cells[0][1])}, lambda *_: None)
    assert statements[0].is_ours and not idle_demonstrations(statements, ["missing_digits"])


SLIPS = {
    "no colon": lambda head, body: [head[:-1], *body],
    "no def": lambda head, body: [head.replace("def ", ""), *body],
    "capital": lambda head, body: [head.replace("def", "Def"), *body],
    "open head": lambda head, body: [head.replace(")", ""), *body],
    "head too far in": lambda head, body: [f"    {head}", *body],
    "head one space in": lambda head, body: [f" {head}", *body],
    "head one space out": lambda head, body: [head[1:], *body],
    "tab": lambda head, body: [head, *body, "\tpass"],
    "no body": lambda head, body: [head],
    "open docstring": lambda head, body: [head, '        """Oops.', *body],
    "open bracket": lambda head, body: [head, "        x = [(1, 2]", "        y = (", *body],
    "print at the margin": lambda head, body: [head, body[0], "print(1)", *body[1:]],
    "if at the margin": lambda head, body: [head, body[0], "if self", *body[1:]],
    "return at the margin": lambda head, body: [head, body[0], "return 1"],
    "return in the class": lambda head, body: [head, *body, "    return 1"],
    "break": lambda head, body: [head, *body, "        break"],
    "curly quotes": lambda head, body: [head, "        x = \u201ca\u201d", *body],
    "prose": lambda head, body: [head, body[0], "it's not done", *body[1:]],
}


@pytest.mark.parametrize("slip", SLIPS)
def test_a_slip_in_one_method_leaves_every_other_whole(slip):
    (text,) = (c.source for c in worked("08").tagged("exercise"))
    text += "\n\nAFTER = 1"

    def methods(statements):
        (cls,) = (s for s in statements if isinstance(s, ast.ClassDef))
        return {m.name: ast.dump(m) for m in cls.body if isinstance(m, ast.FunctionDef)}

    right = methods(ast.parse(text).body)
    for name in right:
        found = re.search(rf"    def {name}\(.*\n(        .*\n)+", text)
        head, *body = found[0].splitlines()
        parsed = parse_cell(text.replace(found[0], "\n".join([*SLIPS[slip](head, body), ""])))
        assert methods(parsed.statements) | {name: ""} == right | {name: ""}, name
        assert parsed.slips and ast.unparse(parsed.statements[-1]) == "AFTER = 1"


def test_magics_are_parsed_once_each(monkeypatch):
    calls, parse = [], ast.parse
    monkeypatch.setattr(ast, "parse", lambda text: calls.append(text) or parse(text))
    assert len(parse_cell("!echo it's\n" * 500 + "x = (7\n% 3)").statements) == 501
    assert len(calls) == 1


def ask(code, source, **names):
    return eval(code, cell(source) | {"progress": sudoku.progress, "hint": sudoku.hint} | names)


def test_progress_is_for_this_lesson_whatever_is_pasted_in(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    pasted, maps = model_answers("02"), worked("05")
    assert ask("progress()", f"{pasted}\n{model_answers('05')}").lesson == "05"
    assert ask("progress()", pasted, _ih=[maps.tagged("setup")[0].source]).lesson == "05"
    (tmp_path / "a.ipynb").write_bytes(bytes(maps))
    monkeypatch.setenv("JPY_SESSION_NAME", "a.ipynb")
    assert ask("progress()", pasted).lesson == "05"


def test_progress_of_another_lesson_is_that_of_its_saved_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "No notebook of lesson 05 is saved" in repr(ask("progress(5)", model_answers("02")))
    (tmp_path / "maps.ipynb").write_bytes(bytes(worked("05")))
    said = ask("progress('05')", model_answers("02"))
    assert said.score == 10 and "<code>maps.ipynb</code>" in said._repr_html_()


@pytest.mark.parametrize(
    ("lesson", "name", "meant"),
    [
        ("08", "mini_square", "SudokuBoard.mini_square"),
        ("08", "_rows_are_valid", "SudokuBoard._rows_are_valid"),
        ("11", "is_full", "Grid.is_full"),
        ("11", "evaluate", "Solver.evaluate"),
        ("03", "mini_square", "mini_square"),
    ],
)
def test_in_an_assignment_a_bare_name_is_its_method(lesson, name, meant):
    stubs = "\n".join(c.source for c in read_notebook(lesson_files()[lesson]).tagged("exercise"))
    assert ask(f"check({name!r})", stubs, check=sudoku.check).name == meant
    assert f" {meant}" in repr(ask(f"hint({name!r})", stubs)).splitlines()[0]
