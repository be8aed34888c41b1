"""`sudoku generate`: new puzzles as text, or as a PDF with an answer key."""

import os
import secrets
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from sudoku import generator
from sudoku.cli.inputs import RuleNames, rules_named
from sudoku.cli.output import Layout, Reporter, as_text, reporter
from sudoku.course.staging import write_files
from sudoku.errors import SudokuError
from sudoku.grid import Grid
from sudoku.words import plural

_PDF = "For a PDF"
_REPEATS = 200  # this many puzzles in a row that were made before means that there are no more


def generate(
    count: Annotated[int, typer.Option("--count", "-n", min=1, help="How many puzzles.")] = 1,
    difficulty: Annotated[
        str | None,
        typer.Option("--difficulty", "-d", help="easy, medium, hard or expert. Default: any."),
    ] = None,
    size: Annotated[int, typer.Option(help="4, 6, 9 or 16.")] = 9,
    names: RuleNames = None,
    seed: Annotated[
        str | None, typer.Option(help="A number or word. The same seed gives the same puzzles.")
    ] = None,
    min_givens: Annotated[
        int, typer.Option(help="Leave at least this many cells filled in, for a quicker puzzle.")
    ] = 0,
    layout: Annotated[
        Layout, typer.Option("--format", help="A puzzle on one line, a row on a line, or drawn.")
    ] = Layout.LINE,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", help="Write this file. A name ending in .pdf makes a PDF."),
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace the file if it exists.")] = False,
    title: Annotated[
        str, typer.Option(help="Each page's heading.", rich_help_panel=_PDF)
    ] = "Sudoku",
    per_page: Annotated[
        int | None, typer.Option(help="1, 2, 4 or 6 puzzles on a page.", rich_help_panel=_PDF)
    ] = None,
    paper: Annotated[str, typer.Option(help="a4 or letter.", rich_help_panel=_PDF)] = "a4",
) -> None:
    """Make puzzles that have exactly one solution, as text or as a PDF with an answer key."""
    if output == Path("-"):
        output = None
    as_pdf = output is not None and output.suffix.lower() == ".pdf"
    if output:
        _check_target(output, force)
    if as_pdf:
        from sudoku.display import sheet  # matplotlib is slow to load, and text has no need of it

        sheet.check_layout(per_page, paper.lower())
    elif (title, per_page, paper) != ("Sudoku", None, "a4"):
        raise SudokuError("--title, --per-page and --paper are for a PDF. Add: --output sheet.pdf")
    chosen = str(secrets.randbelow(10**9)) if seed is None else seed
    rules = rules_named(names, size)
    make = partial(
        generator.generate, size=size, difficulty=difficulty, min_givens=min_givens, rules=rules
    )

    with reporter("Making puzzles") as report:
        puzzles = _distinct(count, chosen, make, report)
        gap = "" if layout is Layout.LINE or count == 1 else "\n"
        if output is None:
            for puzzle in puzzles:
                report.show(as_text(puzzle, layout, rules) + gap)
        else:
            if as_pdf:
                data = sheet.pdf_bytes(
                    puzzles, title, per_page=per_page, paper=paper.lower(), rules=rules
                )
            else:
                data = "".join(f"{as_text(p, layout, rules)}{gap}\n" for p in puzzles).encode()
            _check_target(output, force)  # again, since making puzzles takes time
            if output.exists() and not output.is_file():  # a pipe or a device
                output.write_bytes(data)
            else:
                write_files(output.resolve().parent, {output.resolve().name: data})

    if output:
        what = plural(count, "puzzle")
        print(
            f"Wrote {what}{' and the answer key' if as_pdf else ''} to {output}.", file=sys.stderr
        )
    if seed is None:
        print(f"To make the same again, add: --seed {chosen}", file=sys.stderr)


def _distinct(
    count: int, seed: str, make: Callable[[str], Grid], report: Reporter
) -> Iterator[Grid]:
    """Different puzzles. The first is `generate(seed)`, and asking for more never changes it."""
    seen: set[str] = set()
    tries = repeats = 0
    while len(seen) < count:
        own_seed = f"{seed}/{tries}" if tries else seed
        puzzle = make(own_seed)
        tries += 1
        if puzzle.to_line() not in seen:
            seen.add(puzzle.to_line())
            repeats = 0
            yield puzzle
            report.tick(len(seen), len(seen) / count)
        elif (repeats := repeats + 1) == _REPEATS:
            raise SudokuError(f"Only {len(seen):,} different puzzles turned up. Ask for fewer.")


def _check_target(path: Path, force: bool) -> None:
    """Refuse before the work is done, not after."""
    if path.is_dir():
        raise SudokuError(f"{path} is a folder. Name a file, such as {path / 'sheet.pdf'}.")
    if os.path.lexists(path) and not force:
        raise SudokuError(f"{path} already exists. Choose another name, or add --force.")
    if not path.parent.is_dir():
        raise SudokuError(f"There is no folder {path.parent}. Make it, or choose another path.")
