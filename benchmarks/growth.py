"""What plot_growth calls functions of known growth: python benchmarks/growth.py [RUNS] [NAME...]

This uses the real clock, so run it on a busy machine too. A function is named when the title gives
its growth and no other. It is wrong when the title gives growths and the true one is not there.
"""

import sys
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "tests"))

from growth_bank import BANK, NAMES

from sudoku.display.plots import plot_growth


def verdict_on(name):
    make_input, truth = BANK[name]
    plot = plot_growth(NAMES[name], NAMES[make_input])
    names = plot.data["growth"].names
    if names == (truth,):
        return "named"
    print(f"  {plot.title} ({truth}). {' '.join(plot.facts)}", flush=True)
    return "wrong" if names and truth not in names else "not named"


def main(runs="1", *chosen):
    for _ in range(int(runs)):
        verdicts = Counter(map(verdict_on, chosen or BANK))
        print(", ".join(f"{verdicts[kind]} {kind}" for kind in ("named", "not named", "wrong")))


if __name__ == "__main__":
    main(*sys.argv[1:])
