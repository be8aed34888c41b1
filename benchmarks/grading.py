"""How long `sudoku grade` takes for a class, and how its time and memory grow with the class.

    python benchmarks/grading.py [SIZE ...] [--beside N]     (300 and 900, and 30, by default)

Method. Each submission is the whole of lesson 02's worked notebook, outputs included, with the
answers of one of the made-up class in data/class put in, in turn. So most have a wrong answer that
must be diagnosed, and one in nine has an endless loop. No two files are the same. They are zipped
under Canvas's names, and the real command grades the zip with two jobs and a roster, writing every
page. Each score in the gradebook is compared with what the same answers earn when graded alone.
Time is wall time, start-up included. Memory is the peak resident size of the grader's largest
process, as the operating system reports it (Linux and macOS).

Beside nbgrader: N students answer the lesson that `sudoku export nbgrader` makes, with the same
answers. `sudoku grade --jobs 2` and `nbgrader autograde`, which has no option for jobs, then mark
the very same files, and their totals must agree. Answers with an endless loop are left out of this,
since nbgrader would wait for its timeout wherever the lesson calls one. So is the student
with an `input()` and a syntax error, which nbgrader does not forgive. Here bubblewrap is off, as
nbgrader has none, and the system does not add up the processor time spent inside it.

Without fork: N of the class are marked with two jobs and no bubblewrap, once by forking and once
with a new Python for each, as on macOS and Windows. `--beside 0` skips this and nbgrader.
"""

import argparse
import csv
import json
import os
import re
import resource
import subprocess
import sys
import tempfile
import time
import zipfile
from dataclasses import replace
from pathlib import Path
from typing import Any

from sudoku.classroom.batch import grade_class
from sudoku.classroom.grading import grade_file
from sudoku.classroom.isolation.sandbox import find_sandbox
from sudoku.classroom.job import Job
from sudoku.course import Course
from sudoku.files import DATA, NOTEBOOKS


def notebooks() -> list[tuple[dict[str, Any], float]]:
    """Whole notebooks, each with the score that its answers earn."""
    made = []
    for path in sorted((DATA / "class" / "submissions").glob("*.ipynb")):
        cells = json.loads(path.read_text(encoding="utf-8"))["cells"]
        answers = {c["id"]: c["source"] for c in cells if c["id"].endswith("-stub")}
        notebook = json.loads((NOTEBOOKS / "solutions" / "02_sets.ipynb").read_text("utf-8"))
        for cell in notebook["cells"]:
            cell["source"] = answers.get(cell["id"], cell["source"])
            if "written" in cell["metadata"].get("tags", ()):
                cell["source"] = "<<own words>>"
        made.append((notebook, grade_file(path).score))
    return made


