"""The contents notebook's link, in real JupyterLab."""

import pytest
from learner import COURSE

from sudoku.course.notebook import read_notebook
from sudoku.publish.answering import answer_cell

pytestmark = pytest.mark.browser


def test_the_next_link_lands_on_the_exercises_heading(lab, page, expect):
    lesson = read_notebook(lab.course / "05_maps.ipynb")
    for cell in lesson.tagged("exercise")[:2]:
        cell.source = answer_cell(COURSE, "05", cell.source)
    (lab.course / lesson.name).write_bytes(bytes(lesson))
    opened = lab.open(page, lesson.name)
    opened.command("notebook:run-all-cells")
    opened.save()
    heading = "Exercise 3: what is still needed?"
    lab.open(page, "contents.ipynb").run(2).get_by_role("link", name=heading).first.click()
    expect(page.get_by_role("heading", name=heading)).to_be_in_viewport()
