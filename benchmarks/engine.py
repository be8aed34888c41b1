"""The engine against MiniSat and CP-SAT, its worst cases, and the cost of `import sudoku`.

    pip install -r benchmarks/requirements.txt
    python benchmarks/engine.py [--samples DIR] [--rounds N]

Method. Every solver takes a list of lists and returns the first solution as a board, so the time
includes conversion. The solvers take turns on batches of ten puzzles, timed in process CPU time.
A ratio is the peer's total over the engine's in one round, and the table gives the median round
and the range. Each set is also run with its digits, rows and columns shuffled, anew each round.
Every answer is verified, outside the timing, by code that shares nothing with the solvers.

MiniSat (python-sat) is built once for a set, untimed, and gets each puzzle as assumptions, so it
keeps what it learns. It is rebuilt for the next round, or it would remember the very answers.
MiniSat and the engine first solve one other puzzle untimed, which builds the engine's tables.
CP-SAT (OR-Tools) gets a model for each puzzle and one worker. It is slow, so it runs only on a
set's first batch, and is compared with the engine's time on that batch.

The sets are DIR/puzzles/*.txt and DIR/awkward.tsv, or data/puzzles/ when there is no DIR. MiniSat
confirms the number of solutions (0, 1, or 2 and more) of each random sparse grid. The import is
timed in fresh processes, after a first one has cached the bytecode as an installation does.

It exits with status 1 at a wrong answer or a wrong count.
"""

import argparse
import gc
import platform
import subprocess
import sys
from itertools import combinations
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import process_time

from ortools.sat.python import cp_model
from pysat.solvers import Minisat22

from sudoku import count_solutions, data_file, examples, solve
from sudoku.techniques import LEVELS

LISTS = ["easy50", "17clue-1000", "top95", "hard375"]
BATCH = 10

