"""How long each lesson takes to run with its model answers: python benchmarks/lessons.py [NN...]

Each runs once, in a new kernel. Times are the kernel's processor time, so a busy machine changes
them little. The imports are included, and the kernel's own start is not.
"""

import sys
import tempfile
from functools import partial
from pathlib import Path
from time import process_time
from timeit import repeat

import nbformat
from nbclient import NotebookClient

from sudoku.course import Course
from sudoku.display.running import run_safely
from sudoku.publish.answering import fill_in_answers
from sudoku.publish.editions import edition

CLOCK = "print(__import__('time').process_time())"


def seconds_by_cell(lesson):
    course = Course()
    answered = bytes(edition(course, lesson, partial(fill_in_answers, course)))
    notebook = nbformat.reads(answered.decode(), 4)
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    clocks = [nbformat.v4.new_code_cell(CLOCK) for _ in range(len(cells) + 1)]
    notebook.cells = [clocks[0]]
    for cell, clock in zip(cells, clocks[1:], strict=True):
        notebook.cells += [cell, clock]
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        Path(folder, lesson.name).write_bytes(answered)  # for `ready()` to read
        NotebookClient(notebook, resources={"metadata": {"path": folder}}).execute()
    readings = [float(clock.outputs[0].text) for clock in clocks]
    return {cell.id: readings[n + 1] - readings[n] for n, cell in enumerate(cells)}


def guards_cost():
    """How many times longer lesson 11's model solver takes as a guarded cell's own code."""
    course, names = Course(), {}
    lesson = edition(course, course.lesson_files["11"], partial(fill_in_answers, course))
    exec("\n".join(cell.source for cell in lesson.tagged("setup", "exercise")), names)
    solve = names["Solver"](names["Grid"](names["rows_of"]("PUZZLE_3"))).solve
    plain, guarded = (
        min(repeat(work, timer=process_time, number=1, repeat=3))
        for work in (solve, partial(run_safely, solve))
    )
    return guarded / plain


def main():
    print("| Lesson | Whole | Slowest cell |\n|---|---:|---|")
    for lesson in Course().chosen_lessons(sys.argv[1:] or None):
        times = seconds_by_cell(lesson)
        slowest = max(times, key=times.get)
        cell = f"{times[slowest]:.1f} s ({slowest})"
        print(f"| {lesson.stem} | {sum(times.values()):.1f} s | {cell} |", flush=True)
    print(f"\nThe guard makes a solver {guards_cost():.1f} times slower.")


if __name__ == "__main__":
    main()
