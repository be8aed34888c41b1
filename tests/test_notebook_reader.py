"""`sudoku.course.notebook`, against nbformat."""

import json

import nbformat
import pytest
from learner import COURSE
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from sudoku.course.notebook import Unreadable, parse_notebook, read_notebook

SOURCES = ["# Zoë 数独\n\nText", "x = '🙂'\n", ""]
TEXT = nbformat.writes(new_notebook(cells=[new_code_cell(source) for source in SOURCES]))


def sources(data):
    return [cell.source for cell in parse_notebook("a.ipynb", data).cells]


def test_every_lesson_is_written_as_nbformat_writes_it():
    for path in COURSE.lesson_files.values():
        assert bytes(read_notebook(path)).decode() == nbformat.writes(nbformat.read(path, 4)) + "\n"


def test_a_teachers_older_notebook_keeps_its_pictures_and_loses_its_outputs():
    pictures = {"a.png": {"image/png": "AAAA"}}
    output = nbformat.v4.new_output("stream", text="the answer")
    cells = [new_markdown_cell("a", attachments=pictures), new_code_cell("b", outputs=[output])]
    for cell in cells:
        del cell["id"]
    data = json.dumps({"cells": cells, "nbformat": 4, "nbformat_minor": 2}).encode()
    written = json.loads(bytes(parse_notebook("a.ipynb", data)))
    nbformat.validate(written)
    assert (written["cells"][0]["attachments"], written["cells"][1]["outputs"]) == (pictures, [])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le"])
def test_a_notebook_cut_at_any_byte_keeps_its_whole_cells(encoding):
    data = TEXT.encode(encoding)
    assert sources(data) == SOURCES
    for end in range(40, len(data)):
        whole = data[:end].decode(encoding, "ignore").count("\n  }")
        found = parse_notebook("a.ipynb", data[:end])
        assert found.is_damaged and [cell.source for cell in found.cells] == SOURCES[:whole]


def test_what_is_not_a_whole_notebook_is_refused(tmp_path):
    for data in (b"[]", b"x = 1", b"\x89PNG", TEXT.encode()[:-9]):
        (tmp_path / "a.ipynb").write_bytes(data)
        with pytest.raises(Unreadable, match="a.ipynb is damaged, or is not a notebook"):
            read_notebook(tmp_path / "a.ipynb")
