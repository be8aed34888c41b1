"""Whether the grader gives a real kernel's mark: python benchmarks/agreement.py [N]

Method. For each lesson, N notebooks (11 by default) are drawn from tests/classroom/habits.py.
Every cell is run in a new kernel, checks and widgets included, going on after an error, and
`progress()` is asked. The grader then marks the same file, and the two are compared exercise by
exercise. It exits with 1 if a mark is lower and not withheld.
"""

import sys
import tempfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "tests"))
sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "tests" / "classroom"))

from habits import hand_in, kernels_scores

from sudoku.classroom.grading import grade_file
from sudoku.course import Course

SILENT = "Lower, and not withheld"


def compare(path: Path) -> tuple[str, bool]:
    """How the marks compare, and whether the kernel gave full marks."""
    graded = grade_file(path)
    with tempfile.TemporaryDirectory() as scratch:
        theirs = kernels_scores(path, graded.lesson, Path(scratch))
    ours = [result.score for result in graded.results]
    is_withheld = any(flag.withhold for flag in graded.flags)
    if any(one < other for one, other in zip(ours, theirs, strict=True)):
        verdict = "Lower, and withheld" if is_withheld else SILENT
    else:
        verdict = "The same" if ours == theirs else "Higher"
        verdict += ", and withheld" if is_withheld else ""
    if verdict != "The same":
        said = [*(flag.reason for flag in graded.flags), *graded.notes]
        print(f"{path.parent.name}: {verdict}. {theirs} {ours} {said[:3]}", file=sys.stderr)
    return verdict, sum(theirs) == graded.max_score


def main(each: str = "11") -> None:
    with tempfile.TemporaryDirectory() as name, ProcessPoolExecutor(2) as pool:
        pairs = [(lesson, seed) for seed in range(int(each)) for lesson in Course().lesson_files]
        paths = [hand_in(Path(name, f"{n}-{seed}"), n, seed) for n, seed in pairs]
        verdicts, full = zip(*pool.map(compare, paths), strict=True)
    print(f"{len(paths)} notebooks, of which a kernel gives {sum(full)} full marks.\n")
    print("| The grader's mark | Notebooks |\n|---|---:|")
    for verdict, count in ({SILENT: 0} | dict(Counter(verdicts))).items():
        print(f"| {verdict} | {count} |")
    sys.exit(SILENT in verdicts)


if __name__ == "__main__":
    main(*sys.argv[1:])
