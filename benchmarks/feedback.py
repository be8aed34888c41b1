"""How often the feedback finds a wrong answer's line: python benchmarks/feedback.py [FILE] [--show]

The answers are in wrong_answers.py, or in the file that is given. Each is checked in a notebook
whose other exercises are answered rightly. With --show, every message is printed. Times are
process CPU time.
"""

import runpy
import sys
import time
from collections import defaultdict
from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path
from statistics import median
from typing import NamedTuple

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "tests"))

from learner import COURSE, cell, find, mark, model_answers

from sudoku.checking import Result
from sudoku.course.notebook import read_notebook
from sudoku.feedback.subject import LocalSubject


class Trial(NamedTuple):
    result: Result
    seconds: float
    is_true: bool = False  # the line that it points at is one of those labelled as faulty


def notebook_with(lesson: str, answer: str) -> LocalSubject:
    names = {"__name__": "__main__"}
    with redirect_stdout(StringIO()):
        for setup in read_notebook(COURSE.lesson_files[lesson]).tagged("setup"):
            cell(setup.source, names)
        return LocalSubject(cell(answer, cell(model_answers(lesson), names)))


def report(groups: dict[str, list[Trial]], is_labelled: bool) -> None:
    """A row for each group of wrong answers."""
    truth = " A faulty line | Blames another |" if is_labelled else ""
    print(f"| Group | Answers | A line | Blames it |{truth} Median | Slowest |")
    for name, trials in {**groups, "All": sum(groups.values(), [])}.items():
        lines = sum(bool(trial.result.line) for trial in trials)
        true = sum(trial.is_true for trial in trials)
        blamed = [trial for trial in trials if trial.result.blames]
        wrongly = sum(not trial.is_true for trial in blamed)
        counts = [lines, len(blamed), *([true, wrongly] if is_labelled else [])]
        shares = " | ".join(f"{count} ({count / len(trials):.0%})" for count in counts)
        times = [trial.seconds for trial in trials]
        print(f"| {name} | {len(trials)} | {shares} | {median(times):.2f} s | {max(times):.2f} s |")


def main() -> None:
    paths = [word for word in sys.argv[1:] if word != "--show"]
    path = paths[0] if paths else Path(__file__).with_name("wrong_answers.py")
    groups = defaultdict(list)
    for label, name, status, group, faulty, _, source in runpy.run_path(str(path))["CASES"]:
        exercise = find(name)
        subject = notebook_with(exercise.lesson, source)
        start = time.process_time()
        result = mark(exercise, subject)
        seconds = time.process_time() - start
        is_true = result.line in faulty and result.source == source
        if status != result.status:
            print(f"{label}: labelled {status}, but the check says {result.status}")
        elif status == "failed":
            groups[group].append(Trial(result, seconds, is_true))
        if "--show" in sys.argv and not result:
            shown = f"{'blamed' if result.blames else 'shown'}: {result.line}"
            print(f"\n## {label} (faulty: {faulty}, {shown})\n{source}\n{result}")
    report(groups, is_labelled=True)


if __name__ == "__main__":
    main()
