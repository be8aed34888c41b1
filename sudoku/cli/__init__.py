"""The `sudoku` command. Exit status: 0 for yes, 1 for no, 2 for bad input or usage."""

import io
import sys

import typer

from sudoku.cli.check import check
from sudoku.cli.export import export
from sudoku.cli.generate import generate
from sudoku.cli.grade import grade
from sudoku.cli.handout import handout
from sudoku.cli.lab import lab
from sudoku.cli.mark import mark
from sudoku.cli.progress import progress
from sudoku.cli.quiz import quiz
from sudoku.cli.site import site
from sudoku.cli.slides import slides
from sudoku.cli.solutions import solutions
from sudoku.cli.solve import solve
from sudoku.cli.unit import unit
from sudoku.errors import SudokuError

app = typer.Typer(
    help="A Sudoku course pack for Jupyter.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
LEARNERS, TEACHERS, PUZZLES = "For learners", "For teachers", "Puzzles"
_PASS_ON = {"allow_extra_args": True, "ignore_unknown_options": True}
app.command(rich_help_panel=LEARNERS, context_settings=_PASS_ON)(lab)
app.command(rich_help_panel=LEARNERS)(progress)
app.command(rich_help_panel=TEACHERS)(handout)
app.command(rich_help_panel=TEACHERS)(slides)
app.command(rich_help_panel=TEACHERS)(site)
app.command(rich_help_panel=TEACHERS)(quiz)
app.command(rich_help_panel=TEACHERS)(grade)
app.command(rich_help_panel=TEACHERS, context_settings=_PASS_ON)(mark)
app.command(rich_help_panel=TEACHERS)(unit)
app.add_typer(export, name="export", rich_help_panel=TEACHERS)
app.command(rich_help_panel=TEACHERS)(solutions)
app.command(rich_help_panel=PUZZLES)(check)
app.command(rich_help_panel=PUZZLES)(solve)
app.command(rich_help_panel=PUZZLES)(generate)


def main() -> None:
    """Run the command line, turning bad input into one line on standard error."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # a console may lack a name's letters
    try:
        app(prog_name="sudoku")
    except (SudokuError, OSError) as error:
        print(f"sudoku: {error}", file=sys.stderr)
        sys.exit(2)
