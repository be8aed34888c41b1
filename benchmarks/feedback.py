"""How often the feedback finds a wrong answer's line: python benchmarks/feedback.py [FILE] [--show]

The answers are in wrong_answers.py, or in the file that is given. Each is checked in a notebook
whose other exercises are answered rightly. With --show, every message is printed. Times are
process CPU time.
"""

import runpy
import sys
import time
from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path
from statistics import median

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "tests"))

from learner import COURSE, cell, find, mark, model_answers

from sudoku.course.notebook import read_notebook
from sudoku.feedback.subject import LocalSubject


def notebook_with(lesson: str, answer: str) -> LocalSubject:
    names = {"__name__": "__main__"}
    with redirect_stdout(StringIO()):
        for setup in read_notebook(COURSE.lesson_files[lesson]).tagged("setup"):
            cell(setup.source, names)
    return LocalSubject(cell(answer, cell(model_answers(lesson), names)))


def main() -> None:
    paths = [word for word in sys.argv[1:] if word != "--show"]
    path = paths[0] if paths else Path(__file__).with_name("wrong_answers.py")
    found, times, helped = [], [], 0
    for label, name, status, line, _, source in runpy.run_path(str(path))["CASES"]:
        exercise = find(name)
        subject = notebook_with(exercise.lesson, source)
        start = time.process_time()
        result = mark(exercise, subject)
        if status != result.status:
            print(f"{label}: labelled {status}, but the check says {result.status}")
        elif status == "failed":
            times.append(time.process_time() - start)
            helped += bool(result.mistake or result.line)
            faulty = line if isinstance(line, tuple) else (line,)
            if result.line:
                is_near = any(abs(result.line - number) <= 1 for number in faulty)
                found.append(is_near and result.source == source)
        if "--show" in sys.argv and not result:
            print(f"\n## {label} (line {line})\n{source}\n{result}")

    print(f"{len(times)} wrong answers")
    print(f"A named mistake or a line: {helped} ({helped / len(times):.0%})")
    print(f"A line: {len(found)} ({len(found) / len(times):.0%})")
    print(f"Of those, right to within one line: {sum(found)} ({sum(found) / len(found):.0%})")
    print(f"Seconds: median {median(times):.2f}, slowest {max(times):.2f}")


if __name__ == "__main__":
    main()
