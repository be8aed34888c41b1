"""An exam timetable: a column for each slot, and a row for each room."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import product
from typing import Any

from sudoku.display.beyond.panels import Attempts, panels
from sudoku.display.plots.canvas import BLUE, FAINT, RED, Axes, Plot
from sudoku.display.plots.numerals import counted
from sudoku.running.kernel import only_shows


@only_shows
def plot_timetable(week: Mapping[str, Any], days: Sequence[str], attempts: Attempts = ()) -> Plot:
    """The first attempt, in which item i is the one of the `days` that exam i is on.

    `week` is `{"rooms": 2, "exams": [(subject, set of groups), ...]}`.
    """
    rooms, exams = week["rooms"], week["exams"]

    def on(day: str, slots: Sequence[str]) -> tuple[list[Any], dict[Any, int]]:
        """The day's exams, and each group that has more than one of them, with its count."""
        today = [exam for exam, slot in zip(exams, slots, strict=False) if slot == day]
        sitting = Counter(group for _, groups in today for group in groups)
        return today, {group: n for group, n in sorted(sitting.items()) if n > 1}

    def faults(slots: Sequence[str]) -> list[str]:
        found = []
        for day in days:
            today, twice = on(day, slots)
            found += [f"Group {group} has {n} exams on {day}" for group, n in twice.items()]
            if len(today) > rooms:
                found.append(f"{day} has {len(today)} exams for {counted(rooms, 'room')}")
        return found

    def paint(axes: Axes, slots: Sequence[str]) -> None:
        from matplotlib.patches import Rectangle

        depth = max([rooms, *map(slots.count, slots)])
        axes.set(xlim=(-0.5, len(days) - 0.5), ylim=(depth - 0.5, -0.5))
        axes.set_xticks(range(len(days)), days, weight="bold")
        axes.xaxis.tick_top()
        labels = [f"room {r + 1}" if r < rooms else "no room" for r in range(depth)]
        axes.set_yticks(range(depth), labels)
        for r, c in product(range(rooms), range(len(days))):
            axes.add_patch(Rectangle((c - 0.47, r - 0.45), 0.94, 0.9, fill=False, color=FAINT))
        for c, day in enumerate(days):
            today, twice = on(day, slots)
            for r, (subject, groups) in enumerate(today):
                is_bad = r >= rooms or any(group in twice for group in groups)
                face, edge, weight = ("#fbe0d6", RED, 3) if is_bad else ("#e2eefa", BLUE, 1)
                box = Rectangle((c - 0.47, r - 0.45), 0.94, 0.9, fc=face, ec=edge, lw=weight)
                axes.add_patch(box)
                who = ", ".join(f"[{g}]" if g in twice else str(g) for g in sorted(groups))
                text = f"{subject}\n{'group' if len(groups) == 1 else 'groups'} {who}"
                axes.text(c, r, text, ha="center", va="center", size=11)

    heading = f"{counted(len(exams), 'exam')} in {counted(rooms, 'room')}"
    return panels(
        heading, attempts, faults, paint, needed=len(exams), most=1, height=3.2, allowed=days
    )