UNITS = (
    [[r * 9 + c for c in range(9)] for r in range(9)]
    + [[r * 9 + c for r in range(9)] for c in range(9)]
    + [[(s // 3 * 3 + i // 3) * 9 + s % 3 * 3 + i % 3 for i in range(9)] for s in range(9)]
)
PEERS = [{other for unit in UNITS if cell in unit for other in unit} for cell in range(81)]


def rows(cells):
    return [cells[i : i + 9] for i in range(0, 81, 9)]


def from_line(line):
    return rows([0 if symbol == "." else int(symbol) for symbol in line[:81]])


def verify(puzzle, answer):
    cells = [cell for row in answer for cell in row]
    givens = [cell for row in puzzle for cell in row]
    kept = all(given in (0, cell) for given, cell in zip(givens, cells, strict=True))
    if not kept or any(sorted(cells[i] for i in unit) != list(range(1, 10)) for unit in UNITS):
        sys.exit(f"Wrong answer {answer} for {puzzle}")


def shuffled(board, rng):
    """The same puzzle in disguise."""

    def order():
        return [3 * band + i for band in rng.sample(range(3), 3) for i in rng.sample(range(3), 3)]

    down, across, names = order(), order(), [0, *rng.sample(range(1, 10), 9)]
    return [[names[board[r][c]] for c in across] for r in down]


def sparse_grid(rng):
    """8 to 30 random givens that break no rule. Such a grid may have any number of solutions."""
    cells = [0] * 81
    for cell in rng.sample(range(81), rng.randint(8, 30)):
        cells[cell] = rng.choice(sorted(set(range(1, 10)) - {cells[p] for p in PEERS[cell]}) or [0])
    return rows(cells)


class MiniSat:
    """Variable 9 * cell + digit is true when that cell holds that digit."""

    def __init__(self):
        rules = [[9 * cell + d for d in range(1, 10)] for cell in range(81)]
        rules += [[9 * cell + d for cell in unit] for unit in UNITS for d in range(1, 10)]
        pairs = sorted({pair for rule in rules for pair in combinations(rule, 2)})
        self.solver = Minisat22(bootstrap_with=rules + [[-a, -b] for a, b in pairs])

    @staticmethod
    def givens(board):
        return [81 * r + 9 * c + d for r, row in enumerate(board) for c, d in enumerate(row) if d]

    def solve(self, board):
        self.solver.solve(assumptions=self.givens(board))
        return rows([(v - 1) % 9 + 1 for v in self.solver.get_model() if v > 0])

    def count_to_two(self, board):
        givens = self.givens(board)
        if not self.solver.solve(assumptions=givens):
            return 0
        first = [v for v in self.solver.get_model()[:729] if v > 0]
        switch = self.solver.nof_vars() + 1  # forbids the first solution for one call only
        self.solver.add_clause([-switch, *(-v for v in first)])
        again = self.solver.solve(assumptions=[switch, *givens])
        self.solver.add_clause([-switch])
        return 1 + again


def cp_sat(board):
    model = cp_model.CpModel()
    cells = [model.new_int_var(d or 1, d or 9, "") for row in board for d in row]
    for unit in UNITS:
        model.add_all_different(cells[i] for i in unit)
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.solve(model)
    return rows([solver.value(cell) for cell in cells])


def timed(solver, puzzles):
    start = process_time()
    answers = [solver(puzzle) for puzzle in puzzles]
    seconds = process_time() - start
    for puzzle, answer in zip(puzzles, answers, strict=True):
        verify(puzzle, answer)
    return seconds


def race(puzzles):
    """The engine's seconds a puzzle, and MiniSat's and CP-SAT's time as multiples of it."""
    minisat = MiniSat()
    gc.collect()  # or whichever solver went first would pay for clearing up after that
    for solver in (solve, minisat.solve):
        solver(examples.CLASSIC)
    batches = [puzzles[i : i + BATCH] for i in range(0, len(puzzles), BATCH)]
    times = [(timed(solve, batch), timed(minisat.solve, batch)) for batch in batches]
    ours, theirs = map(sum, zip(*times, strict=True))
    return ours / len(puzzles), theirs / ours, timed(cp_sat, batches[0]) / times[0][0]


def report(*cells):
    print("| " + " | ".join(cells) + " |", flush=True)


def speed_table(sets, rounds, rng):
    print("| Puzzles | Each | Times MiniSat's speed | Shuffled | Times CP-SAT's |")
    print("|---|---:|---|---:|---:|")
    for name, puzzles in sets.items():
        seconds, minisat, cpsat = zip(*(race(puzzles) for _ in range(rounds)), strict=True)
        disguised = [race([shuffled(p, rng) for p in puzzles])[1] for _ in range(rounds)]
        report(
            name,
            f"{median(seconds) * 1000:.2f} ms",
            f"{median(minisat):.2f} ({min(minisat):.2f} to {max(minisat):.2f})",
            f"{median(disguised):.2f}",
            f"{median(cpsat):.0f}",
        )


def worst_case_table(samples, rng):
    groups = {}
    if (samples / "awkward.tsv").exists():
        lines = (samples / "awkward.tsv").read_text(encoding="utf-8").splitlines()[1:]
        awkward = [(from_line(line), 100, int(line.split()[1].rstrip("+"))) for line in lines]
        shuffles = [(shuffled(board, rng), *rest) for board, *rest in awkward * 200]
        groups["Awkward grids and shuffles of them, counted to 100"] = awkward + shuffles
    groups["Random sparse grids, counted to 2"] = sparse = []
    for _ in range(100):
        minisat = MiniSat()  # afresh, because each count leaves a variable behind
        sparse += [(b, 2, minisat.count_to_two(b)) for b in (sparse_grid(rng) for _ in range(100))]

    print("\n| Work | Grids | Slowest |\n|---|---|---|")
    for name, cases in groups.items():
        slowest = 0
        for board, limit, expected in cases:
            start = process_time()
            if count_solutions(board, limit) != expected:
                sys.exit(f"Wrong count for {board}")
            slowest = max(slowest, process_time() - start)
        report(name, f"{len(cases):,}", f"{slowest * 1000:.1f} ms")


def import_time():
    code = "from time import process_time as now; t = now(); import sudoku; print(now() - t)"
    with TemporaryDirectory() as cache:
        command = [sys.executable, "-E", "-X", f"pycache_prefix={cache}", "-c", code]
        _, *times = (float(subprocess.check_output(command)) for _ in range(10))
    print(f"\n`import sudoku` takes {median(times) * 1000:.0f} ms, the median of 9.")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    beside_checkout = Path(__file__).resolve().parents[2] / "shared" / "samples"
    parser.add_argument("--samples", type=Path, default=beside_checkout, metavar="DIR")
    parser.add_argument("--rounds", type=int, default=5, metavar="N")
    options = parser.parse_args()
    files = [options.samples / "puzzles" / f"{name}.txt" for name in LISTS]
    if not all(path.exists() for path in files):
        print(f"No puzzle sets in {options.samples}: using data/puzzles/.", file=sys.stderr)
        files = [data_file(f"puzzles/{level}.txt") for level in LEVELS]
    sets = {p.stem: list(map(from_line, p.read_text(encoding="utf-8").split())) for p in files}

    rng = Random(0)
    print(f"Python {platform.python_version()} on {platform.system()} {platform.machine()}\n")
    speed_table(sets, options.rounds, rng)
    worst_case_table(options.samples, rng)
    import_time()


if __name__ == "__main__":
    main()
