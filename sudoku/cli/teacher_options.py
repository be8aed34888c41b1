"""The options that the commands for teachers share."""

from pathlib import Path
from typing import Annotated

import typer

Lessons = Annotated[
    list[str] | None,
    typer.Option("--lesson", metavar="NN", help="A lesson, or several: 02,03. The default is all."),
]
Solutions = Annotated[
    bool, typer.Option("--solutions/--no-solutions", help="Whether solution() shows model answers.")
]
CourseFile = Annotated[
    Path | None,
    typer.Option("--course", metavar="FILE", help="The course file. By default, course.toml."),
]
