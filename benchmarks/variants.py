"""Solving and generating under other rules, beside MiniSat.

    python benchmarks/variants.py [--puzzles N]

Method. Each row has N puzzles, from `generate` or from Simon Tatham's Solo where it is installed.
Both solvers find a puzzle's solution and prove that there is no second, in process CPU time, and
they must agree. MiniSat's clauses come from tests/other_truths.py. Each solver is built once for a
set of rules, outside the timing. A jigsaw has other regions for every puzzle. Generating is timed
with nothing cached, so it includes building the engine.

It exits with status 1 when the solvers disagree.
"""

import argparse
import platform
import sys
from pathlib import Path
from statistics import median
from time import process_time

from sudoku import engine, generate, generator
from sudoku.board.engine_tables import tables
from sudoku.variants import Rules, named

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))
from other_truths import SOLO, MiniSat, must_differ, regions_in, solo

EXTRAS = ["diagonals", "windows", "knight", "king"]


def timed(function, *args, **options):
    start = process_time()
    result = function(*args, **options)
    return result, process_time() - start


def afresh(seed, rules):
    tables.cache_clear()
    generator._any_solution.cache_clear()
    return generate(seed, rules=rules)


def generated(pattern, count):
    for seed in range(count):
        names = pattern.replace("SEED", str(seed))
        rules = named(names)
        puzzle, seconds = timed(afresh, seed, rules)
        region_of = {c: u.number for u in rules.units if u.kind == "region" for c in u.cells}
        yield puzzle.to_lists(), rules, must_differ(names, 9, region_of), seconds


def from_solo(kind, names, count):
    for seed in range(count):
        board, region_of = solo(kind, 9, seed)
        rules = named(names)
        if region_of:
            rules = Rules(9, [*rules.units[:18], *regions_in(region_of)])
        yield board, rules, must_differ(names, 9, region_of), None


def spread(times):
    return f"{median(times) * 1000:,.1f} and {max(times) * 1000:,.1f} ms" if times else ""


def report(*cells):
    print("| " + " | ".join(cells) + " |", flush=True)


def race(title, puzzles):
    ours, theirs, making, solvers = [], [], [], {}
    for board, rules, pairs, seconds in puzzles:
        if rules not in solvers:
            solvers[rules] = MiniSat(9, pairs, [unit.cells for unit in rules.units])
        tables(9, rules)
        found, our_time = timed(engine.solutions, board, rules=rules)
        expected, their_time = timed(solvers[rules].solutions, board, 2)
        if len(expected) != 1 or [grid.to_lists() for grid in found] != expected:
            sys.exit(f"The solvers disagree on {board} under {rules}")
        ours.append(our_time)
        theirs.append(their_time)
        making += [seconds] if seconds else []
    ratio = f"{sum(theirs) / sum(ours):.1f}"
    report(title, spread(ours), ratio, spread(making))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--puzzles", type=int, default=50, metavar="N")
    count = parser.parse_args().puzzles
    print(f"Python {platform.python_version()} on {platform.system()} {platform.machine()}")
    print("Times are the median and the worst.\n")
    report("Rules", "Engine", "Times MiniSat's speed", "Generating")
    report(*["---"] * 4)
    for pattern in [*EXTRAS, "jigsaw:SEED", "diagonals,knight"]:
        race(pattern, generated(pattern, count))
    if SOLO:
        race("Solo's hardest diagonals", from_solo("3x3xdu", "diagonals", count))
        race("Solo's hardest jigsaws", from_solo("9jdu", "classic", count))


if __name__ == "__main__":
    main()
