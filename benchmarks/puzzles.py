"""How long it takes to make a puzzle, and the memory that `sudoku solve` needs for a long file.

    python benchmarks/puzzles.py

Method. Puzzles are made from seeds 0, 1, 2, ... and timed one by one in process CPU time, after
the engine's tables are built. Each is then checked for having exactly one solution.

`sudoku solve` runs in a process of its own on 1,000 and on 100,000 lines, which repeat the puzzles
in data/puzzles/, and its output is compared with their solutions. Its CPU time and peak memory are
what the system reports, so that part needs Linux or macOS.
"""

import os
import subprocess
import sys
from itertools import cycle, islice
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory
from time import process_time

from sudoku import count_solutions, data_file, generate, load_all, solve
from sudoku.techniques import LEVELS

REQUESTS = [(9, None, 300), *((9, level, 30) for level in LEVELS)]
REQUESTS += [(16, level, 3) for level in LEVELS]


def making():
    print("| Size | Difficulty | Puzzles | Mean |\n|---|---|---|---|")
    for size, level, count in REQUESTS:
        solve([[0] * size] * size)
        times = []
        for seed in range(count):
            start = process_time()
            puzzle = generate(seed, size, level)
            times.append(1000 * (process_time() - start))
            if count_solutions(puzzle) != 1:
                sys.exit(f"Seed {seed} made a puzzle without exactly one solution.")
        print(f"| {size}x{size} | {level or 'any'} | {count} | {mean(times):.0f} ms |")


def streaming(folder):
    puzzles = [p for level in LEVELS for p in load_all(data_file(f"puzzles/{level}.txt"))]
    questions = [f"{puzzle.to_line()}\n" for puzzle in puzzles]
    answers = [f"{solve(puzzle).to_line()}\n" for puzzle in puzzles]
    path = folder / "puzzles.txt"
    print("| `sudoku solve` on | CPU time | Peak memory |\n|---|---|---|")
    for count in (1_000, 100_000):
        with open(path, "w", encoding="utf-8") as file:
            file.writelines(islice(cycle(questions), count))
        command = [sys.executable, "-m", "sudoku", "solve", path]
        process = subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8")
        right = sum(got == wanted for got, wanted in zip(process.stdout, cycle(answers)))
        _, status, usage = os.wait4(process.pid, 0)
        if status or right != count:
            sys.exit(f"Only {right:,} of {count:,} answers were right.")
        megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
        seconds = usage.ru_utime + usage.ru_stime
        print(f"| {count:,} puzzles | {seconds:.1f} s | {megabytes:.0f} MB |")


if __name__ == "__main__":
    # Streaming goes first: a child's peak memory starts from the size of its parent.
    with TemporaryDirectory() as scratch:
        streaming(Path(scratch))
    print()
    making()
