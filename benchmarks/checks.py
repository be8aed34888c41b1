"""How long `check()` takes: python benchmarks/checks.py

Each exercise is checked with its model answer and with every known wrong answer, on a seed of its
own each time, so that building the cases is included. Times are process CPU time.
"""

import sys
import time
from itertools import count
from pathlib import Path
from statistics import median

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "tests"))

from learner import catalogue, mark, model_answers

from sudoku.checking import Exercise
from sudoku.feedback.subject import LocalSubject, with_answer

SEEDS = count(1)


def seconds(exercise: Exercise, subject: LocalSubject) -> float:
    start = time.process_time()
    mark(exercise, subject, next(SEEDS))
    return time.process_time() - start


def main() -> None:
    right, wrong = {}, {}
    for name, exercise in catalogue().items():
        names = {"__name__": "__main__"}
        exec(model_answers(exercise.lesson), names)
        right[name] = median(seconds(exercise, LocalSubject(names)) for _ in range(3))
        for mistake in (mistake for mistake in exercise.mistakes if mistake.examples):
            times = [seconds(exercise, with_answer(exercise, f)) for f in mistake.examples]
            wrong[name, mistake.name] = max(times)

    searches = {name for name, e in catalogue().items() if e.max_steps != Exercise.max_steps}
    searches |= {name for name in catalogue() if "solve_" in name}
    print("| Answers | Checks | Median | Slowest |\n|---|---|---|---|")
    for kind, is_search in (("Ordinary", False), ("Search", True)):
        for label, times in (("right", right), ("wrong", wrong)):
            group = {
                key: t
                for key, t in times.items()
                if ((key if label == "right" else key[0]) in searches) == is_search
            }
            worst = max(group, key=group.get)
            name = worst if label == "right" else ": ".join(worst)
            print(
                f"| {kind}, {label} | {len(group)} | {median(group.values()):.2f} s "
                f"| {group[worst]:.2f} s ({name}) |"
            )


if __name__ == "__main__":
    main()
