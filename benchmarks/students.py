"""The feedback on real students' programs: python benchmarks/students.py [EVERY [FIRST]] [--show]

The programs are from an introductory Python course at the National University of Singapore. They
were published with Refactory (Hu, Ahmed, Mechtaev, Leong and Roychoudhury, ASE 2019; LGPL-3.0), and
are read from ../shared/samples. Each task is set as a teacher's own exercises, with the course's
own tests for cases and no known mistakes. EVERY and FIRST take a sample: `2 1` is every other one.
"""

import ast
import json
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import redirect_stdout, suppress
from io import StringIO
from pathlib import Path
from typing import Any

from feedback import Trial, cell, report

from sudoku.checking import Case, Exercise
from sudoku.course import Course
from sudoku.feedback.subject import LocalSubject

PROGRAMS = Path(__file__).resolve().parents[2] / "shared" / "samples" / "student-programs.json"


def exercises_of(task: dict[str, Any]) -> Iterator[Exercise]:
    """One for each function that the task's tests call."""
    names = cell(f"{task['given']}\n{task['reference']}")
    cases = defaultdict(list)
    for call, expected in task["tests"]:
        name = call.partition("(")[0]
        args = eval(call.removeprefix(name), {**names})
        cases[name].append(Case(args, ast.literal_eval(expected)))
    for name, its in cases.items():
        yield Exercise(
            name=name,
            lesson="extra",
            points=1,
            model=names[name],
            why="",
            hints=("Read the task again.",),
            cases=lambda rng, its=its: its,
            changes_argument=True,  # as one of the reference answers does
        )


def first_trouble(course: Course, source: str) -> Trial:
    """The first check that is failed, or else the last."""
    names = {"__name__": "__main__"}
    with redirect_stdout(StringIO()), suppress(Exception):  # as after a cell with an error
        cell(source, names)
    trials = []
    for exercise in course.own:
        start = time.process_time()
        result = course.mark(exercise, LocalSubject(names))
        trials.append(Trial(result, time.process_time() - start))
        if result.status == "failed":
            return trials[-1]
    return next((trial for trial in trials if not trial.result), trials[-1])


def main() -> None:
    if not PROGRAMS.is_file():
        sys.exit(f"There is no {PROGRAMS}. The programs are not part of this project.")
    numbers = [int(word) for word in sys.argv[1:] if word != "--show"]
    every, first = [*numbers, *(1, 0)[len(numbers) :]]
    groups, right = defaultdict(list), []
    for task in json.loads(PROGRAMS.read_bytes())["questions"]:
        course = Course(own=tuple(exercises_of(task)))
        title = task["task"].splitlines()[0].removeprefix("Task: ")
        trials = {}
        for kind in ("correct", "wrong"):
            sources = [f"{source}\n{task['given']}" for source in task[kind][first::every]]
            trials[kind] = [(s, first_trouble(course, s.replace("\r", ""))) for s in sources]
        for source, trial in trials["wrong"]:
            if trial.result.status == "failed":
                groups[title].append(trial)
                if "--show" in sys.argv:
                    shown = f"{'blamed' if trial.result.blames else 'shown'}: {trial.result.line}"
                    print(f"\n## {title} ({shown})\n{source}\n{trial.result}")
        right += [bool(trial.result) for _, trial in trials["correct"]]
        if passed := sum(bool(trial.result) for _, trial in trials["wrong"]):
            print(f"{title}: {passed} wrong programs pass.")
    print(f"Of {len(right):,} right programs, {sum(right):,} pass.")
    report(groups, is_labelled=False)


if __name__ == "__main__":
    main()
