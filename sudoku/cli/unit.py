"""`sudoku unit`: several lessons' results in one table."""

from pathlib import Path
from typing import Annotated

import typer


def unit(
    results: Annotated[list[Path], typer.Argument(help="Folders of results, or their grades.csv.")],
    below: Annotated[
        float, typer.Option(min=0, max=100, metavar="PERCENT", help="Less than this is behind.")
    ] = 60,
    out: Annotated[Path | None, typer.Option(metavar="CSV", help="Also write a new file.")] = None,
) -> None:
    """Combine several lessons' results, with the students who are falling behind first."""
    from sudoku.classroom.reports.table import as_csv
    from sudoku.classroom.reports.unit import unit_table
    from sudoku.publish.bundle import write_new

    table = unit_table(results, below)
    if out:
        write_new(out.parent, {out.name: as_csv(table)})
    texts = [[cell if isinstance(cell, str) else f"{cell:g}" for cell in row] for row in table]
    widths = [max(map(len, column)) for column in zip(*texts, strict=True)]
    for row in texts:
        print("  ".join(map(str.ljust, row, widths)).rstrip())
