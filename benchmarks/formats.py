"""Does reading take time in step with a file's length, and does a streamed file take fixed memory?

For each format this writes a small file and one ten times as long, by relabelling the digits of the
example puzzles. A new process reads each file once and counts its puzzles. It reports the processor
time of the reading alone, and its own peak resident memory. Grids are slower to read, and a Python
list has a size limit, so their files are a tenth as long.

Run: python benchmarks/formats.py [--puzzles 100000]   (Linux or macOS)
"""

import argparse
import random
import resource
import subprocess
import sys
import tempfile
import time
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from sudoku import examples, load_all
from sudoku.formats import stream


@dataclass(frozen=True)
class Case:
    name: str
    write: Callable[[str], str]  # a puzzle, as the file has them
    reader: str = "stream"
    head: str = ""
    foot: str = ""
    is_short: bool = False


def as_grid(puzzle: str) -> str:
    return "Grid 1\n" + "".join(f"{puzzle[start : start + 9]}\n" for start in range(0, 81, 9))


CASES = [
    Case("One a line", "{}\n".format),
    Case("One a line", "{}\n".format, reader="load_all"),
    Case("Titled grids", as_grid, is_short=True),
    Case("Python list", '"{}",\n'.format, head="[\n", foot="]", is_short=True),
]


def puzzles(count: int) -> Iterator[str]:
    rng, puzzle = random.Random(1), examples.PUZZLE_2.to_line()
    for _ in range(count):
        yield puzzle.translate(str.maketrans("123456789", "".join(rng.sample("123456789", 9))))


def read_once(reader: str, path: str) -> None:
    """Print the number of puzzles, the seconds and the peak megabytes of one reading."""
    start = time.process_time()
    if reader == "stream":
        count = deque(enumerate(stream(path), 1), maxlen=1)[0][0]
    else:
        count = len(load_all(path))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    print(count, time.process_time() - start, peak / (1e6 if sys.platform == "darwin" else 1e3))


def measure(case: Case, count: int, path: Path) -> tuple[float, float]:
    with path.open("w", encoding="utf-8") as file:
        file.write(case.head)
        file.writelines(map(case.write, puzzles(count)))
        file.write(case.foot)
    command = [sys.executable, __file__, "--read", case.reader, str(path)]
    found, seconds, peak = subprocess.run(command, capture_output=True, check=True).stdout.split()
    if int(found) != count:
        sys.exit(f"{case.name}: wrote {count} puzzles, but read {int(found)}.")
    return float(seconds), float(peak)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--puzzles", type=int, default=100_000, help="in the smaller file")
    parser.add_argument("--read", nargs=2, help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.read:
        read_once(*args.read)
        return
    print("| Format | Read by | Puzzles | Seconds | Peak MB |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for case in CASES:
            count = args.puzzles // 10 if case.is_short else args.puzzles
            time_1, peak_1 = measure(case, count, Path(folder, "puzzles"))
            time_10, peak_10 = measure(case, 10 * count, Path(folder, "puzzles"))
            print(
                f"| {case.name} | `{case.reader}` | {count:,} and {10 * count:,} "
                f"| {time_1:.1f} and {time_10:.1f} | {peak_1:.0f} and {peak_10:.0f} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
