"""How long marking by hand keeps a teacher waiting, beside a run of the grader.

    python benchmarks/marking.py [SIZE]     (300 by default)

Method. The class is that of grading.py, and its written answer has 2 points. The real command
grades it with two jobs, and so also searches for faulty lines. The marking screen's Python is then
sent a mark for each answer in turn, and the time is from the message to the next page being ready,
with the save between them. Last, `sudoku mark --update` writes the results again, start-up
included. Each mark in the gradebook is compared with the checker's plus the one that was given.
"""

import csv
import os
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from grading import notebooks, timed, write_class

from sudoku.classroom.desk.screen import MarkingScreen


def mark_all(size: int) -> list[float]:
    screen, waits = MarkingScreen("class-grades", "marker"), []
    for _ in range(size):
        start = time.perf_counter()
        screen.hear("mark", points="1", ids=["p1_0"], words="Give an example as well.")
        waits.append(time.perf_counter() - start)
    return waits


def main() -> None:
    size, kinds, home = int(sys.argv[1]) if sys.argv[1:] else 300, notebooks(), Path.cwd()
    with tempfile.TemporaryDirectory() as name:
        os.chdir(folder := Path(name))
        write_class(folder, size, kinds)
        Path("course.toml").write_text("[lessons.02]\nwritten = { own-words = 2 }\n")
        options = "--roster", "roster.csv", "--jobs", "2"
        grading, *_ = timed(folder, "sudoku", "grade", "class.zip", *options)
        waits = mark_all(size)
        update, *_ = timed(folder, "sudoku", "mark", "class-grades", "--update")
        with Path("class-grades", "gradebook.csv").open(encoding="utf-8") as file:
            scores = [float(row["Sets (1)"]) for row in csv.DictReader(file)]
        os.chdir(home)
    if scores != [round(kinds[n % len(kinds)][1] + 1, 2) for n in range(1, size + 1)]:
        raise SystemExit("A score in the gradebook is wrong.")
    print(f"| {size} students | Seconds |\n|---|---:|")
    rows = {"`sudoku grade`": grading, "`sudoku mark --update`": update}
    rows |= {"One mark, median": median(waits), "One mark, longest": max(waits)}
    for label, seconds in rows.items():
        print(f"| {label} | {seconds:.3g} |")


if __name__ == "__main__":
    main()