def write_class(folder: Path, size: int, kinds: list[tuple[dict[str, Any], float]]) -> None:
    with zipfile.ZipFile(folder / "class.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for n in range(1, size + 1):
            text = json.dumps(kinds[n % len(kinds)][0], indent=1)
            text = text.replace('"def ', f'"# Student {n}\\ndef ')
            text = text.replace("<<own words>>", f"Student {n} reset the set for each row. " * 8)
            archive.writestr(f"student{n}_{n}_{n + 10**6}_02_sets.ipynb", text)
    rows = "".join(f"Student {n},{n},A,\n" for n in range(1, size + 1))
    (folder / "roster.csv").write_text(f"Student,ID,Section,Sets (1)\n{rows}", encoding="utf-8")


def measure(size: int, kinds: list[tuple[dict[str, Any], float]]) -> tuple[float, float]:
    """Seconds, and the peak in MB."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_class(folder, size, kinds)
        command = ["grade", "class.zip", "--roster", "roster.csv", "--jobs", "2"]
        start = time.perf_counter()
        process = subprocess.Popen(
            [sys.executable, "-m", "sudoku", *command], cwd=folder, stdout=subprocess.DEVNULL
        )
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            raise SystemExit("sudoku grade failed.")
        with (folder / "class-grades" / "gradebook.csv").open(encoding="utf-8") as file:
            scores = [float(row["Sets (1)"]) for row in csv.DictReader(file)]
    if scores != [kinds[n % len(kinds)][1] for n in range(1, size + 1)]:
        raise SystemExit("A score in the gradebook is wrong.")
    return seconds, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def timed(folder: Path, *command: str) -> tuple[float, float, str]:
    """Seconds by the clock, seconds of processor time, and the output."""
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"  # for alembic
    start, used = time.perf_counter(), sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    done = subprocess.run(
        [sys.executable, "-m", *command],
        cwd=folder,
        env=os.environ | {"PATH": path},
        capture_output=True,
        text=True,
    )
    if done.returncode:
        raise SystemExit(f"{' '.join(command)} failed:\n{done.stderr}")
    used = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - used
    return time.perf_counter() - start, used, done.stdout


def beside_nbgrader(size: int, kinds: list[tuple[dict[str, Any], float]]) -> None:
    from nbgrader.api import Gradebook

    answers = [{c["id"]: c["source"] for c in kind["cells"]} for kind, _ in kinds]
    answers = [cells for cells in answers if not re.search(r"while |input\(", str(stubs(cells)))]
    with tempfile.TemporaryDirectory() as name:
        course = Path(name, "course")
        timed(Path(name), "sudoku", "export", "nbgrader", "course", "--lesson", "02")
        timed(course, "nbgrader", "generate_assignment", "02_sets")
        for n in range(size):
            notebook = json.loads((course / "release/02_sets/02_sets.ipynb").read_bytes())
            for cell in notebook["cells"]:
                if source := stubs(answers[n % len(answers)]).get(cell["id"]):
                    cell["source"] = f"# Student {n}\n{''.join(source)}"
            for top in (course / f"submitted/s{n}/02_sets", Path(name, f"class/s{n}")):
                top.mkdir(parents=True)
                (top / "02_sets.ipynb").write_text(json.dumps(notebook), encoding="utf-8")
        options = "--jobs", "2", "--json", "--no-bubblewrap"
        *ours, report = timed(Path(name), "sudoku", "grade", "class", *options)
        *theirs, _ = timed(course, "nbgrader", "autograde", "02_sets")
        with Gradebook(f"sqlite:///{course / 'gradebook.db'}") as book:
            totals = [book.find_submission("02_sets", f"s{n}").score for n in range(size)]
    if sorted(totals) != sorted(row["score"] for row in json.loads(report)["submissions"]):
        raise SystemExit("The two graders' totals differ.")
    print(f"| {size} notebooks | Seconds | Processor seconds |\n|---|---:|---:|")
    for label, (clock, processor) in {"sudoku grade": ours, "nbgrader autograde": theirs}.items():
        print(f"| {label} | {clock:.1f} | {processor:.1f} |")
    print(f"| Ratio | {theirs[0] / ours[0]:.1f} | {theirs[1] / ours[1]:.1f} |\n")


def without_fork(size: int, kinds: list[tuple[dict[str, Any], float]]) -> None:
    print(f"| {size} notebooks | Seconds |\n|---|---:|")
    for label, forks in {"Forked": True, "A new Python for each": False}.items():
        sandbox = replace(find_sandbox(bubblewrap=False), forks=forks)
        with tempfile.TemporaryDirectory() as name:
            path, out = Path(name, "class.zip"), Path(name, "out")
            write_class(path.parent, size, kinds)
            job = Job(course=Course(), path=path, out=out, sandbox=sandbox, jobs=2)
            start = time.perf_counter()
            rows = grade_class(job, lambda done, total: None).rows
            print(f"| {label} | {time.perf_counter() - start:.1f} |")
        if any(row.score != kinds[int(row.person.id) % len(kinds)][1] for row in rows):
            raise SystemExit("A score is wrong.")
    print()


def stubs(cells: dict[str, Any]) -> dict[str, Any]:
    return {key: source for key, source in cells.items() if key.endswith("-stub")}


def main() -> None:
    parser = argparse.ArgumentParser(description="Time sudoku grade on made-up classes.")
    parser.add_argument("sizes", nargs="*", type=int, default=[300, 900])
    parser.add_argument("--beside", type=int, default=30, metavar="N")
    options, kinds = parser.parse_args(), notebooks()
    results = [(size, *measure(size, kinds)) for size in options.sizes]
    if options.beside:  # afterwards, since a child's peak memory starts at this process's size
        beside_nbgrader(options.beside, kinds)
        without_fork(options.beside, kinds)
    print("| Notebooks | Seconds | Peak memory |\n|---:|---:|---:|")
    for size, seconds, peak in results:
        print(f"| {size:,} | {seconds:.0f} | {peak:.0f} MB |")


if __name__ == "__main__":
    main()
